/*
 * Zeckendorf's expansion: each number is one sum of Fibonacci numbers F(k), k >= 2, no two of them
 * adjacent. Nothing here is quadratic in the digits. docs/methods/games.md proves the methods.
 */
#pragma once

#include "math/fibonacci_numbers.h"

/*
 * The index of the smallest term of n > 0, in linear time for most decimal text, and else for about
 * the cost of one product.
 */
size_t zeckendorf_smallest(struct work *work, struct number n);

/* Embed it first in a struct of your own. */
struct index_sink {
    /* Returns false when no more terms are wanted. */
    bool (*accept)(struct index_sink *self, size_t index);
};

/* Hands over the index of each term, smallest first. What is not wanted is not worked out. */
void zeckendorf_expand(struct work *work, struct number n, struct index_sink *sink);

/* 2^point / phi to within 2, as a new variable. It costs half of what GMP's square root would. */
mpz_ptr zeckendorf_golden_fraction(struct work *work, size_t point);

/*
 * In golden_digits.c: 2^128 times the distance from n / phi to the nearest integer, to within 2^51
 * for each digit of n. False for a length at which a table of weights would not pay, or not fit.
 */
bool zeckendorf_drift_of_text(struct work *work, struct span digits, __int128_t *drift);
