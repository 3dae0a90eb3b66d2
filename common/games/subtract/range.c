/*
 * The set of all takes from a to b, of any size. Its values have period a + b, and within a period
 * they rise by 1 at every a-th heap: G(n) = (n mod (a + b)) / a, rounded down.
 */
#include "games/subtract/subtract.h"

static struct member_range takes_of(const struct rules *rules)
{
    return subtract_set_of(rules)->ranges[0];
}

static struct number length_of(struct work *work, const struct rules *rules)
{
    return number_add(work, takes_of(rules).first, takes_of(rules).last);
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
    if (number_less(work, from, residues.last)) /* a larger value lies in the period before */
        from = number_add(work, from, length_of(work, part->rules));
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

struct number subtract_count_in_runs(struct work *work, struct number bound, struct number modulus,
                                     struct number first, struct number length)
{
    const struct number rounds = number_divide(work, bound, modulus);
    const struct number residue = number_max(work, number_modulo(work, bound, modulus), first);
    const struct number rest = number_min(work, number_subtract(work, residue, first), length);
    return number_add(work, number_multiply(work, rounds, length), rest);
}

/* The values 0 and 1 each have a residues, since b is at least a. */
static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    const uint32_t wanted = theory_losing_value(rules);
    const struct number first = residues_of(work, rules, number_of(wanted)).first;
    return subtract_count_in_runs(work, bound, length_of(work, rules), first,
                                  takes_of(rules).first);
}

const struct theory subtract_range_theory = {
    .value = value,
    .value_reason = value_reason,
    .period = period,
    .moves_to = moves_to,
    .next_loser = next_loser,
    .count_losers = count_losers,
};
