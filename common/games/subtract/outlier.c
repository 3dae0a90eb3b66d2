/*
 * The sets {a, k} and {1, 2, ... m, k}, of any size: the first m multiples of a unit a, where a or
 * m is 1, and a larger outlier k. Without k the values are (n / a) mod (m + 1). If k is a multiple
 * of a but not of a (m + 1), it acts as one of the other takes, and changes nothing. Otherwise the
 * values start afresh every a + k heaps, and just before that, from k on, m + 1 stands for 0.
 */
#include "games/subtract/subtract.h"

struct pattern {
    struct number unit;
    struct number levels; /* m + 1 */
    struct number outlier;
    struct number length; /* the least period */
};

bool subtract_list_has_outlier(struct work *work, const struct subtract_set *set)
{
    const struct member_range *ranges = set->ranges;
    return set->range_count == 2 && number_equal(work, ranges[1].first, ranges[1].last) &&
           (number_is(ranges[0].first, 1) || number_equal(work, ranges[0].first, ranges[0].last));
}

static struct pattern pattern_of(struct work *work, const struct rules *rules)
{
    const struct member_range *ranges = set_in(rules)->ranges;
    const struct number unit = ranges[0].first;
    const struct number outlier = ranges[1].first;
    const struct number turn = number_add(work, unit, ranges[0].last);
    const bool idle = number_is(number_modulo(work, outlier, unit), 0) &&
                      !number_is(number_modulo(work, outlier, turn), 0);
    return (struct pattern){unit, number_is(unit, 1) ? turn : number_of(2), outlier,
                            idle ? turn : number_add(work, unit, outlier)};
}

static struct number value_of(struct work *work, const struct pattern *pattern, struct number heap)
{
    const struct number residue = number_modulo(work, heap, pattern->length);
    const struct number level =
        number_modulo(work, number_divide(work, residue, pattern->unit), pattern->levels);
    return number_is(level, 0) && !number_less(work, residue, pattern->outlier) ? pattern->levels
                                                                                : level;
}

static struct number value(struct work *work, const struct part *part)
{
    const struct pattern pattern = pattern_of(work, part->rules);
    return value_of(work, &pattern, part->heaps[0]);
}

static bool leaves(struct work *work, const struct pattern *pattern, struct number heap,
                   struct number take, struct number target)
{
    return !number_less(work, heap, take) &&
           number_equal(work, value_of(work, pattern, number_subtract(work, heap, take)), target);
}

/*
 * The one take besides the outlier that could leave the value. With a unit of 1, it leads to the
 * latest heap that has it: in this period, or else among the last m + 1 of the one before.
 */
static struct number short_take(struct work *work, const struct pattern *pattern,
                                struct number heap, struct number target)
{
    if (!number_is(pattern->unit, 1))
        return pattern->unit;
    struct number from = number_modulo(work, heap, pattern->length);
    if (number_equal(work, target, pattern->levels))
        return number_next(work, from);
    if (number_less(work, from, target))
        from = number_add(work, from, pattern->length);
    return number_modulo(work, number_subtract(work, from, target), pattern->levels);
}

static void moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct pattern pattern = pattern_of(work, part->rules);
    const struct number heap = part->heaps[0];
    if (number_less(work, pattern.levels, target))
        return;
    const struct number take = short_take(work, &pattern, heap, target);
    const bool legal = !number_less(work, set_in(part->rules)->ranges[0].last, take);
    if (legal && leaves(work, &pattern, heap, take, target) && !offer_take(sink, 0, take))
        return;
    if (leaves(work, &pattern, heap, pattern.outlier, target))
        offer_take(sink, 0, pattern.outlier);
}

static const char *value_reason(struct work *work, const struct part *part)
{
    const struct pattern pattern = pattern_of(work, part->rules);
    const struct number residue = number_modulo(work, part->heaps[0], pattern.length);
    const struct number level = value_of(work, &pattern, residue);
    const char *place =
        work_format(work, "%s mod %s = %s", number_brief(work, part->heaps[0]),
                    number_brief(work, pattern.length), number_brief(work, residue));
    if (number_equal(work, level, pattern.levels))
        return work_format(work,
                           "%s, where the take of %s leaves the one value that the others miss",
                           place, number_brief(work, pattern.outlier));
    if (number_is(pattern.unit, 1))
        return work_format(work, "%s, whose remainder by %s is the value", place,
                           number_brief(work, pattern.levels));
    return work_format(work, "%s, which holds the least take, %s, an %s number of times", place,
                       number_brief(work, pattern.unit), number_is(level, 0) ? "even" : "odd");
}

static struct period period(struct work *work, const struct rules *rules)
{
    return (struct period){number_of(0), pattern_of(work, rules).length};
}

/* Heaps of one value lie in runs, which start at multiples of the unit within a period. */
static bool find(struct work *work, const struct rules *rules, uint32_t wanted,
                 const struct start_range *range UNUSED, struct number *heap)
{
    const struct pattern pattern = pattern_of(work, rules);
    const struct number turn = number_multiply(work, pattern.unit, pattern.levels);
    const struct number first = wanted ? pattern.unit : number_of(0);
    while (!number_is(value_of(work, &pattern, *heap), wanted)) {
        const struct number residue = number_modulo(work, *heap, pattern.length);
        const struct number into_turn = number_modulo(work, residue, turn);
        const struct number run =
            number_less(work, into_turn, first) ? first : number_add(work, first, turn);
        *heap = number_add(work, *heap,
                           number_min(work, number_subtract(work, run, into_turn),
                                      number_subtract(work, pattern.length, residue)));
    }
    return true;
}

/* How many residues below `bound` have the value 0 or 1. */
static struct number count_residues(struct work *work, const struct pattern *pattern,
                                    uint32_t wanted, struct number bound)
{
    const struct number turn = number_multiply(work, pattern->unit, pattern->levels);
    if (wanted == 0)
        return count_in_runs(work, number_min(work, bound, pattern->outlier), turn, number_of(0),
                             pattern->unit);
    return count_in_runs(work, bound, turn, pattern->unit, pattern->unit);
}

static struct number count(struct work *work, const struct rules *rules, uint32_t wanted,
                           struct number bound)
{
    const struct pattern pattern = pattern_of(work, rules);
    const struct number periods = number_divide(work, bound, pattern.length);
    const struct number each = count_residues(work, &pattern, wanted, pattern.length);
    const struct number rest =
        count_residues(work, &pattern, wanted, number_modulo(work, bound, pattern.length));
    return number_add(work, number_multiply(work, periods, each), rest);
}

const struct set_values outlier_values = {value, moves_to, value_reason, period, find, count};
