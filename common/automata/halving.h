/* Zeckendorf's and Pell's numerals of huge numbers, in time that is nearly linear in their length.
 */
#pragma once

#include "automata/numeration.h"

/* Embed it first in a struct of your own. */
struct index_sink {
    /* Returns false when no more terms are wanted. */
    bool (*accept)(struct index_sink *self, size_t index);
};

/*
 * Hands over `offset` plus the place of each term of n, from the smallest, and twice for a digit 2.
 * What is not wanted is not worked out.
 */
void halving_expand(struct work *work, struct numeration numeration, struct number n, size_t offset,
                    struct index_sink *sink);

/* The value of some digits, of which the least significant is first. */
struct number halving_read(struct work *work, struct numeration numeration, const uint8_t *digits,
                           size_t length);

/* 2^point / r to within 2, as a new variable, where r is the ratio that the weights tend to. */
mpz_ptr halving_inverse_ratio(struct work *work, struct numeration numeration, size_t point);
