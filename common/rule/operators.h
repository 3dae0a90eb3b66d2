/* A rule's arithmetic, on signed 64-bit integers that never wrap, a column of them at a time. */
#pragma once

#include "language/operators.h"
#include "rule/lanes.h"

struct rule_operator {
    int64_t (*one)(int64_t a, int64_t b, unsigned *faults);
    int64_t (*fold)(int64_t result, const int64_t *items, size_t count, unsigned *faults);
    unsigned steps;

    /* Private. The first says whether all its results are sure, and the second gives its faults. */
    bool (*in_all_lanes)(int64_t *out, const struct rule_column *a, const struct rule_column *b,
                         size_t lanes);
    unsigned (*in_live_lanes)(int64_t *out, const struct rule_column *a,
                              const struct rule_column *b, const struct rule_mask *mask);
};

extern const struct rule_operator rule_operators[OP_COUNT];

/*
 * Applies an operator, and says whether no live lane had a fault. The other lanes get junk. `out`
 * is not the items of an operand.
 */
bool rule_operate(struct work *work, enum rule_op op, int64_t *out, const struct rule_column *a,
                  const struct rule_column *b, const struct rule_mask *mask);

/* Gives the result for two progressions, if that is known to be one too, and fits. */
bool rule_operate_on_progressions(enum rule_op op, struct rule_column *result,
                                  const struct rule_column *a, const struct rule_column *b,
                                  uint64_t lanes);
