/* The Fibonacci numbers, with F(1) = F(2) = 1. As a term of a sum, 1 is always F(2). */
#pragma once

#include "number/number.h"

enum {
    FIBONACCI_WORDS = 94, /* F(93) is the last below 2^64 */
};

extern const uint64_t fibonacci_words[FIBONACCI_WORDS];

/* The largest k with F(k) <= n. */
static inline size_t fibonacci_word_index(uint64_t n)
{
    assert(n > 0);
    /* The last index below 2^bits is under 1.4405 bits + 1.68, and at most two share a length. */
    const size_t bits = (size_t)(64 - __builtin_clzll(n));
    const size_t k = (bits * 1475 + 1720) / 1024;
    return k - (fibonacci_words[k] > n) - (fibonacci_words[k - 1] > n);
}

struct number fibonacci_number(struct work *work, size_t index);

/* A bound on the length of F(index) in binary. */
size_t fibonacci_bits(size_t index);

/* The k, not whole, with F(k) = n > 0 on the curve phi^k / sqrt(5). It converts nothing. */
double fibonacci_level(struct number n);

/* A level worked out in doubles is nearer than this to the truth, for any n >= 2^64 in memory. */
#define FIBONACCI_LEVEL_MARGIN 0x1p-10

/* value = F(index), and next = F(index + 1). From a place nearby, another takes a few additions. */
struct fibonacci_place {
    size_t index;
    struct number value;
    struct number next;
};

static inline struct fibonacci_place fibonacci_origin(void)
{
    return (struct fibonacci_place){0, number_of(0), number_of(1)};
}

struct fibonacci_place fibonacci_seek(struct work *work, struct fibonacci_place from, size_t index);

/* The place with value <= n < next, for n > 0. */
struct fibonacci_place fibonacci_locate(struct work *work, struct fibonacci_place from,
                                        struct number n);

/* For n > 0. Decimal text is converted only if it has the first digits and the residue of one. */
bool fibonacci_is_number(struct work *work, struct number n);
