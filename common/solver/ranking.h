/* The first few of any number of turns, in the protocol's order. */
#pragma once

#include "model/position.h"

enum order {
    ORDER_BY_TAKE,
    ORDER_BY_HEAP,
};

struct ranked {
    struct turn turn;
    struct number total; /* tokens taken */
    uint64_t arrival;    /* not 0 in a game that has an order of its own */
    struct take *storage;
};

/* Starts with the first five fields set, and the rest zero. */
struct ranking {
    struct work *work;
    const struct position *position;
    enum order order;
    size_t wanted;     /* at least 1 */
    size_t item_bytes; /* the least that each turn but the last will add to the reply */

    struct ranked *items; /* a heap with the latest on top, until ranking_sort() */
    size_t count;
    size_t capacity;
    uint64_t arrivals;
};

/* The turn, with what it is sorted by. It still points into the caller's move. */
struct ranked ranking_weigh(struct ranking *ranking, const struct turn *turn);

/* Whether it would be among the first. */
bool ranking_wants(const struct ranking *ranking, const struct ranked *candidate);

/* Copies a candidate that is wanted, and says whether any later turn could still be. */
bool ranking_add(struct ranking *ranking, const struct ranked *candidate);

void ranking_sort(struct ranking *ranking);
