/*
 * Moves, and how a game hands them to the solver.
 *
 * A game offers its moves in runs. Within a run the moves touch the same heaps and come in the
 * protocol's order: fewest tokens first, a split after no split, then the smallest heaps left. When
 * an offer returns false, nothing later in that run is wanted: go on to the next run. Runs may come
 * in any order, since the solver merges them, but no move may be offered twice.
 */
#pragma once

#include "number/number.h"

struct take {
    size_t heap; /* from 0 */
    struct number amount;
};

struct move {
    const struct take *takes; /* by rising heap */
    size_t count;
    bool splits;
    bool first_if_alone;     /* it precedes the other moves, unless the game is part of a sum */
    struct number pieces[2]; /* of a split: neither is empty, and the smaller is first */
};

/* Puts takes in the order that a move needs. */
void takes_sort(struct take *takes, size_t count);

struct move_sink {
    bool (*offer)(struct move_sink *self, const struct move *move);
    struct work *work;
    /* Whether an offer of this move could still be of use. NULL: any could. */
    bool (*wants)(struct move_sink *self, const struct move *move);
};

static inline bool offer_move(struct move_sink *sink, const struct move *move)
{
    return sink->offer(sink, move);
}

/* Whether a run is still wanted from this take on, for a game that must search for its offers. */
bool sink_wants_take(struct move_sink *sink, size_t heap, struct number amount);

bool offer_take(struct move_sink *sink, size_t heap, struct number amount);

/* The run of takes 1, 2, ... `most` from one heap. */
void offer_takes_up_to(struct move_sink *sink, size_t heap, struct number most);

bool offer_split(struct move_sink *sink, size_t heap, struct number amount, struct number smaller,
                 struct number larger);

/* The run of splits of `rest` whose smaller piece is `first`, `first + step`, ... */
void offer_splits(struct move_sink *sink, size_t heap, struct number amount, struct number rest,
                  struct number first, struct number step);
