/* The values that the moves of one state leave, from which its mex is found. */
#pragma once

#include "rule/memo.h"

/* It starts zeroed. A value is marked if it has the present stamp, so nothing has to be cleared. */
struct rule_marks {
    uint32_t *stamps; /* by value; one spare follows them */
    size_t size;
    uint32_t stamp;
};

/* Begins the next state, with room for any xor of the memo's values. */
void rule_marks_begin(struct work *work, struct rule_marks *marks, const struct rule_memo *memo);

static inline void rule_marks_add(struct rule_marks *marks, uint32_t value)
{
    marks->stamps[value] = marks->stamp;
}

static inline bool rule_marks_has(const struct rule_marks *marks, uint32_t value)
{
    return value < marks->size && marks->stamps[value] == marks->stamp;
}

/*
 * Marks a batch of a usual form straight from the box. If it says false, the batch has another form
 * or a state that is not solved, and the caller must go through its lanes.
 */
bool rule_marks_add_batch(struct work *work, struct rule_marks *marks, const struct rule_memo *memo,
                          const struct rule_batch *batch);
