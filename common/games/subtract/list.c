/* Sets written as lists, such as 1-5,9: members of any size, in any order, which may overlap. */
#include "base/quote.h"
#include "games/subtract/subtract.h"
#include "number/numeral.h"

static struct member_range read_range(struct work *work, struct span item, struct span list)
{
    struct span first;
    struct span last;
    if (item.length == 0)
        work_fail(work, ERROR_SYNTAX, "the set %s has a comma with no member beside it",
                  quote(list).string);
    if (is_one_of(item.start[0], "{([") || memmem(item.start, item.length, "..", 2))
        work_fail(work, ERROR_SYNTAX, "%s is not a set: write it as 1,3,4 or 1-5,9, without spaces",
                  quote(list).string);
    if (item.start[0] == '-' || !span_cut(item, '-', &first, &last))
        first = last = item;
    if (last.length == 0)
        work_fail(work, ERROR_SYNTAX, "the range %s has no end", quote(item).string);

    struct member_range range = {.first = numeral_read(work, first)};
    range.last = last.start == first.start ? range.first : numeral_read(work, last);
    if (number_is(range.first, 0))
        work_fail(work, ERROR_INVALID, "the set %s holds 0, but a move must take something",
                  quote(list).string);
    if (number_less(work, range.last, range.first))
        work_fail(work, ERROR_INVALID, "the range %s runs backwards: in a set, - joins two ends",
                  quote(item).string);
    return range;
}

/* A merge sort of our own, since a comparison may end the request and qsort() would then leak. */
static void sort_ranges(struct work *work, struct member_range *ranges, size_t count,
                        struct member_range *spare)
{
    const size_t half = count / 2;
    if (half == 0)
        return;
    sort_ranges(work, ranges, half, spare);
    sort_ranges(work, ranges + half, count - half, spare);
    if (number_less(work, ranges[half - 1].first, ranges[half].first))
        return;
    work_charge(work, 8 * count);
    memcpy(spare, ranges, half * sizeof *ranges);
    for (size_t left = 0, right = half, out = 0; left < half; out++)
        if (right < count && number_less(work, ranges[right].first, spare[left].first))
            ranges[out] = ranges[right++];
        else
            ranges[out] = spare[left++];
}

/* Joins the sorted ranges that overlap or touch, and returns how many are left. */
static size_t join_ranges(struct work *work, struct member_range *ranges, size_t count)
{
    size_t kept = 0;
    for (size_t i = 1; i < count; i++)
        if (number_less(work, number_next(work, ranges[kept].last), ranges[i].first))
            ranges[++kept] = ranges[i];
        else
            ranges[kept].last = number_max(work, ranges[kept].last, ranges[i].last);
    return kept + 1;
}

void subtract_list_read(struct work *work, struct subtract_set *set)
{
    work_charge(work, 10 * set->name.length);
    size_t count = 1;
    for (size_t i = 0; i < set->name.length; i++)
        count += set->name.start[i] == ',';

    struct member_range *ranges = work_allocate(work, count + count / 2, sizeof *ranges);
    struct span rest = set->name;
    for (size_t i = 0; i < count; i++) {
        struct span item;
        span_cut(rest, ',', &item, &rest);
        ranges[i] = read_range(work, item, set->name);
    }
    sort_ranges(work, ranges, count, ranges + count);
    set->range_count = join_ranges(work, ranges, count);
    set->ranges = ranges;
    for (size_t i = 0; i < set->range_count; i++) { /* a rule's twin is read inside a loop */
        number_pin(ranges[i].first);
        number_pin(ranges[i].last);
    }
}

bool subtract_offer_range(struct move_sink *sink, struct member_range range, struct number heap)
{
    struct work *work = sink->work;
    const struct number last = number_min(work, range.last, heap);
    const struct number_mark mark = number_mark(work);
    bool more = true;
    for (struct number take = range.first; more && !number_less(work, last, take);) {
        more = offer_take(sink, 0, take);
        take = number_next(work, take);
        number_release(work, mark, &take, 1);
    }
    number_release(work, mark, NULL, 0);
    return more;
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    const struct subtract_set *set = subtract_set_of(part->rules);
    for (size_t i = 0; i < set->range_count; i++)
        if (number_less(work, part->heaps[0], set->ranges[i].first) ||
            !subtract_offer_range(sink, set->ranges[i], part->heaps[0]))
            return;
}

static bool contains(struct work *work, const struct rules *rules, struct number take)
{
    const struct subtract_set *set = subtract_set_of(rules);
    work_charge(work, set->range_count);
    for (size_t i = 0; i < set->range_count; i++)
        if (!number_less(work, set->ranges[i].last, take))
            return !number_less(work, take, set->ranges[i].first);
    return false;
}

const struct set_form subtract_list_form = {moves, contains};
