/* The values of the rule language: integers of any size, and sequences of values. */
#pragma once

#include "base/arena.h"
#include "language/operators.h"
#include "number/number.h"

/*
 * A value is immutable, and is passed by value. A tuple and a list are both sequences, and a string
 * is the sequence of its letters' ASCII codes: only the type of an expression tells them apart.
 */
struct value {
    int64_t word;              /* an integer that fits; the sign of a big one; or a length */
    mpz_srcptr big;            /* an integer outside 64 bits, and else NULL */
    const struct value *items; /* of a sequence, even an empty one; NULL for an integer */
};

static inline struct value value_of_word(int64_t word)
{
    return (struct value){.word = word};
}

static inline struct value value_of_items(const struct value *items, size_t length)
{
    return (struct value){.word = (int64_t)length, .items = items};
}

static inline size_t value_length(struct value sequence)
{
    return (size_t)sequence.word;
}

/* These copy a big integer into the arena. */
struct value value_of_integer(struct arena *arena, mpz_srcptr integer);
struct value value_of_number(struct arena *arena, struct number n);

/* The integer for GMP to read, valid while the value and the view are. */
mpz_srcptr value_integer(struct value integer, struct number_view *view);

/* An integer that is not negative, as a number of the request. */
struct number value_number(struct work *work, struct value integer);

/* Negative, zero or positive. Sequences are in dictionary order, as in Python. */
int value_compare(struct work *work, struct value a, struct value b);

/* For a message, so a long one is cut short. The sequence is a string, or a list of integers. */
const char *value_brief(struct work *work, struct value integer);
const char *value_brief_sequence(struct work *work, struct value sequence, bool is_string);

/*
 * In integers.c: applies an operator to two integers. Returns 0, or a `rule_fault`. Here
 * FAULT_OVERFLOW means that the result is far longer than limits.digits.
 */
unsigned value_operate(struct arena *arena, enum rule_op op, struct value a, struct value b,
                       struct value *result);
