/*
 * Walks through a range of one game's starts.
 *
 * The walk counts as an odometer does. Each number, list or string of a start is a *wheel*. When a
 * wheel comes round to its first setting, the next one turns. A list's wheel goes through its
 * lengths, and through each length in dictionary order.
 */
#pragma once

#include "solver/solver.h"
#include "solver/state_formula.h"

struct wheel {
    size_t field; /* of its heap */
    enum field_kind kind;
    struct number *items; /* a string's are places in the range's letters */
    size_t length;        /* 1 for a number */
};

struct starts {
    struct work *work;
    struct solver *solver;
    const struct rules *rules;
    struct start_range range;
    struct state_formula *filter; /* the range's only(...), or NULL */
    struct number first;          /* the last number of the first start */
    bool in_dictionary_order;     /* else the last wheel turns slowest */
    bool is_shell;                /* it walks only the starts in which range.upto occurs */

    /* The start in hand. It has a number for each wheel, as the game's shape interns it. */
    struct number *numbers;
    size_t count;
    struct wheel *wheels;
    size_t wheel_count;
    bool is_past_end;
    size_t misses; /* how many starts in a row were not valid */

    /* Scratch space. */
    struct part position;
    int64_t *words;
};

/* Sums of so many heaps. The start in hand is the first of the range. */
struct starts starts_of(struct solver *solver, const struct rules *rules, size_t heaps,
                        struct start_range range);

/* The starts that `losing` lists. Where they rise, `from` bears on the last number alone. */
struct starts starts_listed(struct solver *solver, const struct rules *rules,
                            struct start_range range);

/* Every tuple in the range, in dictionary order. */
struct starts starts_all(struct solver *solver, const struct rules *rules,
                         struct start_range range);

/*
 * The states that a claim is about, in dictionary order. `fields` has a bit for each field that
 * takes every value: those of a start, and perhaps some that have defaults.
 */
struct starts starts_of_states(struct solver *solver, const struct rules *rules, unsigned fields,
                               struct start_range range);

/* Goes back to the first start. */
void starts_rewind(struct starts *starts);

/* Begins a *shell*: the starts whose largest number, or item of a list, is this one. */
void starts_open_shell(struct starts *starts, struct number largest);

/* Takes in hand the start that the wheels show, after the caller has set them. */
void starts_read_wheels(struct starts *starts);

/* How many tuples the range has, valid or not. With lists, it stops counting past 2^64. */
struct number starts_count(const struct starts *starts);

/* The start in hand as a position, until the next call. */
struct position starts_position(struct starts *starts);

/* Whether the start in hand is a position of the game, and passes the range's filter. */
bool starts_is_valid(struct starts *starts);

/* Whether it is a start as `losing` lists them, and no sum of several. */
static inline bool starts_are_single(const struct starts *starts)
{
    return starts->count == starts->rules->shape->start;
}

/* Whether the start in hand loses. It leaves no numbers behind, so a loop may ask it often. */
bool starts_loses(struct starts *starts);

/* Spends the search's budget for a try of the start in hand. */
void starts_spend_try(const struct starts *starts);

/* Whether each of the numbers lies in the range. */
bool range_holds(struct work *work, const struct start_range *range, const struct number *numbers,
                 size_t count);

/* Whether there is a start in hand, and it lies in this range. */
bool starts_is_within(const struct starts *starts, const struct start_range *range);

/* Drops the numbers that were made since the mark, but for those of the start in hand. */
static inline void starts_release(const struct starts *starts, struct number_mark mark)
{
    number_release(starts->work, mark, starts->numbers, starts->count);
}

/* These say false past the end of the range. */
bool starts_advance(struct starts *starts);

/* In seek.c: advances past starts that the filter leaves out, if the game's theory has a way to. */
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
