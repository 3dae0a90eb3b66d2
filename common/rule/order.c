/*
 * A table is filled so that a state comes after its options. For most games the order of a
 * dictionary will do. A game on an interval (l, r) needs l to run downward, and one that moves
 * counters from pile to pile may need the piles in another order. A knight that goes (+1, -2) or
 * (-2, +1) lowers only the sum, so its board is swept along the diagonals.
 *
 * The order is a guess from the moves that a search has met. A wrong guess only costs time.
 */
#include "rule/order.h"

#include "rule/memo.h"

enum {
    SUM = RULE_MOST_WIDTH, /* its bit in a trend */
};

void rule_trends_add(struct rule_trends *trends, size_t width, const int64_t *from,
                     const int64_t *to)
{
    unsigned falls = 0;
    unsigned rises = 0;
    __int128_t sum = 0;
    for (size_t i = 0; i < width; i++) {
        falls |= (unsigned)(to[i] < from[i]) << i;
        rises |= (unsigned)(to[i] > from[i]) << i;
        sum += to[i] - from[i];
    }
    const struct rule_trend trend = {(uint16_t)(falls | (unsigned)(sum < 0) << SUM),
                                     (uint16_t)(rises | (unsigned)(sum > 0) << SUM)};
    for (size_t i = 0; i < trends->count; i++)
        if (trends->items[i].falls == trend.falls && trends->items[i].rises == trend.rises)
            return;
    if (trends->count < RULE_MOST_TRENDS)
        trends->items[trends->count++] = trend;
}

static size_t field_at(const struct rule_order *order, size_t rank)
{
    return rank ^ order->swaps[rank];
}

/* The field, or the sum, that is compared in some place. */
static size_t key_at(const struct rule_order *order, size_t rank)
{
    return rank == 0 && order->is_by_sum ? SUM : field_at(order, rank);
}

/* The bits of all the trends that the first keys of an order do not decide. */
static struct rule_trend merge_open(const struct rule_order *order, size_t keys,
                                    const struct rule_trends *trends)
{
    unsigned compared = 0;
    for (size_t rank = 0; rank < keys; rank++)
        compared |= 1U << key_at(order, rank);
    struct rule_trend open = {0};
    for (size_t i = 0; i < trends->count; i++) {
        if ((trends->items[i].falls | trends->items[i].rises) & compared)
            continue;
        open.falls |= trends->items[i].falls;
        open.rises |= trends->items[i].rises;
    }
    return open;
}

static bool suits(const struct rule_order *order, const struct rule_trends *trends, size_t width)
{
    for (size_t rank = 0; rank < width; rank++) {
        const struct rule_trend open = merge_open(order, rank, trends);
        const unsigned wrong = (open.rises & ~order->downward) | (open.falls & order->downward);
        if (wrong >> key_at(order, rank) & 1)
            return false;
    }
    return true;
}

/* Takes in turn the first field that the undecided moves change in only one direction. */
static struct rule_order choose_greedily(const struct rule_trends *trends, size_t width,
                                         bool is_by_sum)
{
    struct rule_order order = {.is_by_sum = is_by_sum};
    unsigned unused = (1U << width) - 1;
    for (size_t rank = 0; rank < width; rank++) {
        const struct rule_trend open = merge_open(&order, rank, trends);
        const unsigned steady = rank == 0 && is_by_sum ? 1 : unused & ~(open.falls & open.rises);
        const size_t field = (size_t)__builtin_ctz(steady ? steady : unused);
        order.swaps[rank] = (uint8_t)(rank ^ field);
        order.downward |= open.rises & 1U << key_at(&order, rank);
        unused ^= 1U << field;
    }
    return order;
}

struct rule_order rule_choose_order(struct rule_order present, const struct rule_trends *trends,
                                    size_t width)
{
    for (int is_by_sum = 0; is_by_sum < 2 && !suits(&present, trends, width); is_by_sum++) {
        const struct rule_order order = choose_greedily(trends, width, is_by_sum);
        if (suits(&order, trends, width))
            return order;
    }
    return present;
}

/* How many values the key in some place takes. */
static uint64_t extent_at(const struct rule_course *course, size_t width, size_t rank)
{
    if (key_at(&course->order, rank) != SUM)
        return course->extents[field_at(&course->order, rank)];
    uint64_t sums = 1;
    for (size_t i = 0; i < width; i++)
        sums += course->extents[i] - 1;
    return sums;
}

uint64_t rule_course_length(const struct rule_course *course, size_t width)
{
    uint64_t extents[RULE_MOST_WIDTH];
    for (size_t rank = 0; rank < width; rank++)
        extents[rank] = extent_at(course, width, rank);
    return rule_volume(extents, width);
}

/*
 * Turns the sum, which stands in the first column, into the first field. That field moves by 1
 * along the run, so the run ends where it enters the box or leaves it.
 */
static void clip_to_box(const struct rule_course *course, size_t width, struct rule_run *run)
{
    struct rule_column *pivot = &run->states[0];
    for (size_t i = 1; i < width; i++) {
        pivot->first -= run->states[i].first;
        pivot->step -= run->states[i].step;
    }
    const int64_t extent = (int64_t)course->extents[0];
    const int64_t ahead = pivot->step > 0 ? extent - pivot->first : pivot->first + 1;
    run->is_gap = ahead <= 0 || ahead > extent;
    if (ahead > 0)
        run->length = MIN(run->length, (uint64_t)(run->is_gap ? ahead - extent : ahead));
}

struct rule_run rule_course_run(const struct rule_course *course, size_t width, uint64_t position)
{
    const struct rule_order *order = &course->order;
    struct rule_run run = {0};
    for (size_t rank = width; rank-- > 0;) {
        const uint64_t extent = extent_at(course, width, rank);
        const uint64_t done = position % extent;
        const bool is_downward = order->downward >> key_at(order, rank) & 1;
        struct rule_column *column = &run.states[field_at(order, rank)];
        column->first = (int64_t)(is_downward ? extent - 1 - done : done);
        if (rank + 1 == width) {
            column->step = is_downward ? -1 : 1;
            run.length = extent - done;
        }
        position /= extent;
    }
    if (order->is_by_sum)
        clip_to_box(course, width, &run);
    return run;
}

void rule_course_step(const struct rule_course *course, size_t width, int64_t *state)
{
    for (size_t rank = width; rank-- > 0;) {
        const size_t field = field_at(&course->order, rank);
        const int64_t step = course->order.downward >> field & 1 ? -1 : 1;
        state[field] += step;
        if ((uint64_t)state[field] < course->extents[field])
            return;
        state[field] -= step * (int64_t)course->extents[field];
    }
}
