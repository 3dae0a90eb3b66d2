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

/* That x is n. */
const struct automaton *automaton_number(struct automata *automata, size_t x, struct number n);

/* That x == y; that x <= y; and that x < y. */
const struct automaton *automaton_equal(struct automata *automata, size_t x, size_t y);
const struct automaton *automaton_at_most(struct automata *automata, size_t x, size_t y);
const struct automaton *automaton_less(struct automata *automata, size_t x, size_t y);

/* Tests of the digits of the variables x, y and z. All but the first need the digits 0 and 1. */
enum digit_test_kind {
    DIGITS_WEIGHT,       /* x is a weight whose place is a multiple of `number` */
    DIGITS_BITWISE,      /* each digit of z is bit (x's + 2 * y's) of `number`, whose bit 0 is 0 */
    DIGITS_FEW_ONES,     /* x has at most `number` digits 1 */
    DIGITS_ONES_MODULO,  /* the digits 1 of x come to `number`, modulo `modulus` */
    DIGITS_LOWEST_TERM,  /* y is x with all but its lowest digit 1 cleared; both may be 0 */
    DIGITS_HIGHEST_TERM, /* the same for its highest */
};

struct digit_test {
    enum digit_test_kind kind;
    size_t x;
    size_t y;
    size_t z;
    unsigned number;
    unsigned modulus;
};

const struct automaton *automaton_of_digits(struct automata *automata, struct digit_test test);
