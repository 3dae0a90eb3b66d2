/* The value of one heap of a splitting game, from the values of the smaller ones. */
#pragma once

#include "games/octal/split_plan.h"

enum {
    /* Larger values do not fit the table. */
    SPLIT_VALUE_LIMIT = 1 << 15,
};

struct split_mex {
    struct split_history history; /* its length is the heap in hand */
    const struct split_plan *plan;
    uint8_t *seen; /* scratch space, for the values up to the ceiling */

    /* The work done. */
    uint64_t splits_marked;
    uint64_t splits_searched;
    uint64_t searches;
};

unsigned split_mex_find(struct split_mex *mex);

/* The same, faster, given the codes of the common and of the rare values that the probes leave. */
unsigned split_mex_finish(struct split_mex *mex, struct code_set common, struct code_set rare);
