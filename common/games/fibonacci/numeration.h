/*
 * The numeration of a factor K >= 1: a way to write each number as a sum of special *terms*.
 *
 * The first term is 1. The term after t is t + s, where s is the least term with K s >= t. A number
 * is written greedily, by taking the largest term that fits again and again. That gives the only
 * sum in which each term is more than K times the next smaller one.
 *
 * K = 1 gives binary, and K = 2 gives Zeckendorf's numeration. Both work at any size. From K = 5/2
 * up, the terms are generated one after another, and a number that is too far away is refused at
 * once with `limit`.
 */
#pragma once

#include "number/number.h"
#include "tables/table.h"

struct factor {
    struct number numerator;
    struct number denominator;
};

/* K n, rounded down. */
struct number factor_times(struct work *work, const struct factor *factor, struct number n);

enum numeration_method {
    TERMS_BINARY,    /* 1 <= K < 2 */
    TERMS_FIBONACCI, /* 2 <= K < 5/2 */
    TERMS_WALKED,
};

/* A numeration lasts for one request, and remembers the terms that it has generated. */
struct factor_numeration {
    struct factor factor;
    enum numeration_method method;
    struct term_runs *runs;
    struct term_window *window;
};

void numeration_init(struct work *work, struct factor_numeration *numeration,
                     const struct factor *factor);

static inline bool numeration_is_zeckendorf(const struct factor_numeration *numeration)
{
    return numeration->method == TERMS_FIBONACCI;
}

/* term <= n < next */
struct term_place {
    struct number term;
    struct number next;
    struct number rank; /* how many terms are at most n */
};

/* The functions from here on need n > 0. */

struct term_place numeration_locate(struct work *work, struct factor_numeration *numeration,
                                    struct number n);

bool numeration_is_term(struct work *work, struct factor_numeration *numeration, struct number n);

/* The smallest term of n's sum. */
struct number numeration_smallest(struct work *work, struct factor_numeration *numeration,
                                  struct number n);

/* Embed it first in a struct of your own. */
struct tail_sink {
    /* Returns false when no more are wanted. The tail may be released once this returns. */
    bool (*accept)(struct tail_sink *self, struct number tail);
    struct number most; /* no larger tail is wanted */
};

/*
 * A tail of n is the sum of its smallest few terms. It is *clear* if K times the tail is less than
 * the next term, or there is no next term. Hands over the clear tails, smallest first, and lazily.
 */
void numeration_clear_tails(struct work *work, struct factor_numeration *numeration,
                            struct number n, struct tail_sink *sink);

/* In term_walk.c: numeration_locate() for any K >= 2, by whichever of the next two is cheaper. */
struct term_place term_walk_locate(struct work *work, struct factor_numeration *numeration,
                                   struct number n);

/* By runs of evenly spaced terms, which is best while n / K is small. */
struct term_place term_runs_locate(struct work *work, struct factor_numeration *numeration,
                                   struct number n);

/* Term by term in either direction, holding only the last few, which is best for a huge n. */
struct term_place term_window_locate(struct work *work, struct factor_numeration *numeration,
                                     struct number n);

/* In values.c: the largest heap that the table of Grundy values may reach. */
size_t fibonacci_values_reach(struct work *work, const struct factor *factor);

/* The table for this factor, which the request holds from here on. */
struct table *fibonacci_values_open(struct work *work, const struct factor *factor);

/* The value of a heap in the view, whose length counts heaps, with this limit on the next take. */
uint32_t fibonacci_value(struct table_view view, size_t heap, uint64_t limit);
