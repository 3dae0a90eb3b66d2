/*
 * The parts of which formulas are built. Features and unary operations are text in the rule
 * language, and the plain evaluator computes them, so they mean just what a claim will mean.
 */
#pragma once

#include "formula/examples.h"
#include "language/arithmetic.h"
#include "language/evaluator.h"

enum {
    MOST_ROWS = 768,        /* the examples that a formula is fitted to */
    UNBOUNDED = -(1 << 30), /* as the lower bound of a term */
    NO_RESULT = INT32_MIN,  /* in place of a number that is too large */
};

/* The precedence of a text's outermost operator, from the lowest. */
enum binding {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_TEST,
    BINDS_BITS,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_ATOM,
};

/* A cost is about the number of characters, with more for what is hard to read. */
struct snippet {
    const char *text; /* NULL for none */
    enum binding binding;
    int cost;
};

enum trait {
    TRAIT_TRUTH = 1,       /* it gives 0 or 1, and is kept out of arithmetic */
    TRAIT_MONOTONE = 2,    /* a larger operand never gives less */
    TRAIT_INJECTIVE = 4,   /* a test of it is just a test of its operand */
    TRAIT_SYMMETRIC = 8,   /* its operands may change places */
    TRAIT_VARIADIC = 16,   /* f(f(a, b), c) is written f(a, b, c) */
    TRAIT_DIFFERENCE = 32, /* a test of it is written as a comparison of its operands */
    TRAIT_KEEPS_SIGN = 64, /* positive operands give a positive result */
    TRAIT_SCALE = 128,     /* a multiple, which is not multiplied again or reduced by a modulus */
};

/* In its text, `@` stands for the first operand and `$` for the second. */
struct operation {
    struct snippet snippet;
    enum binding operands[2]; /* how tightly each must bind, to go without brackets */
    unsigned vocabulary;
    unsigned traits;
    /*
     * The least that the last operand may be; unless this is UNBOUNDED, no operand may be negative.
     */
    int32_t needs;
    operator_function *function; /* NULL for a unary operation */
    int32_t modulus;             /* m, if it is `@%m` */

    /* Private. */
    const struct expression *expression;
    struct cached_result *cache;
};

/* A number or a truth that is read straight from a start, such as `n` or `xor(h[::2])`. */
struct feature {
    struct snippet snippet;
    int32_t least;        /* it is never below this */
    const char *negation; /* the text of its opposite, if it is a truth; NULL for a number */
    unsigned numbers;     /* the field's bit, if it is just a plain number */
    bool is_mined;        /* it is known to be of use, so it comes first whatever it costs */

    /* Private. */
    const struct expression *expression;
    int32_t *results;
};

struct grammar {
    struct work *work;
    const struct formula_problem *problem;
    struct solved_start rows[MOST_ROWS]; /* the sample, which only grows */
    size_t row_count;
    struct operation *operations;
    size_t operation_count;
    struct feature *features;
    size_t feature_count;

    /* Private. */
    size_t operation_capacity;
    size_t feature_capacity;
    struct evaluator evaluator;
    const char *item_name; /* names for loops, which no field has */
    const char *index_name;
    const char *second_index_name;
};

struct grammar *grammar_new(struct work *work, const struct formula_problem *problem);

/* Adds the operations `%` and `//` by this number, unless the grammar has them. */
void grammar_add_modulus(struct grammar *grammar, int32_t modulus);

/* Adds the features of the fields. They use only the operations that the grammar has by now. */
void grammar_add_fields(struct grammar *grammar);

void grammar_add_feature(struct grammar *grammar, struct feature feature);

const struct expression *grammar_read(struct grammar *grammar, const char *text);

static inline int32_t narrowed(int64_t result)
{
    return magnitude(result) > EXAMPLE_MOST_NUMBER ? NO_RESULT : (int32_t)result;
}

/* These three give NO_RESULT for a result past EXAMPLE_MOST_NUMBER. */
int32_t grammar_evaluate(struct grammar *grammar, const struct expression *expression,
                         const struct value *start);
int32_t feature_result(struct grammar *grammar, struct feature *feature, size_t row);
void operation_apply(struct grammar *grammar, struct operation *unary, const int32_t *operands,
                     int32_t *results, size_t count);

/* The pattern, with the text in place of each `symbol`. */
const char *substitute(struct work *work, const char *pattern, char symbol, const char *text);

/* The snippet's text, in brackets unless it binds at least so tightly. */
const char *snippet_within(struct work *work, struct snippet snippet, enum binding binding);
