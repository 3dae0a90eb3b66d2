/* The plain mex. This header needs nothing of the core's, so the exhaustive tests can share it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A take-and-break game. A subtraction game has the digit 3 at each of its takes. */
struct plain_game {
    const uint8_t *digits; /* the octal digit of each take, from 0 to `longest_take` */
    size_t longest_take;
    bool unequal; /* the two pieces of a split must differ */
};

/* The mex over every move of `heap`, given the values of the smaller heaps. */
uint32_t plain_mex(struct plain_game game, const uint32_t *values, size_t heap);
