/*
 * Tells whether a rule is a *subtraction game* within a box of states: whether there is one set of
 * takes, such that the moves of each state are to subtract any take that fits. With several
 * numbers, a take is a vector. Wythoff's game has the takes (k, 0), (0, k) and (k, k).
 */
#pragma once

#include "language/tree.h"

struct rule_take {
    uint32_t amounts[RULE_MOST_WIDTH]; /* those past the rule's width are 0 */
};

/* In dictionary order, each once. They lie in the request's memory. */
struct rule_takes {
    struct rule_take *items;
    size_t count;
};

/*
 * If it says true, these are the takes that fit the box, and no state in it has a fault or a loop.
 * It may fail the work with a fault of the box's last state. The extents are below 2^32.
 */
bool rule_takes_within(struct work *work, const struct rule_tree *rule, const uint64_t *extents,
                       struct rule_takes *takes);
