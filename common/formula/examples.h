/* Starts with the oracle's answers, in levels of growing size. */
#pragma once

#include "formula/formula.h"
#include "math/interner.h"

enum {
    EXAMPLE_LEVELS = 7,
    EXAMPLE_MOST_NUMBER = 1 << 30, /* terms are computed in 32 bits */
};

struct solved_start {
    const struct value *start;
    int32_t answer; /* what a formula must give: the value, or 1 where the start loses */
};

struct examples {
    const struct formula_problem *problem;
    struct solved_start *items; /* level by level, and no start twice */
    size_t count;
    size_t levels;                     /* that have been drawn so far */
    size_t firsts[EXAMPLE_LEVELS + 1]; /* where each of those begins, and where the last ends */

    /* Private. */
    struct arena arena;
    size_t capacity;
    struct interner seen;
    struct cell_list key;
    uint64_t random;
    uint64_t steps_left; /* for the levels to come */
};

struct examples examples_new(struct work *work, const struct formula_problem *problem);

/* Draws the levels up to this one. False if it is out of the oracle's reach. */
bool examples_reach(struct examples *examples, size_t level);

/* A copy of the start, with its answer. Its `start` is NULL if there is no answer. */
struct solved_start examples_ask(struct examples *examples, const struct value *start);

/* The same for a start that differs from this one by 1 in one number. */
struct solved_start examples_ask_nearby(struct examples *examples, const struct value *start);

/*
 * The period with which the answers, or their differences, repeat along a line of starts; or 0.
 * Each `line` from 0 up is another line, and reaches past the starts of `level`.
 */
int32_t examples_period(struct examples *examples, size_t line, size_t level);
