/* The operators on numbers. Each has Python's meaning. */
#pragma once

/* Why an operator has no result in 64 bits. They are bits, so a loop can collect them. */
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
