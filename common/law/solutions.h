/* The tuples that an automaton accepts, when the numbers on some of its tracks are given. */
#pragma once

#include "automata/automaton.h"
#include "automata/digits.h"

/* One request's scratch space, which any number of equations may share. */
struct path_finder *path_finder_new(struct work *work);

/* An automaton, with the numbers that are given. The other tracks may hold any. */
struct equation {
    const struct automaton *automaton;
    struct numeration numeration;
    uint64_t outputs;                        /* a solution's output has one of these bits */
    const struct digits *given[MOST_TRACKS]; /* by track; NULL if it is free */
};

/* Gives a variable's number, or with NULL frees it. A variable that has no track is ignored. */
void equation_give(struct equation *equation, size_t variable, const struct digits *digits);

/* The digits of the longest number that is given. */
size_t equation_length(const struct equation *equation);

/* The output, where no track is free. */
uint64_t equation_output(struct work *work, const struct equation *equation);

/*
 * The least number of a free variable in any solution, from `bound` on, or past it if `is_strict`.
 * The bound may be NULL for 0, and may be `least` itself, which is left alone if there is none.
 */
bool equation_least(struct path_finder *finder, const struct equation *equation, size_t variable,
                    const struct digits *bound, bool is_strict, struct digits *least);

/* Counts the solutions whose numbers are at most `slack` digits longer than the longest given. */
struct number equation_count(struct work *work, const struct equation *equation, size_t slack);

/* Walks the solutions in the dictionary order of some variables. It starts zeroed. */
struct solutions {
    struct equation equation; /* which is given the numbers of the solution in hand */
    uint32_t variables[MOST_TRACKS];
    struct digits numbers[MOST_TRACKS];
    size_t count;
};

bool solutions_first(struct path_finder *finder, struct solutions *solutions);

/*
 * Advances the first `decisive` numbers to the next solution, or if not `is_strict`, to the first
 * from where they stand.
 */
bool solutions_advance(struct path_finder *finder, struct solutions *solutions, size_t decisive,
                       bool is_strict);
