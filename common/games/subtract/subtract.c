/* Subtraction games: take a member of a set from one heap. */
#include "games/subtract/subtract.h"
#include "base/quote.h"
#include "base/suggest.h"
#include "games/subtract/take_values.h"
#include "number/numeral.h"

static const struct {
    const char *name;
    const struct set_form *form;
    struct sequence (*sequence)(void);
} named_sets[] = {
    {"squares", &squares_form, sequence_of_square_takes},
    {"primes", &primes_form, sequence_of_prime_takes},
    {"fibonacci", &fibonacci_form, sequence_of_fibonacci_takes},
};

static void read_named_set(struct work *work, struct subtract_set *set)
{
    struct suggestion nearest = {.word = set->name};
    for (size_t i = 0; i < sizeof named_sets / sizeof *named_sets; i++) {
        if (span_is(set->name, named_sets[i].name)) {
            set->form = named_sets[i].form;
            set->sequence = named_sets[i].sequence();
            return;
        }
        suggestion_consider(&nearest, named_sets[i].name);
    }
    if (suggestion_is_close(&nearest))
        work_fail(work, ERROR_SYNTAX, "%s is not a set: did you mean %s?", quote(set->name).string,
                  nearest.name);
    work_fail(work, ERROR_SYNTAX,
              "%s is not a set: write a list such as 1-5,9, or squares, primes, fibonacci or "
              "powers-of-B",
              quote(set->name).string);
}

static void read_powers(struct work *work, struct rules *rules, struct span base)
{
    struct subtract_set *set = rules->detail;
    if (base.length == 0)
        work_fail(work, ERROR_SYNTAX, "powers-of- needs a base, as in subtract:powers-of-2");
    rules->parameter = numeral_read(work, base);
    if (number_is(rules->parameter, 0))
        work_fail(work, ERROR_INVALID, "the base of %s must be at least 1",
                  quote(set->name).string);
    set->form = &powers_form;
    set->values = &powers_values;
}

static void read_list(struct work *work, struct subtract_set *set)
{
    subtract_list_read(work, set);
    set->form = &list_form;
    if (set->range_count == 1)
        set->values = &range_values;
    else if (subtract_list_has_outlier(work, set))
        set->values = &outlier_values;
    else
        set->sequence = subtract_list_sequence(work, set);
}

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    if (parameter.length == 0)
        work_fail(work, ERROR_SYNTAX, "subtract needs a set, as in subtract:1,3,4");
    struct subtract_set *set = work_allocate(work, 1, sizeof *set);
    *set = (struct subtract_set){.name = parameter, .values = &tabled_values};
    rules->detail = set;
    rules->parameter = number_of(0);

    const char initial = ascii_lower(parameter.start[0]);
    if (span_strip(&parameter, "powers-of-"))
        read_powers(work, rules, parameter);
    else if (initial >= 'a' && initial <= 'z' && !span_holds(parameter, ','))
        read_named_set(work, set);
    else
        read_list(work, set);
}

static bool same_rules(struct work *work, const struct rules *a, const struct rules *b)
{
    const struct subtract_set *left = set_in(a);
    const struct subtract_set *right = set_in(b);
    if (left->form != right->form || left->range_count != right->range_count)
        return false;
    work_charge(work, left->range_count);
    for (size_t i = 0; i < left->range_count; i++)
        if (!number_equal(work, left->ranges[i].first, right->ranges[i].first) ||
            !number_equal(work, left->ranges[i].last, right->ranges[i].last))
            return false;
    return number_equal(work, a->parameter, b->parameter);
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    set_in(part->rules)->form->moves(work, part, sink);
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct subtract_set *set = set_in(part->rules);
    const struct number take = move->takes[0].amount;
    if (move->splits)
        return "a heap cannot be split in this game";
    if (!number_is(take, 0) && set->form->contains(work, part->rules, take))
        return NULL;
    return work_format(work, "%s is not in the set %s", number_brief(work, take),
                       quote(set->name).string);
}

static struct number value(struct work *work, const struct part *part)
{
    return set_in(part->rules)->values->value(work, part);
}

static void moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    set_in(part->rules)->values->moves_to(work, part, target, sink);
}

static const char *value_reason(struct work *work, const struct part *part)
{
    return set_in(part->rules)->values->value_reason(work, part);
}

static struct period period(struct work *work, const struct rules *rules)
{
    return set_in(rules)->values->period(work, rules);
}

static bool find_in_range(struct work *work, const struct rules *rules, uint32_t wanted,
                          const struct start_range *range, struct number *start)
{
    return set_in(rules)->values->find(work, rules, wanted, range, start) &&
           !(range->bounded && number_less(work, range->upto, *start));
}

static bool next_normal_loser(struct work *work, const struct rules *rules,
                              const struct start_range *range, struct number *start)
{
    return find_in_range(work, rules, 0, range, start);
}

static struct number count_normal_losers(struct work *work, const struct rules *rules,
                                         struct number bound)
{
    return set_in(rules)->values->count(work, rules, 0, bound);
}

/* A lone heap plays as a misere nim heap of its value, and so loses when that is 1. */
static bool next_misere_loser(struct work *work, const struct rules *rules,
                              const struct start_range *range, struct number *start)
{
    return find_in_range(work, rules, 1, range, start);
}

static struct number count_misere_losers(struct work *work, const struct rules *rules,
                                         struct number bound)
{
    return set_in(rules)->values->count(work, rules, 1, bound);
}

static const struct theory normal_theory = {
    .next_loser = next_normal_loser,
    .count_losers = count_normal_losers,
};

static const struct theory misere_theory = {
    .next_loser = next_misere_loser,
    .count_losers = count_misere_losers,
};

const struct game subtract_game = {
    .name = "subtract",
    .usage = "subtract:SET HEAP...",
    .summary = "take a member of SET from one heap: a list such as 1,3,4 or 1-5,9, or squares, "
               "primes, fibonacci or powers-of-B",
    .move_help = "name a member of the set, as in take=3; among several heaps, heap=2 says which",
    .shape = SHAPE_HEAPS,
    .plays_as_nim = true,
    .configure = configure,
    .same_rules = same_rules,
    .moves = moves,
    .refuse = refuse,
    .value = value,
    .moves_to = moves_to,
    .value_reason = value_reason,
    .period = period,
    .theory = {[PLAY_NORMAL] = &normal_theory, [PLAY_MISERE] = &misere_theory},
};
