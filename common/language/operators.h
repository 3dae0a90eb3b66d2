/* The operators on numbers. Each has Python's meaning. */
#pragma once

/* Why an operator has no result in 64 bits. They are bits, so a loop can collect them. */
enum rule_fault {
    FAULT_OVERFLOW = 1,
    FAULT_ZERO_DIVISOR = 2,
    FAULT_NEGATIVE = 4,
};

/* X(constant, function, steps a lane). One that has a single operand ignores the second. */
/* clang-format off */
#define RULE_OPERATORS(X) \
    X(OP_LESS,        less,         1) \
    X(OP_AT_MOST,     at_most,      1) \
    X(OP_GREATER,     greater,      1) \
    X(OP_AT_LEAST,    at_least,     1) \
    X(OP_EQUAL,       equal,        1) \
    X(OP_UNEQUAL,     unequal,      1) \
    X(OP_BOTH,        both,         1) \
    X(OP_EITHER,      either,       1) \
    X(OP_ADD,         add,          1) \
    X(OP_SUBTRACT,    subtract,     1) \
    X(OP_MULTIPLY,    multiply,     1) \
    X(OP_DIVIDE,      divide,       4) \
    X(OP_MODULO,      modulo,       4) \
    X(OP_POWER,       power,        8) \
    X(OP_SHIFT_LEFT,  shift_left,   1) \
    X(OP_SHIFT_RIGHT, shift_right,  1) \
    X(OP_AND,         bits_and,     1) \
    X(OP_OR,          bits_or,      1) \
    X(OP_XOR,         bits_xor,     1) \
    X(OP_MIN,         least,        1) \
    X(OP_MAX,         greatest,     1) \
    X(OP_GCD,         gcd,         32) \
    X(OP_ABS,         absolute,     1) \
    X(OP_ISQRT,       isqrt,        6) \
    X(OP_POPCOUNT,    popcount,     3) \
    X(OP_BIT_LENGTH,  bit_length,   2)
/* clang-format on */

#define RULE_OPERATOR_CONSTANT(constant, function, steps) constant,

enum rule_op {
    RULE_OPERATORS(RULE_OPERATOR_CONSTANT) OP_COUNT,
};
