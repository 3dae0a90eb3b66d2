/* The automata of arithmetic, from which all others are composed. Each has the outputs 0 and 1. */
#pragma once

#include "automata/automaton.h"

/* Its variables are in any order, and one may occur twice. A zeroed sum is 0. */
struct track_sum {
    size_t count;
    uint32_t variables[MOST_TRACKS];
    int64_t coefficients[MOST_TRACKS];
    struct value constant; /* of any size and sign */
};

void track_sum_add(struct work *work, struct track_sum *sum, size_t variable, int64_t coefficient);

/* That the sum is 0; and that it is at most 0. */
const struct automaton *automaton_zero(struct automata *automata, const struct track_sum *sum);
const struct automaton *automaton_at_most_zero(struct automata *automata,
                                               const struct track_sum *sum);

/* That x is n, without its sign. */
const struct automaton *automaton_number(struct automata *automata, size_t x, struct value n);

/* That x == y; that x <= y; and that x < y. */
const struct automaton *automaton_equal(struct automata *automata, size_t x, size_t y);
const struct automaton *automaton_at_most(struct automata *automata, size_t x, size_t y);
const struct automaton *automaton_less(struct automata *automata, size_t x, size_t y);

/* That x is a weight whose place is a multiple of `stride`. In a base, that is a power of it. */
const struct automaton *automaton_weight(struct automata *automata, size_t x, unsigned stride);

/* The rest need a numeration whose digits are 0 and 1. */

/* That each digit of z is bit (x's + 2 * y's) of the table, whose bit 0 is 0. */
const struct automaton *automaton_bitwise(struct automata *automata, unsigned table, size_t x,
                                          size_t y, size_t z);

/* That x has at most `most` digits 1; and that their number is `residue`, modulo `modulus`. */
const struct automaton *automaton_few_ones(struct automata *automata, size_t x, unsigned most);
const struct automaton *automaton_ones_modulo(struct automata *automata, size_t x, unsigned residue,
                                              unsigned modulus);

/* That y is x with all but its lowest digit 1 cleared; or all but its highest. */
const struct automaton *automaton_lowest_term(struct automata *automata, size_t x, size_t y);
const struct automaton *automaton_highest_term(struct automata *automata, size_t x, size_t y);
