/* Walks through the starts of one game: in order, or at random. */
#pragma once

#include "solver/odometer.h"
#include "solver/solver.h"
#include "solver/state_formula.h"

struct starts {
    struct solver *solver;
    struct position position; /* of one part, with a heap for each number of the start in hand */
    struct start_range range;
    bool in_dictionary_order;     /* else the last number changes slowest */
    struct part whole;            /* room for the heaps that a shape completes */
    struct state_formula *filter; /* the range's only(...), or NULL */
    size_t misses;                /* how many starts in a row were not valid */

    /* Where a start has a list or a string, an odometer leads the walk. Else it is NULL. */
    struct odometer *odometer;
    struct arena arena;
    bool is_past_end;
};

/* `game` is a position of one part without heaps. The start in hand is the first of the range. */
struct starts starts_of(struct solver *solver, const struct position *game, size_t heaps,
                        struct start_range range);

/* The same for the starts that `losing` lists. Where they rise, `from` bears on the last number. */
struct starts starts_listed(struct solver *solver, const struct position *game,
                            struct start_range range);

/* The same for every tuple in the range, in dictionary order. */
struct starts starts_all(struct solver *solver, const struct position *game,
                         struct start_range range);

/* A second walk of single starts. The first is still at its first start. */
struct starts starts_copy(const struct starts *starts);

/* The start in hand as a position, until the next call. */
struct position starts_position(struct starts *starts);

/* Takes the start that the odometer shows. */
void starts_read_odometer(struct starts *starts);

/* Goes back to the first start of the range, for a walk that starts_of() made. */
void starts_rewind(struct starts *starts);

/* Whether each heap of the start in hand passes a filter. NULL passes all. */
bool starts_passes(struct starts *starts, struct state_formula *filter);

/* Whether the start in hand is a position of the game, and passes the range's filter. */
bool starts_is_valid(struct starts *starts);

/* Whether it is a start as `losing` lists them, and no sum of several. */
bool starts_are_single(const struct starts *starts);

/* Whether the start in hand loses. It leaves no numbers behind, so a loop may ask it often. */
bool starts_loses(struct starts *starts);

/* Spends the search's budget for a try of the start in hand. */
void starts_spend_try(const struct starts *starts);

/* Whether each heap of the start in hand lies in this range. */
bool starts_is_within(const struct starts *starts, const struct start_range *range);

/* These say false past the end of the range. */
bool starts_advance(struct starts *starts);

/* Advances past starts that the filter leaves out, if the game's theory has a way to. */
bool starts_skip(struct starts *starts);

/* Advances, and skips too once many starts in a row were not valid. */
bool starts_walk_on(struct starts *starts);

/* Stays at a start that loses, and else advances to the next one. */
bool starts_seek_loser(struct starts *starts);

enum sample_kind {
    SAMPLE_ANY,
    SAMPLE_LOSING,
    SAMPLE_WINNING,
    SAMPLE_NEAR, /* winning, and one token in one heap away from losing */
};

/* In sample.c: writes up to `wanted` distinct starts of a bounded range as items of the reply. */
void starts_sample(struct starts *starts, enum sample_kind kind, uint64_t wanted, uint64_t seed);
