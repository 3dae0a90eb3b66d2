/* The Grundy values of subtraction games, and the tally behind them. */
#pragma once

#include "tables/sequence.h"
#include "tables/sieve.h"

struct take_range {
    uint32_t first;
    uint32_t last;
};

/* For a finite set: ranges that rise, do not touch and last as long as the request. */
struct sequence sequence_of_takes(const struct take_range *ranges, size_t count);

struct sequence sequence_of_square_takes(void);
struct sequence sequence_of_fibonacci_takes(void);
struct sequence sequence_of_prime_takes(void);

enum {
    TALLY_LEVELS = 6, /* of 64 branches each: enough for 32 bits */
};

/* A multiset of values in a table's state, which finds its gaps quickly. It starts zeroed. */
struct tally {
    uint32_t *counts;
    /* At level 0 a bit says that a value is present; above, that a word below it is full. */
    uint64_t *full[TALLY_LEVELS];
};

/* Makes room for the values up to `largest`. */
void tally_reserve(struct work *work, struct table *table, struct tally *tally, size_t largest);

void tally_add(struct tally *tally, uint32_t value);
void tally_remove(struct tally *tally, uint32_t value);

/* The least absent value from `value` on, which may be one past the largest. */
uint32_t tally_next_absent(const struct tally *tally, uint32_t value);
