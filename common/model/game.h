/*
 * What a game is. Only its rules are required (`moves` and `refuse`): the solver finds by search
 * whatever else is left out, and each optional function carries the game to larger heaps.
 */
#pragma once

#include "model/move.h"

enum play {
    PLAY_NORMAL,
    PLAY_MISERE,
    PLAY_COUNT,
};

enum shape {
    SHAPE_HEAPS,   /* one or more heaps, each a game of its own */
    SHAPE_LIMITED, /* N or N/LIMIT */
    SHAPE_PAIR,    /* two piles, in either order */
    SHAPE_GROUP,   /* one or more heaps that interact, in any order */
    SHAPE_ROW,     /* one or more heaps that interact, each in its place */
};

/* How many heaps a part of this shape has; 0 for any number. */
static inline size_t shape_heap_count(enum shape shape)
{
    if (shape == SHAPE_PAIR)
        return 2;
    return shape == SHAPE_LIMITED;
}

/* A game with its parameter read. It lasts for one request. */
struct rules {
    const struct game *game;
    enum play play; /* of the request; it bears on theories, and on no other hook */
    const struct theory *theory[PLAY_COUNT]; /* the game's, unless `configure` changes them */
    struct number parameter;                 /* for a game whose parameter is one number */
    void *detail;                            /* the game's own; pin any number kept in it */
};

/*
 * Heaps under one set of rules. A *component* is a part that falls into no smaller games: one heap
 * of a SHAPE_HEAPS game, or the whole part of any other.
 */
struct part {
    const struct rules *rules;
    struct number *heaps;
    size_t count;
    bool limited; /* SHAPE_LIMITED: false for an opening */
    struct number limit;
};

/* A range of starts: one heap, or two piles A <= B ordered by B and then A. */
struct start_range {
    struct number from; /* no heap is smaller */
    struct number upto; /* no heap is larger, if `bounded` */
    bool bounded;
};

/* What is known of a game played on its own, under one convention. Any function may be NULL. */
struct theory {
    /* Whether the player to move loses. These three see all the heaps of the position. */
    bool (*loses)(struct work *work, const struct part *part);
    /* Offers the winning moves of a part that does not lose. Required with `loses`. */
    void (*winning_moves)(struct work *work, const struct part *part, struct move_sink *sink);
    /*
     * Writes the proof with reply_step(), and the solver closes it with the first winning move.
     * Without `loses`, it is a preamble to the solver's account of the values.
     */
    void (*explain)(struct work *work, const struct part *part);

    /*
     * Advances `start`, which lies in the range, to the first losing one from there, if any. It
     * need not stop at the range's end.
     */
    bool (*next_loser)(struct work *work, const struct rules *rules,
                       const struct start_range *range, struct number *start);
    /* How many losing starts have every heap less than `bound`. */
    struct number (*count_losers)(struct work *work, const struct rules *rules,
                                  struct number bound);
};

struct period {
    struct number preperiod;
    struct number length;
};

struct game {
    const char *name;
    const char *usage;     /* such as "bachet:M HEAP..." */
    const char *summary;   /* the rule, in a sentence */
    const char *move_help; /* how to write a move, with an example */
    enum shape shape;
    bool plays_as_nim; /* in misere sums, a component acts as a nim heap of its normal value */
    bool own_order;    /* it offers its moves as one run, in a fixed order of its own */

    /* Reads the text after the colon, whose start is NULL without one. NULL: no parameter. */
    void (*configure)(struct work *work, struct rules *rules, struct span parameter);
    /* Whether two rules of this game are the same. NULL: compare `parameter`. */
    bool (*same_rules)(struct work *work, const struct rules *a, const struct rules *b);
    /* Why these heaps are no position of the game, or NULL. */
    const char *(*validate)(struct work *work, const struct part *part);

    /* The functions from here on see one component. */

    /* Offers every legal move. */
    void (*moves)(struct work *work, const struct part *part, struct move_sink *sink);
    /*
     * Why the move is illegal, or NULL. The solver has checked that its heaps exist and hold what
     * it takes, and that it takes or splits something. Only SHAPE_PAIR and SHAPE_HEAPS are shown a
     * split, and SHAPE_HEAPS only one take, whose pieces add up to what is left.
     */
    const char *(*refuse)(struct work *work, const struct part *part, const struct move *move);
    /* Finishes a move whose tokens are already taken from `after`. Not for SHAPE_HEAPS. */
    void (*settle)(struct work *work, struct part *after, const struct move *move);

    /* The normal-play Grundy value. */
    struct number (*value)(struct work *work, const struct part *part);
    /* Offers the moves to a value other than the part's own. NULL: each legal move is tried. */
    void (*moves_to)(struct work *work, const struct part *part, struct number value,
                     struct move_sink *sink);
    /* For a game where those two answer only for some parts: whether they do for this one. */
    bool (*knows_value)(struct work *work, const struct part *part);
    bool (*knows_moves_to)(struct work *work, const struct part *part);
    /* Why the part has its value, as a clause such as "17 mod 4 = 1". */
    const char *(*value_reason)(struct work *work, const struct part *part);
    /* The least preperiod and period of one heap's values, proved. NULL: there is none. */
    struct period (*period)(struct work *work, const struct rules *rules);

    const struct theory *theory[PLAY_COUNT];
};
