/*
 * A multiset of values that finds its least absent one quickly: the sliding mex. As an interval of
 * options slides along, the caller adds the values that enter it and removes those that leave.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TALLY_LEVELS = 6, /* of 64 branches each: enough for 32 bits */
};

/* It starts zeroed, and lies in one block of the caller's memory, which starts at `full[0]`. */
struct tally {
    size_t capacity;  /* it has room for the values below this */
    uint32_t *counts; /* NULL in one that is only added to, which is much smaller */
    /* At level 0 a bit says that a value is present; above, that a word below it is full. */
    uint64_t *full[TALLY_LEVELS];
};

size_t tally_bytes(size_t capacity, bool has_counts);

/* Copies it into a zeroed block that is no smaller. Only an empty one can gain counts. */
void tally_move(struct tally *tally, void *block, size_t capacity, bool has_counts);

void tally_add(struct tally *tally, uint32_t value);
void tally_remove(struct tally *tally, uint32_t value);

/* The least absent value from `value` on. */
uint32_t tally_next_absent(const struct tally *tally, uint32_t value);

/* Which of the 64 values from 64 * `word` on are present. */
static inline uint64_t tally_word(const struct tally *tally, size_t word)
{
    return 64 * word < tally->capacity ? tally->full[0][word] : 0;
}
