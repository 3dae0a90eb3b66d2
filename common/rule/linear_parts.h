/* What the files that make the linear form share. The translation is a symbolic evaluation. */
#pragma once

#include "language/evaluator.h"
#include "rule/linear.h"

/* A function of a variable that is not linear, but can be compared with a constant. */
enum measure {
    MEASURE_NONE,
    MEASURE_LOGARITHM,  /* to the base `radix`, of which the variable is a power */
    MEASURE_ONES,       /* the number of its digits 1 */
    MEASURE_ZECKENDORF, /* the list of its Zeckendorf terms */
};

/* A value in terms of the variables. Any constant, even a sequence, is just `sum.constant`. */
struct symbol {
    struct linear_sum sum;
    enum measure measure; /* it is added to the sum, which then has no terms */
    size_t measured;
    unsigned radix;
    struct symbol *items; /* of a sequence that is not constant */
    size_t length;
};

/*
 * One case of an expression. The guards of the cases fix the new variables that they use, and in
 * every state exactly one case has a solution.
 */
struct branch {
    const struct guard *guard;
    struct symbol symbol;
    size_t variable_end; /* it uses none from here on */
    const struct linear_sum *keys;
    size_t key_count;
};

struct branches {
    struct branch *at;
    size_t count;
    size_t capacity;
};

struct translation {
    struct work *work;
    struct evaluator evaluator; /* for constants */
    struct linear_context context;
    size_t width;
    struct symbol *slots;     /* the tree's variables */
    size_t next_variable;     /* numbers are used again once a quantifier has bound them */
    const struct guard *path; /* holds wherever the evaluator comes to the present node */
    unsigned wanted_radix;    /* of the power that caused the refusal, if one did */
    size_t size;              /* of all that was made */
};

/* linear_guards.c */

extern const struct guard guard_true, guard_false;
extern const char linear_list_refusal[];

/* Keeps the first reason. The translation then runs out, and its results mean nothing. */
void linear_refuse(struct translation *t, const char *reason);
bool linear_is_refused(struct translation *t);
/* Requires the numeration of which `radix` is a power, and returns the exponent. */
unsigned linear_need_base(struct translation *t, unsigned radix);
size_t linear_new_variable(struct translation *t);
/* Notes that the evaluator faults where the guard holds. */
void linear_add_hazard(struct translation *t, const struct guard *guard);

struct value linear_constant(struct translation *t, enum rule_op op, struct value a,
                             struct value b);
struct linear_sum sum_of_word(int64_t word);
struct linear_sum sum_of_variable(struct translation *t, size_t variable);
/* a + factor * b. */
struct linear_sum sum_add(struct translation *t, struct linear_sum a, struct value factor,
                          struct linear_sum b);
struct linear_sum sum_subtract(struct translation *t, struct linear_sum a, struct linear_sum b);

const struct guard *guard_digits(struct translation *t, struct digit_test test);
/* That x is a power of radix^stride. It requires that numeration. */
const struct guard *guard_power(struct translation *t, size_t x, unsigned radix, unsigned stride);
const struct guard *guard_at_most(struct translation *t, struct linear_sum a, struct linear_sum b);
const struct guard *guard_equal(struct translation *t, struct linear_sum a, struct linear_sum b);
const struct guard *guard_and(struct translation *t, const struct guard *a, const struct guard *b);
const struct guard *guard_or(struct translation *t, const struct guard *a, const struct guard *b);
const struct guard *guard_not(struct translation *t, const struct guard *a);
/* Binds the variables from `first` up to, but not including, `end`. */
const struct guard *guard_exists(struct translation *t, size_t first, size_t end,
                                 const struct guard *body);

/* linear_operators.c */

static inline bool symbol_is_constant(struct symbol a)
{
    return !a.items && a.sum.count == 0 && a.measure == MEASURE_NONE;
}

static inline size_t symbol_length(struct symbol sequence)
{
    return sequence.items ? sequence.length : value_length(sequence.sum.constant);
}

static inline struct symbol symbol_item(struct symbol sequence, size_t i)
{
    return sequence.items ? sequence.items[i]
                          : (struct symbol){.sum.constant = sequence.sum.constant.items[i]};
}

static inline struct symbol symbol_of_word(int64_t word)
{
    return (struct symbol){.sum = sum_of_word(word)};
}

/* It drops a branch whose guard is false. */
void branches_add(struct translation *t, struct branches *out, const struct guard *guard,
                  struct symbol symbol);
/* The branches of a truth as a number. */
void branches_add_truth(struct translation *t, struct branches *out, const struct guard *guard,
                        const struct guard *truth);
/* It refuses a symbol with a measure. */
struct linear_sum symbol_sum(struct translation *t, struct symbol a);
/* A variable that equals the sum, under what it adds to the guard. */
size_t linear_variable_for(struct translation *t, struct linear_sum sum,
                           const struct guard **guard);
/* For an `op` from OP_LESS to OP_UNEQUAL. */
const struct guard *symbol_compare(struct translation *t, enum rule_op op, struct symbol a,
                                   struct symbol b);
/* Adds the branches of `a op b` under the guard. False if the operator is not linear there. */
bool linear_operate(struct translation *t, struct branches *out, const struct guard *guard,
                    enum rule_op op, struct symbol a, struct symbol b);

/* linear_expressions.c */

struct branches linear_cases(struct translation *t, const struct expression *e);
/* These two leave no new variable free. */
const struct guard *linear_truth(struct translation *t, const struct expression *e);
const struct guard *linear_compare(struct translation *t, enum rule_op op, struct symbol a,
                                   const struct expression *b);

/* linear.c */

/* The cases of `item` each time that the clauses pass, with their keys. */
struct branches linear_rounds(struct translation *t, const struct clause *clauses,
                              const struct expression *item, bool unrolls_all);
