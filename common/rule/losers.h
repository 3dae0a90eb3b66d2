/* Sieves out the losers of a subtraction game, in a whole box of states. */
#pragma once

#include "rule/subtraction.h"
#include "rule/walker.h"

/* A sieve that is under way. It lies in the table's state, and starts zeroed. */
struct rule_losers {
    struct rule_bits wins; /* `words` is NULL unless it is under way */
    uint64_t row_count;
    uint64_t row;                   /* the one in hand */
    uint64_t next[RULE_MOST_WIDTH]; /* the first state that is not settled */
    void *block;                    /* of the table's memory, which holds the two lists below */
    struct losers_ray *rays;
    size_t ray_count;
    struct losers_jump *jumps;
    size_t jump_count;
    bool has_row_ray; /* any amount may be taken from the last number alone */
};

/* The bytes of the bits for such a box, or UINT64_MAX. */
uint64_t rule_losers_bytes(const uint64_t *extents, size_t width);

/* Begins anew. */
void rule_losers_start(const struct rule_tools *tools, struct rule_losers *sieve,
                       const uint64_t *extents, struct rule_takes takes);

/* Goes on until the work's steps come to `pause`. At its end, it gives its bits to the memo. */
void rule_losers_run(const struct rule_tools *tools, struct rule_losers *sieve, uint64_t pause);
