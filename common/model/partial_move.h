/* A move of a rule as a person gives it, with things left unsaid. */
#pragma once

#include "model/position.h"

enum {
    ANY_FIELD = RULE_MOST_WIDTH,
};

/* A heap of which some fields are known. */
struct partial_heap {
    struct number fields[RULE_MOST_WIDTH];
    unsigned given; /* a bit for each field */
};

enum partial_take {
    TAKE_UNSAID,
    TAKE_AMOUNT,
    TAKE_ALL,
};

struct partial_move {
    enum partial_take takes;
    struct number amount;
    size_t field; /* that the take comes from, or ANY_FIELD */

    bool names_pieces;
    struct partial_heap *pieces; /* in any order; empty heaps may be missing or in excess */
    size_t piece_count;
};

/*
 * Offers the heap's legal moves that agree with all that is said. If some agree and change nothing
 * else, only those are offered: where b may stay as it is, "a=3" leaves it so.
 */
void partial_move_complete(const struct part *heap, const struct partial_move *partial,
                           struct move_sink *sink);
