/*
 * Backtracking without a stack: run a procedure that calls choose(), advance, and run it again. The
 * runs take every path through its choices once. Only choices other than the first are stored.
 */
#pragma once

#include "base/work.h"

struct choice {
    size_t turn;
    size_t option;
};

/* Starts with `work` set and the rest zero. */
struct choices {
    struct work *work;
    struct choice *script; /* by rising turn */
    size_t length;
    size_t followed;
    size_t turn;
    struct choice untried; /* at the latest turn that has one; option 0 for none */
};

/* One of `options`, from 0. */
size_t choose(struct choices *choices, size_t options);

/* Whether the first of `candidates` is among the `wanted` > 0, which are counted down. */
bool choose_member(struct choices *choices, size_t *wanted, size_t candidates);

/* Prepares the next run; false after the last. */
bool choices_advance(struct choices *choices);
