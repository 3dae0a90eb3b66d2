/* A multiset of values, kept in a table's state, that finds its least absent one quickly. */
#pragma once

#include "tables/table.h"

enum {
    TALLY_LEVELS = 6, /* of 64 branches each: enough for 32 bits */
};

/* A zeroed tally is empty, with no room. */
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
