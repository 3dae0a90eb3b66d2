/* A rule's arithmetic, on signed 64-bit integers that never wrap, a column of them at a time. */
#pragma once

#include "language/factors.h"
#include "language/operators.h"

/* One number for each lane of a block: `items`, or without those an arithmetic progression. */
struct rule_column {
    const int64_t *items;
    int64_t first;
    int64_t step;
};

static inline int64_t rule_column_at(struct rule_column column, uint64_t lane)
{
    if (column.items)
        return column.items[lane];
    return (int64_t)((uint64_t)column.first + lane * (uint64_t)column.step);
}

static inline struct rule_column rule_column_from(struct rule_column column, uint64_t lane)
{
    if (column.items)
        column.items += lane;
    else
        column.first = rule_column_at(column, lane);
    return column;
}

static inline bool rule_column_is_uniform(struct rule_column column)
{
    return !column.items && column.step == 0;
}

/* Whether so many terms of a progression, at least one, fit in 64 bits. */
static inline bool rule_progression_fits(struct rule_column column, uint64_t lanes)
{
    const __int128_t last = column.first + (__int128_t)column.step * (lanes - 1);
    return last >= INT64_MIN && last <= INT64_MAX;
}

/* Some lanes: the first `count`, or those that `selection` lists. */
struct rule_lanes {
    const int64_t *selection;
    size_t count;
};

struct rule_operator {
    int64_t (*one)(int64_t a, int64_t b, unsigned *faults);
    /* Returns the faults. `out` is not the items of an operand. */
    unsigned (*block)(int64_t *out, const struct rule_column *a, const struct rule_column *b,
                      struct rule_lanes lanes);
    int64_t (*fold)(int64_t result, const int64_t *items, size_t count, unsigned *faults);
    enum rule_trend trend;
    unsigned steps;
};

extern const struct rule_operator rule_operators[OP_COUNT];

/* The operator's `block` for all the lanes, or a quicker way to the same result. */
unsigned rule_operate(enum rule_op op, int64_t *out, const struct rule_column *a,
                      const struct rule_column *b, size_t lanes);

/* Sets `a` to a sum, difference or product of progressions, if so many of its terms fit. */
bool rule_operate_on_progressions(enum rule_op op, struct rule_column *a,
                                  const struct rule_column *b, uint64_t lanes);
