/* Bachet's game: take 1 to M tokens from one heap. A heap's value is its size mod M + 1. */
#include "model/theory.h"
#include "number/reply.h"

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    rules->parameter = rules_read_number(work, rules, parameter);
}

/* M + 1, the tokens that a move and its answer can always be made to take together. */
static struct number round_of(struct work *work, const struct rules *rules)
{
    return number_next(work, rules->parameter);
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    offer_takes_up_to(sink, 0, number_min(work, part->heaps[0], part->rules->parameter));
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct number most = part->rules->parameter;
    if (number_less(work, most, move->takes[0].amount))
        return work_format(work, "a move takes at most %s", number_brief(work, most));
    return NULL;
}

static bool holds_a_round(struct work *work, const struct part *part)
{
    return number_less(work, part->rules->parameter, part->heaps[0]);
}

static struct number remainder_of(struct work *work, const struct part *part)
{
    if (!holds_a_round(work, part))
        return part->heaps[0];
    return number_modulo(work, part->heaps[0], round_of(work, part->rules));
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    *value = remainder_of(work, part);
    return true;
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    struct number from = remainder_of(work, part);
    if (number_less(work, from, target)) {
        if (!holds_a_round(work, part) || number_less(work, part->rules->parameter, target))
            return true;
        from = number_add(work, from, round_of(work, part->rules));
    }
    offer_take(sink, 0, number_subtract(work, from, target));
    return true;
}

static const char *value_reason(struct work *work, const struct part *part)
{
    return work_format(work, "%s mod %s = %s", number_brief(work, part->heaps[0]),
                       number_brief(work, round_of(work, part->rules)),
                       number_brief(work, remainder_of(work, part)));
}

static struct period period(struct work *work, const struct rules *rules)
{
    return (struct period){number_of(0), round_of(work, rules)};
}

static void explain(struct work *work, const struct part *part)
{
    const char *round = number_brief(work, round_of(work, part->rules));
    reply_step(work,
               "a take of t can be answered by a take of %s - t, so whole rounds of %s change "
               "nothing, and a heap counts as its remainder",
               round, round);
}

static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    const struct number raised = number_add(work, bound, rules->parameter);
    return number_divide(work, number_subtract(work, raised, number_of(theory_losing_value(rules))),
                         round_of(work, rules));
}

static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range UNUSED, struct number *start)
{
    const struct number rounds = count_losers(work, rules, *start);
    *start = number_add(work, number_multiply(work, rounds, round_of(work, rules)),
                        number_of(theory_losing_value(rules)));
    return true;
}

static const struct theory theory = {
    .value = value,
    .moves_to = moves_to,
    .value_reason = value_reason,
    .period = period,
    .explain = explain,
    .next_loser = next_loser,
    .count_losers = count_losers,
};

const struct game bachet_game = {
    .name = "bachet",
    .usage = "bachet:M HEAP...",
    .summary = "take 1 to M tokens from one heap",
    .move_help = "take=2 takes 2 tokens, and among several heaps heap=3 take=2 says from which",
    .shape = &heaps_shape,
    .configure = configure,
    .moves = moves,
    .refuse = refuse,
    .theory = {&theory, &theory},
};
