/*
 * Zeckendorf's expansion: each number is one sum of Fibonacci numbers F(k), k >= 2, no two of them
 * adjacent. Nothing here is quadratic in the digits. docs/methods/games.md proves the methods.
 */
#pragma once

#include "automata/halving.h"
#include "math/fibonacci_numbers.h"

/*
 * The index of the smallest term of n > 0, in linear time for most decimal text, and else for about
 * the cost of one product.
 */
size_t zeckendorf_smallest(struct work *work, struct number n);

/* Hands over the index of each term, smallest first. What is not wanted is not worked out. */
static inline void zeckendorf_expand(struct work *work, struct number n, struct index_sink *sink)
{
    halving_expand(work, NUMERATION_ZECKENDORF, n, 2, sink);
}

/*
 * In golden_digits.c: 2^128 times the distance from n / phi to the nearest integer, to within 2^51
 * for each digit of n. False for a length at which a table of weights would not pay, or not fit.
 */
bool zeckendorf_drift_of_text(struct work *work, struct span digits, __int128_t *drift);
