/* The shared table behind a sequence of Grundy values, and what each kind of game adds to it. */
#pragma once

#include "tables/table_cache.h"

enum {
    /* Values are built this many at a time. */
    SEQUENCE_BLOCK = 16,
    /* No table passes these lengths: the first without scan=, and the second with it. */
    SEQUENCE_DEFAULT_MOST = 1 << 25,
    SEQUENCE_MOST = 1 << 30,
};

/* The work that a table gets without scan=: a few seconds. */
#define SEQUENCE_DEFAULT_STEPS UINT64_C(3000000000)

/* The start of every sequence's state. */
struct sequence_state {
    /* For readers. Each is 0 until it is known. */
    atomic_size_t default_reach; /* the length that the default amount of work pays for */
    atomic_size_t overflow;      /* the first heap whose value is too large: the table's end */
    atomic_size_t examined;      /* the longest prefix that was searched for a period */
    atomic_size_t cycle_start;
    atomic_size_t cycle_length;

    size_t built;
    uint64_t steps;
};

struct sequence_kind {
    struct table_kind table;
    size_t width;
    /* Gets ready to build up to `length` values for this request. May be NULL. */
    void (*prepare)(struct work *work, struct table *table, size_t length);
    /*
     * Builds the block of values that starts at `from`, and returns its cost in steps. The cost
     * decides how far a request reaches, so it must depend on nothing but the key and `from`.
     * At a value that is too large it sets `overflow`, and is not called again.
     */
    uint64_t (*build)(struct work *work, struct table *table, void *values, size_t from);
};

void sequence_table_extend(struct work *work, struct table *table, size_t wanted);

/* A sequence_kind, from the types of its state and of a value. */
#define SEQUENCE_KIND(state, value, prepare, build)                                                \
    {                                                                                              \
        {sequence_table_extend, sizeof(state)}, sizeof(value), prepare, build                      \
    }

/*
 * The first checkpoint past a length. Checkpoints are at most an eighth apart. At them a table's
 * cost is weighed and its period is sought, so that neither depends on who built it in what pieces.
 */
size_t sequence_next_checkpoint(size_t length);

static inline bool sequence_is_checkpoint(size_t length)
{
    return length > 0 && sequence_next_checkpoint(length - 1) == length;
}
