/*
 * The sets {a, k} and {1, 2, ... m, k}, of any size: the first m multiples of a unit a, where a or
 * m is 1, and a larger outlier k. Without k the values are (n / a) mod (m + 1). If k is a multiple
 * of a but not of a (m + 1), it acts as one of the other takes, and changes nothing. Otherwise the
 * values start afresh every a + k heaps, and just before that, from k on, m + 1 stands for 0.
 */
#include "games/subtract/subtract.h"

struct outlier_set {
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

static struct outlier_set set_of(struct work *work, const struct rules *rules)
{
    const struct member_range *ranges = subtract_set_of(rules)->ranges;
    const struct number unit = ranges[0].first;
    const struct number outlier = ranges[1].first;
    const struct number round = number_add(work, unit, ranges[0].last);
    const bool idle = number_is(number_modulo(work, outlier, unit), 0) &&
                      !number_is(number_modulo(work, outlier, round), 0);
    return (struct outlier_set){unit, number_is(unit, 1) ? round : number_of(2), outlier,
                                idle ? round : number_add(work, unit, outlier)};
}

static struct number value_of(struct work *work, const struct outlier_set *set, struct number heap)
{
    const struct number residue = number_modulo(work, heap, set->length);
    const struct number level =
        number_modulo(work, number_divide(work, residue, set->unit), set->levels);
    return number_is(level, 0) && !number_less(work, residue, set->outlier) ? set->levels : level;
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    const struct outlier_set set = set_of(work, part->rules);
    *value = value_of(work, &set, part->heaps[0]);
    return true;
}

static bool leaves(struct work *work, const struct outlier_set *set, struct number heap,
                   struct number take, struct number target)
{
    return !number_less(work, heap, take) &&
           number_equal(work, value_of(work, set, number_subtract(work, heap, take)), target);
}

/*
 * The one take besides the outlier that could leave the value. With a unit of 1, it leads to the
 * latest heap that has it: in this period, or else among the last m + 1 of the one before.
 */
static struct number short_take(struct work *work, const struct outlier_set *set,
                                struct number heap, struct number target)
{
    if (!number_is(set->unit, 1))
        return set->unit;
    struct number from = number_modulo(work, heap, set->length);
    if (number_equal(work, target, set->levels))
        return number_next(work, from);
    if (number_less(work, from, target))
        from = number_add(work, from, set->length);
    return number_modulo(work, number_subtract(work, from, target), set->levels);
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct outlier_set set = set_of(work, part->rules);
    const struct number heap = part->heaps[0];
    if (number_less(work, set.levels, target))
        return true;
    const struct number take = short_take(work, &set, heap, target);
    const bool legal = !number_less(work, subtract_set_of(part->rules)->ranges[0].last, take);
    if (legal && leaves(work, &set, heap, take, target) && !offer_take(sink, 0, take))
        return true;
    if (leaves(work, &set, heap, set.outlier, target))
        offer_take(sink, 0, set.outlier);
    return true;
}

static const char *value_reason(struct work *work, const struct part *part)
{
    const struct outlier_set set = set_of(work, part->rules);
    const struct number residue = number_modulo(work, part->heaps[0], set.length);
    const struct number level = value_of(work, &set, residue);
    const char *place = work_format(work, "%s mod %s = %s", number_brief(work, part->heaps[0]),
                                    number_brief(work, set.length), number_brief(work, residue));
    if (number_equal(work, level, set.levels))
        return work_format(work,
                           "%s, where the take of %s leaves the one value that the others miss",
                           place, number_brief(work, set.outlier));
    if (number_is(set.unit, 1))
        return work_format(work, "%s, whose remainder by %s is the value", place,
                           number_brief(work, set.levels));
    return work_format(work, "%s, which holds the least take, %s, an %s number of times", place,
                       number_brief(work, set.unit), number_is(level, 0) ? "even" : "odd");
}

static struct period period(struct work *work, const struct rules *rules)
{
    return (struct period){number_of(0), set_of(work, rules).length};
}

/* Heaps of one value lie in runs, which start at multiples of the unit within a period. */
static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range UNUSED, struct number *heap)
{
    const uint32_t wanted = theory_losing_value(rules);
    const struct outlier_set set = set_of(work, rules);
    const struct number round = number_multiply(work, set.unit, set.levels);
    const struct number first = wanted ? set.unit : number_of(0);
    while (!number_is(value_of(work, &set, *heap), wanted)) {
        const struct number residue = number_modulo(work, *heap, set.length);
        const struct number into_round = number_modulo(work, residue, round);
        const struct number run =
            number_less(work, into_round, first) ? first : number_add(work, first, round);
        *heap = number_add(work, *heap,
                           number_min(work, number_subtract(work, run, into_round),
                                      number_subtract(work, set.length, residue)));
    }
    return true;
}

/* How many residues below `bound` would have the value 0 without the outlier. */
static struct number count_zeros(struct work *work, const struct outlier_set *set,
                                 struct number bound)
{
    const struct number round = number_multiply(work, set->unit, set->levels);
    return number_add(work, number_multiply(work, number_divide(work, bound, round), set->unit),
                      number_min(work, number_modulo(work, bound, round), set->unit));
}

static void add_residues(struct histogram *histogram, const struct outlier_set *set,
                         struct number bound, struct number times)
{
    struct work *work = histogram->work;
    const struct number raised =
        number_subtract(work, count_zeros(work, set, bound),
                        count_zeros(work, set, number_min(work, bound, set->outlier)));
    histogram_add_cycle(histogram, bound, number_multiply(work, set->unit, set->levels), set->unit,
                        times);
    histogram_revalue(histogram, number_of(0), set->levels, number_multiply(work, raised, times));
}

static void fill_histogram(struct work *work, const struct rules *rules, struct number bound,
                           struct histogram *histogram)
{
    const struct outlier_set set = set_of(work, rules);
    add_residues(histogram, &set, set.length, number_divide(work, bound, set.length));
    add_residues(histogram, &set, number_modulo(work, bound, set.length), number_of(1));
}

const struct theory subtract_outlier_theory = {
    .value = value,
    .value_reason = value_reason,
    .period = period,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .next_loser = next_loser,
};
