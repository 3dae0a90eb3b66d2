/*
 * Moves, and how a game hands them to the solver.
 *
 * A game offers its moves in runs. Within a run the moves come in the protocol's order: fewest
 * tokens first, a split after no split, then the smallest heaps left. When an offer returns false,
 * nothing later in that run is wanted: go on to the next run. A run goes on to no larger take after
 * a split. The solver merges the runs, and asserts that no move comes twice.
 */
#pragma once

#include "number/number.h"

struct take {
    size_t heap; /* in its component, from 0 */
    struct number amount;
};

/* Where a move stands in the protocol's order. */
enum move_rank {
    RANK_BY_TAKE,
    RANK_FIRST,      /* before the others, unless the game is part of a sum */
    RANK_AS_OFFERED, /* for all of a game's moves, as one run, where a take of 1 would be */
};

struct move {
    /* Where its component lies: the part, and that part's heap. A game leaves both 0. */
    size_t part;
    size_t first;

    const struct take *takes; /* by rising heap */
    size_t take_count;
    /* Heaps that stand in the component's place. Those of a split rise, and none is empty. */
    const struct number *pieces;
    size_t piece_count;
    enum move_rank rank;
};

/* Whether the move puts its pieces in place of its component. Otherwise it only takes. */
static inline bool move_replaces(const struct move *move)
{
    return move->piece_count > 0 || move->take_count == 0;
}

/* Puts takes in the order that a move needs. */
void move_sort_takes(struct take *takes, size_t count);

/* Embed it first in a struct of your own. A move and its numbers need last only for the offer. */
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

static inline bool move_is_wanted(struct move_sink *sink, const struct move *move)
{
    return !sink->wants || sink->wants(sink, move);
}

/* Whether a run is still wanted from this take on, for a game that must search for its offers. */
bool offer_is_wanted(struct move_sink *sink, size_t heap, struct number amount);

bool offer_take(struct move_sink *sink, size_t heap, struct number amount);

/* The run of takes 1, 2, ... `most` from one heap. */
void offer_takes_up_to(struct move_sink *sink, size_t heap, struct number most);

bool offer_split(struct move_sink *sink, size_t heap, struct number amount, struct number smaller,
                 struct number larger);

/* The run of splits of `rest` whose smaller piece is `first`, `first + step`, ... */
void offer_splits(struct move_sink *sink, size_t heap, struct number amount, struct number rest,
                  struct number first, struct number step);
