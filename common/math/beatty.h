/*
 * The Beatty pairs of Wythoff's game with gap A. Pair n is (floor(n x), floor(n x) + A n), where
 * x = (2 - A + sqrt(A^2 + 4)) / 2. Pair 0 is (0, 0), and each positive integer is in exactly one
 * pair.
 */
#pragma once

#include "number/number.h"

struct pair {
    struct number lower;
    struct number upper;
};

struct pair beatty_pair(struct work *work, struct number gap, struct number index);

/* Whether two numbers, in order, are a pair. It needs no square root. */
bool beatty_is_pair(struct work *work, struct number gap, struct pair pair);

/* How many pairs, pair 0 included, have an upper member less than `bound`. */
struct number beatty_count_uppers(struct work *work, struct number gap, struct number bound);

/* The same for lower members. */
struct number beatty_count_lowers(struct work *work, struct number gap, struct number bound);

/* The other member of n's pair. */
struct number beatty_partner(struct work *work, struct number gap, struct number n);

/* floor(n / phi), for the golden ratio phi. */
struct number beatty_golden_quotient(struct work *work, struct number n);
