/* The first few of any number of moves, in the protocol's order. */
#pragma once

#include "model/position.h"

enum order {
    ORDER_BY_TAKE,
    ORDER_BY_HEAP,
};

struct ranked_move {
    struct move move;
    struct number total; /* tokens taken */
    uint64_t arrival;    /* not 0 for RANK_AS_OFFERED */
    char *storage;       /* for its pieces and takes, once it is kept */
    size_t storage_size;
};

/* It keeps copies of the first moves that its sink is offered. */
struct ranking {
    struct move_sink sink;
    const struct position *position;
    enum order order;
    size_t wanted;
    size_t item_bytes; /* the least that each move but the last will add to the reply, or 0 */

    struct ranked_move *items; /* a heap with the latest on top, until ranking_sort() */
    size_t count;
    size_t capacity;
    uint64_t arrivals;
    size_t least_bytes; /* of the reply, if it lists every move so far */
    bool is_measured;   /* an earlier round has shown that the moves may fit the reply */
    bool is_partial;    /* they were many, and so were only measured: go through them again */
};

/* `wanted` is at least 1. */
struct ranking ranking_new(struct work *work, const struct position *position, enum order order,
                           size_t wanted);

/* Call it after the last offer. */
void ranking_sort(struct ranking *ranking);
