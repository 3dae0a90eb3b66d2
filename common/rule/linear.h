/*
 * The linear form of a rule: its moves as formulas of first-order arithmetic with addition.
 *
 * Every variable is a natural number. The first ones are the state's fields, and the others are
 * loop counters, quotients and the like. `min`, `abs` and choices are split into cases, so that a
 * rule becomes a list of *pieces*. Take `n -> n-k for k in 1..n/2`. Its one piece has a counter t,
 * the result n - t - 1, and the guard
 *
 *     exists q: (2q <= n < 2q + 2 and t + 1 <= q), and n - t - 1 >= 0
 *
 * Each solution of a piece's guard, in its free variables, is one move. The form says exactly what
 * the plain evaluator does, provided that its `hazard` has no solution. Proofs trust it.
 *
 * Everything here lies in the request's memory, and guards may share nodes.
 */
#pragma once

#include "automata/arithmetic.h"
#include "language/tree.h"

struct linear_term {
    size_t variable;
    int64_t coefficient; /* not 0, and below 2^31 in size */
};

struct linear_sum {
    const struct linear_term *terms; /* by rising variable */
    size_t count;
    struct value constant; /* of any size and sign */
};

static inline bool linear_sum_is_variable(const struct linear_sum *sum)
{
    return sum->count == 1 && sum->terms[0].coefficient == 1 && sum->constant.word == 0;
}

bool linear_sums_use(const struct linear_sum *sums, size_t count, size_t variable);

enum guard_kind {
    GUARD_FALSE, /* these two are never inside another guard */
    GUARD_TRUE,
    GUARD_AT_MOST, /* sum <= 0. It has a term, and its coefficients have no common factor */
    GUARD_EQUAL,   /* sum == 0, likewise */
    GUARD_AND,     /* left, right */
    GUARD_OR,
    GUARD_NOT,    /* left */
    GUARD_EXISTS, /* there is an x for which left holds; x need not occur in it */
    GUARD_DIGITS, /* a test of digits, in the numeration of the form's `base` */
};

struct guard {
    enum guard_kind kind;
    struct linear_sum sum;
    const struct guard *left;
    const struct guard *right;
    size_t x;
    struct digit_test digits;
};

enum {
    LINEAR_ANY_BASE = 0,
    LINEAR_ZECKENDORF = 1,
};

/* What comes with the translation of a rule or a formula. */
struct linear_context {
    /* NULL; or why there is no linear form, such as "`gcd` is beyond the prover". */
    const char *refusal;
    size_t variable_count; /* the numbers from here on are free for the reader's use */
    unsigned base;         /* the only numeration that will do: one of the two above, or from 2 */
    /*
     * Holds of the states at which the evaluator may fault or loop without end. Its free variables
     * are fields. It is nearly always GUARD_FALSE; else the reader must show that it never holds.
     */
    const struct guard *hazard;
};

struct linear_piece {
    /* It includes that no result is negative. */
    const struct guard *guard;
    /* The states that the move leaves, one after another: part_count * width sums. */
    const struct linear_sum *results;
    size_t part_count;
    /*
     * A state's moves, of all pieces together, are in the dictionary order of their keys. A key is
     * a constant, or just a variable. The state and the keys fix all the guard's free variables.
     */
    const struct linear_sum *keys;
    size_t key_count;
};

struct linear_rule {
    struct linear_context context;
    size_t width;
    const struct linear_piece *pieces; /* a guard may have no solution */
    size_t piece_count;
};

struct linear_rule linear_rule_of(struct work *work, const struct rule_tree *rule);

/* A guard whose free variables are fields, and for linear_equation_of() the variable `width`. */
struct linear_test {
    struct linear_context context;
    const struct guard *guard;
};

/* That the field has its default. */
struct linear_test linear_default_of(struct work *work, const struct rule_tree *rule, size_t field);

/* That a formula in `width` fields, which are all numbers, is not 0. */
struct linear_test linear_truth_of(struct work *work, const struct formula *formula, size_t width);

enum linear_side {
    SIDE_CONSTANT,  /* `number` */
    SIDE_VARIABLE,  /* the variable `width` */
    SIDE_LOGARITHM, /* the logarithm of that variable, which is a power of `number`, to that base */
};

/* That such a formula equals the other side. */
struct linear_test linear_equation_of(struct work *work, const struct formula *formula,
                                      size_t width, enum linear_side side, unsigned number);
