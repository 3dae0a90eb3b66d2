/* A rule's arithmetic, on signed 64-bit integers that never wrap, a column of them at a time. */
#pragma once

#include "tables/sieve.h"

/* One number for each lane of a block: `items`, or without those an arithmetic progression. */
struct rule_column {
    const int64_t *items;
    int64_t first;
    int64_t step;
};

static inline int64_t rule_column_at(struct rule_column column, uint64_t lane)
{
    if (column.items)
        return column.items[lane];
    return (int64_t)((uint64_t)column.first + lane * (uint64_t)column.step);
}

static inline struct rule_column rule_column_from(struct rule_column column, uint64_t lane)
{
    if (column.items)
        column.items += lane;
    else
        column.first = rule_column_at(column, lane);
    return column;
}

static inline bool rule_column_is_uniform(struct rule_column column)
{
    return !column.items && column.step == 0;
}

/* Why a lane has no result. They are bits, so that a block can collect them without a branch. */
enum rule_fault {
    FAULT_OVERFLOW = 1,
    FAULT_ZERO_DIVISOR = 2,
    FAULT_NEGATIVE = 4,
};

/* What an operator makes of progressions. */
enum rule_trend {
    TREND_NONE,
    TREND_SUM,     /* a progression */
    TREND_PRODUCT, /* a progression, if one side is uniform */
    TREND_ORDER,   /* a truth that changes at most once */
};

/* X(constant, function, trend, steps a lane). One that has a single operand ignores the second. */
/* clang-format off */
#define RULE_OPERATORS(X) \
    X(OP_LESS,        less,        TREND_ORDER,   1) \
    X(OP_AT_MOST,     at_most,     TREND_ORDER,   1) \
    X(OP_GREATER,     greater,     TREND_ORDER,   1) \
    X(OP_AT_LEAST,    at_least,    TREND_ORDER,   1) \
    X(OP_EQUAL,       equal,       TREND_NONE,    1) \
    X(OP_UNEQUAL,     unequal,     TREND_NONE,    1) \
    X(OP_BOTH,        both,        TREND_NONE,    1) \
    X(OP_EITHER,      either,      TREND_NONE,    1) \
    X(OP_ADD,         add,         TREND_SUM,     1) \
    X(OP_SUBTRACT,    subtract,    TREND_SUM,     1) \
    X(OP_MULTIPLY,    multiply,    TREND_PRODUCT, 1) \
    X(OP_DIVIDE,      divide,      TREND_NONE,    4) \
    X(OP_MODULO,      modulo,      TREND_NONE,    4) \
    X(OP_POWER,       power,       TREND_NONE,    8) \
    X(OP_SHIFT_LEFT,  shift_left,  TREND_NONE,    1) \
    X(OP_SHIFT_RIGHT, shift_right, TREND_NONE,    1) \
    X(OP_AND,         bits_and,    TREND_NONE,    1) \
    X(OP_OR,          bits_or,     TREND_NONE,    1) \
    X(OP_XOR,         bits_xor,    TREND_NONE,    1) \
    X(OP_MIN,         least,       TREND_NONE,    1) \
    X(OP_MAX,         greatest,    TREND_NONE,    1) \
    X(OP_GCD,         gcd,         TREND_NONE,   24) \
    X(OP_ABS,         absolute,    TREND_NONE,    1) \
    X(OP_ISQRT,       isqrt,       TREND_NONE,    6) \
    X(OP_POPCOUNT,    popcount,    TREND_NONE,    3) \
    X(OP_BIT_LENGTH,  bit_length,  TREND_NONE,    2)
/* clang-format on */

#define RULE_OPERATOR_CONSTANT(constant, function, trend, steps) constant,

enum rule_op {
    RULE_OPERATORS(RULE_OPERATOR_CONSTANT) OP_COUNT,
};

struct rule_operator {
    int64_t (*one)(int64_t a, int64_t b, unsigned *faults);
    /* Returns the faults. `out` may be the items of an operand. */
    unsigned (*block)(int64_t *out, struct rule_column a, struct rule_column b, size_t lanes);
    enum rule_trend trend;
    unsigned steps;
};

extern const struct rule_operator rule_operators[OP_COUNT];

/* The operator's `block`, or a quicker way to the same result. */
unsigned rule_operate(enum rule_op op, int64_t *out, struct rule_column a, struct rule_column b,
                      size_t lanes);

/* In factors.c. The sieve starts zeroed, and grows as it is needed. */

bool rule_is_prime(struct work *work, struct sieve *sieve, int64_t n);

enum {
    RULE_MOST_FACTORS = 63,
};

/* Stores the prime factors of n >= 1, rising and with their repeats, and says how many. */
size_t rule_factorise(struct work *work, struct sieve *sieve, int64_t n, int64_t *primes);

size_t rule_count_divisors(const int64_t *primes, size_t count);

/* Stores the divisors of their product, rising. `divisors` has room for twice as many. */
void rule_list_divisors(const int64_t *primes, size_t count, int64_t *divisors);
