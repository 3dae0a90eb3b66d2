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

struct rule_operator {
    int64_t (*one)(int64_t a, int64_t b, unsigned *faults);
    /* Returns the faults. `out` may be the items of an operand. */
    unsigned (*block)(int64_t *out, struct rule_column a, struct rule_column b, size_t lanes);
    enum rule_trend trend;
    unsigned steps;
};

extern const struct rule_operator rule_operators[OP_COUNT];

/* The operator's `block`, or a quicker way to the same result. */
unsigned rule_operate(enum rule_op op, int64_t *out, struct rule_column a, struct rule_column b,
                      size_t lanes);
