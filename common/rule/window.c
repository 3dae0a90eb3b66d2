/*
 * The mex of an interval of heaps is the least value whose latest heap lies before the interval:
 * one descent of a tree of minima. Ticks only rise, so a heap enters by a single store, and a
 * minimum that has become too low is mended by the descent that it misleads.
 */
#include "rule/memo.h"

#include <sys/param.h>

enum {
    FAN_BITS = 4,
    FAN = 1 << FAN_BITS,
    STEPS_PER_HEAP = 6,
};

#define NO_VALUE SIZE_MAX

bool rule_window_serves(const struct rule_window *window, struct rule_interval interval)
{
    return window->direction == interval.direction && window->first <= interval.first &&
           interval.first <= window->next && window->next - 1 <= interval.last;
}

/* There is always room for one value more than the largest, which is absent. */
static void make_room(struct work *work, struct table *table, struct rule_window *window,
                      size_t value)
{
    size_t capacity = MAX(window->capacity, FAN);
    while (capacity < value + 2)
        capacity *= 2;
    work_charge(work, capacity);
    for (size_t level = 0; level < WINDOW_LEVELS; level++)
        window->levels[level] =
            table_grow(work, table, window->levels[level], MAX(capacity >> FAN_BITS * level, FAN),
                       sizeof(uint32_t));
    window->capacity = capacity;
}

static void restart(struct work *work, struct table *table, struct rule_window *window,
                    struct rule_interval interval)
{
    if (window->tick > UINT32_MAX / 2) {
        for (size_t level = 0; level < WINDOW_LEVELS; level++)
            table_resize(work, table, window->levels[level], 0, 1);
        *window = (struct rule_window){0};
    }
    window->first = window->next = interval.first;
    window->direction = interval.direction;
}

bool rule_window_slide(struct work *work, struct table *table, struct rule_window *window,
                       const struct rule_memo *memo, struct rule_interval interval)
{
    if (!rule_window_serves(window, interval) || window->tick > UINT32_MAX / 2)
        restart(work, table, window, interval);
    for (; window->next <= interval.last; window->next++) {
        work_charge(work, STEPS_PER_HEAP);
        const int64_t heap = window->next * window->direction;
        const uint32_t cell = rule_memo_cell(memo, &heap);
        if (cell == 0)
            return false;
        if ((cell & CELL_VALUE) + 2 > window->capacity)
            make_room(work, table, window, cell & CELL_VALUE);
        window->levels[0][cell & CELL_VALUE] = ++window->tick;
    }
    window->since = window->tick - (uint32_t)(interval.last - interval.first);
    return true;
}

/* The least absent value from `from` on under a node above the leaves, or NO_VALUE. */
static size_t descend(const struct rule_window *window, size_t level, size_t node, size_t from)
{
    const uint32_t *children = window->levels[level - 1];
    const size_t first = from >> FAN_BITS * (level - 1);
    uint32_t least = UINT32_MAX;
    for (size_t child = FAN * node; child < FAN * (node + 1); child++) {
        if (children[child] < window->since && child >= first) {
            const size_t value = level == 1 ? child : descend(window, level - 1, child, from);
            if (value != NO_VALUE)
                return value;
        }
        least = MIN(least, children[child]);
    }
    window->levels[level][node] = least;
    return NO_VALUE;
}

size_t rule_window_absent(const struct rule_window *window, size_t value)
{
    if (value >= window->capacity || window->levels[0][value] < window->since)
        return value;
    const size_t bits = (size_t)__builtin_ctzll(window->capacity);
    return descend(window, (bits + FAN_BITS - 1) / FAN_BITS, 0, value);
}
