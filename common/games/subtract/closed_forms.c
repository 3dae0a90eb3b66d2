/*
 * The sets whose values have a closed form, with members of any size.
 *
 * The takes from a to b have the period a + b, and within a period the value rises by 1 at every
 * a-th heap. Call a the *unit*, and the residue divided by the unit the heap's *level*.
 *
 * The sets {a, k} and {1, 2, ... m, k} are such a range with one larger take, the *outlier* k. If k
 * is a multiple of the unit but not of the range's period, it acts as one of the other takes, and
 * changes nothing. Otherwise the range's values start afresh every a + k heaps, and just before
 * that, from k on, the next unused value stands for 0.
 *
 * The powers of a base B have the values of {1, B}, since each is 1 or B modulo that set's period.
 */
#include "games/subtract/subtract.h"
#include "number/reply.h"

bool subtract_list_has_closed_form(struct work *work, const struct subtract_set *set)
{
    const struct member_range *ranges = set->ranges;
    return set->range_count == 1 ||
           (set->range_count == 2 && number_equal(work, ranges[1].first, ranges[1].last) &&
            (number_is(ranges[0].first, 1) || number_equal(work, ranges[0].first, ranges[0].last)));
}

OUT_OF_LINE static struct closed_form make_form(struct work *work, const struct subtract_set *set)
{
    const struct number unit = set->ranges[0].first;
    const struct number round = number_add(work, unit, set->ranges[0].last);
    struct closed_form form = {unit, round, .length = round};
    number_pin(round);
    if (set->range_count == 1)
        return form;
    const struct number outlier = set->ranges[1].first;
    if (number_is(number_modulo(work, outlier, unit), 0) &&
        !number_is(number_modulo(work, outlier, round), 0))
        return form;
    form.outlier = outlier;
    form.levels = number_is(unit, 1) ? round : number_of(2);
    form.length = number_add(work, unit, outlier);
    number_pin(form.length);
    return form;
}

/* It is made once, since its numbers may be huge and the heaps many. */
static const struct closed_form *form_of(struct work *work, const struct rules *rules)
{
    struct subtract_set *set = rules->detail;
    if (number_is(set->closed.length, 0))
        set->closed = make_form(work, set);
    return &set->closed;
}

static bool has_outlier(const struct closed_form *form)
{
    return !number_is(form->outlier, 0);
}

static struct number value_of(struct work *work, const struct closed_form *form, struct number heap)
{
    const struct number residue = number_modulo(work, heap, form->length);
    const struct number level =
        number_reduce(work, number_divide(work, residue, form->unit), form->levels);
    return number_is(level, 0) && !number_less(work, residue, form->outlier) ? form->levels : level;
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    *value = value_of(work, form_of(work, part->rules), part->heaps[0]);
    return true;
}

/* The takes that reach the latest run of heaps with the target's level, where no outlier counts. */
static struct member_range takes_to_level(struct work *work, const struct closed_form *form,
                                          struct number heap, struct number target)
{
    const struct member_range none = {number_of(1), number_of(0)};
    const struct number first = number_multiply(work, target, form->unit);
    if (!number_less(work, first, form->length))
        return none;
    const struct number last =
        number_previous(work, number_min(work, number_add(work, first, form->unit), form->length));
    struct number from = number_modulo(work, heap, form->length);
    if (number_less(work, from, last)) /* a larger value lies in the period before */
        from = number_add(work, from, form->length);
    return (struct member_range){number_subtract(work, from, last),
                                 number_subtract(work, from, first)};
}

/*
 * The one take besides the outlier that could leave the value. With a unit of 1, it leads to the
 * latest heap that has it: in this period, or else among the last m + 1 of the one before.
 */
static struct number short_take(struct work *work, const struct closed_form *form,
                                struct number heap, struct number target)
{
    if (!number_is(form->unit, 1))
        return form->unit;
    struct number from = number_modulo(work, heap, form->length);
    if (!number_less(work, target, form->levels))
        return number_next(work, from);
    if (number_less(work, from, target))
        from = number_add(work, from, form->length);
    return number_modulo(work, number_subtract(work, from, target), form->levels);
}

static bool leaves(struct work *work, const struct closed_form *form, struct number heap,
                   struct number take, struct number target)
{
    return !number_less(work, heap, take) &&
           number_equal(work, value_of(work, form, number_subtract(work, heap, take)), target);
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct subtract_set *set = subtract_set_of(part->rules);
    const struct closed_form *form = form_of(work, part->rules);
    const struct number heap = part->heaps[0];
    const struct number largest = set->ranges[set->range_count - 1].last;
    if (set->form == &subtract_powers_form) {
        const bool wanted[] = {leaves(work, form, heap, number_of(1), target),
                               leaves(work, form, heap, largest, target)};
        if (wanted[0] || wanted[1])
            subtract_offer_powers(sink, part, wanted);
        return true;
    }
    struct member_range takes = {number_of(1), number_of(0)};
    if (has_outlier(form)) {
        const struct number take = short_take(work, form, heap, target);
        takes = leaves(work, form, heap, take, target) ? (struct member_range){take, take} : takes;
    } else {
        takes = takes_to_level(work, form, heap, target);
    }
    takes.first = number_max(work, takes.first, set->ranges[0].first);
    takes.last = number_min(work, takes.last, set->ranges[0].last);
    if (subtract_offer_range(sink, takes, heap) && set->range_count == 2 &&
        leaves(work, form, heap, largest, target))
        offer_take(sink, 0, largest);
    return true;
}

static const char *value_reason(struct work *work, const struct part *part)
{
    const struct closed_form *form = form_of(work, part->rules);
    const struct number residue = number_modulo(work, part->heaps[0], form->length);
    const struct number level = value_of(work, form, residue);
    const char *place = work_format(work, "%s mod %s = %s", number_brief(work, part->heaps[0]),
                                    number_brief(work, form->length), number_brief(work, residue));
    const char *unit = number_brief(work, form->unit);
    if (!has_outlier(form))
        return number_is(form->unit, 1)
                   ? place
                   : work_format(work, "%s, which holds the least take, %s, %s times", place, unit,
                                 number_brief(work, level));
    if (number_equal(work, level, form->levels))
        return work_format(work,
                           "%s, where the take of %s leaves the one value that the others miss",
                           place, number_brief(work, form->outlier));
    if (number_is(form->unit, 1))
        return work_format(work, "%s, whose remainder by %s is the value", place,
                           number_brief(work, form->levels));
    return work_format(work, "%s, which holds the least take, %s, an %s number of times", place,
                       unit, number_is(level, 0) ? "even" : "odd");
}

static struct period period(struct work *work, const struct rules *rules)
{
    return (struct period){number_of(0), form_of(work, rules)->length};
}

/* Heaps of one value lie in runs, which start at multiples of the unit within a period. */
static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range UNUSED, struct number *heap)
{
    const uint32_t wanted = theory_losing_value(rules);
    const struct closed_form *form = form_of(work, rules);
    const struct number first = wanted ? form->unit : number_of(0);
    while (!number_is(value_of(work, form, *heap), wanted)) {
        const struct number residue = number_modulo(work, *heap, form->length);
        const struct number into_round = number_modulo(work, residue, form->round);
        const struct number run =
            number_less(work, into_round, first) ? first : number_add(work, first, form->round);
        *heap = number_add(work, *heap,
                           number_min(work, number_subtract(work, run, into_round),
                                      number_subtract(work, form->length, residue)));
    }
    return true;
}

/* How many residues below `bound` would have the value 0 without the outlier. */
static struct number count_zeros(struct work *work, const struct closed_form *form,
                                 struct number bound)
{
    const struct number rounds = number_divide(work, bound, form->round);
    return number_add(work, number_multiply(work, rounds, form->unit),
                      number_min(work, number_modulo(work, bound, form->round), form->unit));
}

static void add_residues(struct histogram *histogram, const struct closed_form *form,
                         struct number bound, struct number times)
{
    struct work *work = histogram->work;
    histogram_add_cycle(histogram, bound, form->round, form->unit, times);
    if (!has_outlier(form) || !number_less(work, form->outlier, bound))
        return;
    const struct number raised = number_subtract(work, count_zeros(work, form, bound),
                                                 count_zeros(work, form, form->outlier));
    histogram_revalue(histogram, number_of(0), form->levels, number_multiply(work, raised, times));
}

static void fill_histogram(struct work *work, const struct rules *rules, struct number bound,
                           struct histogram *histogram)
{
    const struct closed_form *form = form_of(work, rules);
    add_residues(histogram, form, form->length, number_divide(work, bound, form->length));
    add_residues(histogram, form, number_modulo(work, bound, form->length), number_of(1));
}

/* Only Bachet's game has a preamble to the account of the values. */
static void explain_bachet(struct work *work, const struct part *part)
{
    const char *round = number_brief(work, form_of(work, part->rules)->length);
    reply_step(work,
               "a take of t can be answered by a take of %s - t, so whole rounds of %s change "
               "nothing, and a heap counts as its remainder",
               round, round);
}

const struct theory subtract_closed_theory = {
    .value = value,
    .value_reason = value_reason,
    .period = period,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .next_loser = next_loser,
};

const struct theory bachet_theory = {
    .value = value,
    .value_reason = value_reason,
    .period = period,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .explain = explain_bachet,
    .next_loser = next_loser,
};
