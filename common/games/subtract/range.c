/*
 * The set of all takes from a to b, of any size. Its values have period a + b, and within a period
 * they rise by 1 at every a-th heap: G(n) = (n mod (a + b)) / a, rounded down. Bachet's game is
 * the set from 1 to M.
 */
#include "games/subtract/subtract.h"
#include "number/reply.h"

static struct member_range takes_of(const struct rules *rules)
{
    return subtract_set_of(rules)->ranges[0];
}

/* Made once, since it may be huge and the heaps many. */
static struct number length_of(struct work *work, const struct rules *rules)
{
    struct subtract_set *set = rules->detail;
    if (number_is(set->period, 0)) {
        set->period = number_add(work, set->ranges->first, set->ranges->last);
        number_pin(set->period);
    }
    return set->period;
}

/* The residues that have the value. If there are none, `first` is past `last`. */
static struct member_range residues_of(struct work *work, const struct rules *rules,
                                       struct number value)
{
    const struct number a = takes_of(rules).first;
    const struct number first = number_multiply(work, value, a);
    const struct number end = number_min(work, number_add(work, first, a), length_of(work, rules));
    return (struct member_range){first, number_previous(work, end)};
}

static struct number residue_of(struct work *work, const struct rules *rules, struct number heap)
{
    return number_modulo(work, heap, length_of(work, rules));
}

static struct number value_of(struct work *work, const struct part *part)
{
    return number_divide(work, residue_of(work, part->rules, part->heaps[0]),
                         takes_of(part->rules).first);
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    *value = value_of(work, part);
    return true;
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct member_range residues = residues_of(work, part->rules, target);
    if (number_less(work, residues.last, residues.first))
        return true;
    struct number from = residue_of(work, part->rules, part->heaps[0]);
    if (number_less(work, from, residues.last)) { /* a larger value lies in the period before */
        if (number_less(work, part->heaps[0], length_of(work, part->rules)))
            return true;
        from = number_add(work, from, length_of(work, part->rules));
    }
    const struct member_range legal = takes_of(part->rules);
    const struct member_range takes = {
        number_max(work, legal.first, number_subtract(work, from, residues.last)),
        number_min(work, legal.last, number_subtract(work, from, residues.first)),
    };
    subtract_offer_range(sink, takes, part->heaps[0]);
    return true;
}

static const char *value_reason(struct work *work, const struct part *part)
{
    const struct number a = takes_of(part->rules).first;
    const char *residue =
        work_format(work, "%s mod %s = %s", number_brief(work, part->heaps[0]),
                    number_brief(work, length_of(work, part->rules)),
                    number_brief(work, residue_of(work, part->rules, part->heaps[0])));
    if (number_is(a, 1))
        return residue;
    return work_format(work, "%s, which holds the least take, %s, %s times", residue,
                       number_brief(work, a), number_brief(work, value_of(work, part)));
}

static struct period period(struct work *work, const struct rules *rules)
{
    return (struct period){number_of(0), length_of(work, rules)};
}

static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range UNUSED, struct number *heap)
{
    const uint32_t wanted = theory_losing_value(rules);
    const struct member_range residues = residues_of(work, rules, number_of(wanted));
    const struct number residue = residue_of(work, rules, *heap);
    struct number goal = number_max(work, residue, residues.first);
    if (number_less(work, residues.last, residue))
        goal = number_add(work, residues.first, length_of(work, rules));
    *heap = number_add(work, *heap, number_subtract(work, goal, residue));
    return true;
}

static void fill_histogram(struct work *work, const struct rules *rules, struct number bound,
                           struct histogram *histogram)
{
    histogram_add_cycle(histogram, bound, length_of(work, rules), takes_of(rules).first,
                        number_of(1));
}

const struct theory subtract_range_theory = {
    .value = value,
    .value_reason = value_reason,
    .period = period,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .next_loser = next_loser,
};

static void configure_bachet(struct work *work, struct rules *rules, struct span parameter)
{
    struct member_range *takes = work_allocate(work, 1, sizeof *takes);
    struct subtract_set *set = work_allocate(work, 1, sizeof *set);
    rules->parameter = rules_read_number(work, rules, parameter);
    *takes = (struct member_range){number_of(1), rules->parameter};
    *set = (struct subtract_set){.ranges = takes, .range_count = 1};
    rules->detail = set;
    rules->period_test = (struct period_test){PERIOD_OF_TAKES, rules->parameter.word};
}

static void moves_of_bachet(struct work *work, const struct part *part, struct move_sink *sink)
{
    offer_takes_up_to(sink, 0, number_min(work, part->heaps[0], part->rules->parameter));
}

static const char *refuse_bachet(struct work *work, const struct part *part,
                                 const struct move *move)
{
    const struct number most = part->rules->parameter;
    if (number_less(work, most, move->takes->amount))
        return work_format(work, "a move takes at most %s", number_brief(work, most));
    return NULL;
}

static void explain_bachet(struct work *work, const struct part *part)
{
    const char *round = number_brief(work, length_of(work, part->rules));
    reply_step(work,
               "a take of t can be answered by a take of %s - t, so whole rounds of %s change "
               "nothing, and a heap counts as its remainder",
               round, round);
}

static const struct theory bachet_theory = {
    .value = value,
    .value_reason = value_reason,
    .period = period,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .explain = explain_bachet,
    .next_loser = next_loser,
};

static const char *bachet_as_rule(struct work *work, const struct rules *rules)
{
    return work_format(work, "rule(n -> n-k for k in 1..%s)",
                       number_string(work, rules->parameter));
}

const struct game bachet_game = {
    .name = "bachet",
    .usage = "bachet:M HEAP...",
    .summary = "take 1 to M tokens from one heap",
    .move_help = "take=2 takes 2 tokens, and among several heaps heap=3 take=2 says from which",
    .shape = &heaps_shape,
    .configure = configure_bachet,
    .as_rule = bachet_as_rule,
    .moves = moves_of_bachet,
    .refuse = refuse_bachet,
    .theory = {&bachet_theory, &bachet_theory},
};
