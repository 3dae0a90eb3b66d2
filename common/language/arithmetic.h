/*
 * Each operator on signed 64-bit integers, as Python defines it. None wraps: where there is no
 * result, it sets a bit of `faults`. The functions are inline, so that loops can be made of them.
 */
#pragma once

#include <math.h>

#include "base/work.h"
#include "language/operators.h"

/* Defines the function of an operator that cannot fail. */
#define TOTAL(function, result)                                                                    \
    static inline int64_t function(int64_t a, int64_t b UNUSED, unsigned *faults UNUSED)           \
    {                                                                                              \
        return result;                                                                             \
    }

static inline uint64_t magnitude(int64_t a)
{
    return a < 0 ? -(uint64_t)a : (uint64_t)a;
}

/* NOLINTBEGIN(readability-non-const-parameter): all operators have one signature */
TOTAL(less, a < b)
TOTAL(at_most, a <= b)
TOTAL(greater, a > b)
TOTAL(at_least, a >= b)
TOTAL(equal, a == b)
TOTAL(unequal, a != b)
TOTAL(bits_and, (a & b))
TOTAL(bits_or, a | b)
TOTAL(bits_xor, a ^ b)
TOTAL(both, (a != 0) & (b != 0))
TOTAL(either, (a | b) != 0)
TOTAL(least, a < b ? a : b)
TOTAL(greatest, a > b ? a : b)
TOTAL(popcount, __builtin_popcountll(magnitude(a)))
TOTAL(bit_length, a ? 64 - __builtin_clzll(magnitude(a)) : 0)
/* NOLINTEND(readability-non-const-parameter) */

static inline int64_t fail(unsigned *faults, enum rule_fault fault)
{
    *faults |= fault;
    return 0;
}

static inline int64_t add(int64_t a, int64_t b, unsigned *faults)
{
    int64_t sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? fail(faults, FAULT_OVERFLOW) : sum;
}

static inline int64_t subtract(int64_t a, int64_t b, unsigned *faults)
{
    int64_t difference = 0;
    return __builtin_sub_overflow(a, b, &difference) ? fail(faults, FAULT_OVERFLOW) : difference;
}

static inline int64_t multiply(int64_t a, int64_t b, unsigned *faults)
{
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? fail(faults, FAULT_OVERFLOW) : product;
}

/* The usual case, for which a processor divides much faster. */
static inline bool is_short_division(int64_t a, int64_t b)
{
    return (uint64_t)(a | b) <= UINT32_MAX && b != 0;
}

static inline int64_t divide(int64_t a, int64_t b, unsigned *faults)
{
    if (is_short_division(a, b))
        return (uint32_t)a / (uint32_t)b;
    if (b == 0 || b == -1)
        return b ? subtract(0, a, faults) : fail(faults, FAULT_ZERO_DIVISOR);
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static inline int64_t modulo(int64_t a, int64_t b, unsigned *faults)
{
    if (is_short_division(a, b))
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): it loses track of b in the cast */
        return (uint32_t)a % (uint32_t)b;
    if (b == 0 || b == -1)
        return b ? 0 : fail(faults, FAULT_ZERO_DIVISOR);
    return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
}

static inline int64_t power(int64_t a, int64_t b, unsigned *faults)
{
    if (b < 0)
        return fail(faults, FAULT_NEGATIVE);
    if (a == 2 && b < 63) /* as in a set of bits */
        return INT64_C(1) << b;
    int64_t result = b % 2 ? a : 1;
    while ((b /= 2) > 0) {
        a = multiply(a, a, faults);
        if (b % 2)
            result = multiply(result, a, faults);
    }
    return result;
}

static inline int64_t shift_right(int64_t a, int64_t b, unsigned *faults)
{
    return b < 0 ? fail(faults, FAULT_NEGATIVE) : a >> (b < 63 ? b : 63);
}

static inline int64_t shift_left(int64_t a, int64_t b, unsigned *faults)
{
    if (b < 0)
        return fail(faults, FAULT_NEGATIVE);
    const int64_t shifted = b < 64 ? (int64_t)((uint64_t)a << b) : 0;
    return shift_right(shifted, b, faults) == a ? shifted : fail(faults, FAULT_OVERFLOW);
}

static inline int64_t absolute(int64_t a, int64_t b UNUSED, unsigned *faults)
{
    return a < 0 ? subtract(0, a, faults) : a;
}

/* Stein's method, which needs no division; but one saves many rounds if the sizes differ much. */
static inline int64_t gcd(int64_t a, int64_t b, unsigned *faults)
{
    uint64_t x = magnitude(a);
    uint64_t y = magnitude(b);
    if (x == 0 || y == 0 || x == y)
        return absolute(x ? a : b, 0, faults);
    if (x >> 6 > y && (x %= y) == 0)
        return (int64_t)y;
    const int twos = __builtin_ctzll(x | y);
    x >>= __builtin_ctzll(x);
    y >>= __builtin_ctzll(y);
    while (x != y) {
        const int64_t difference = (int64_t)(x - y);
        y = x < y ? x : y;
        x = magnitude(difference) >> __builtin_ctzll((uint64_t)difference);
    }
    return (int64_t)(x << twos);
}

/* A double's root is within one of the truth. */
static inline int64_t isqrt(int64_t a, int64_t b UNUSED, unsigned *faults)
{
    if (a < 0)
        return fail(faults, FAULT_NEGATIVE);
    uint64_t root = (uint64_t)sqrt((double)a) + 1;
    while (root * root > (uint64_t)a)
        root--;
    return (int64_t)root;
}

typedef int64_t operator_function(int64_t a, int64_t b, unsigned *faults);
