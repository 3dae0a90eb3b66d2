/* The Grundy values of a one-heap game: from a shared table, and past it from a proved period. */
#pragma once

#include "math/histogram.h"
#include "tables/period.h"
#include "tables/table.h"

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
    atomic_size_t period_start;
    atomic_size_t period_length;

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

/* One request's view of the values. Its functions fail with `limit` where they are not known. */
struct sequence {
    const struct sequence_kind *kind;
    const void *key; /* it lasts as long as the request */
    size_t key_size;
    struct period_test test;

    /* Each entry stands for this many heaps in a row; 1 unless the game is a scaled one. */
    struct number stretch;
    /* If not 0, the table leaves out a move of this many tokens, and so ends at that heap. */
    struct number missing_take;

    /* What has been seen so far. The table is opened when a value is first needed. */
    struct table *table;
    struct value_array values;
    struct table_period period;
};

struct sequence sequence_of(const struct sequence_kind *kind, const void *key, size_t key_size,
                            struct period_test test);

/* No table that this request builds is longer. */
size_t sequence_longest_table(const struct work *work);

/*
 * The heap itself, or for a huge one a *stand-in*: a heap near 2^62 in the same place of the
 * period. The heaps just below the two then match as well.
 */
uint64_t sequence_stand_in(struct work *work, struct number heap, struct table_period period);

/* Makes the values of all heaps up to this one known, and returns its entry or a stand-in. */
uint64_t sequence_cover(struct work *work, struct sequence *sequence, struct number heap);

/* The value of an entry that is covered. */
static inline uint32_t sequence_at(const struct sequence *sequence, uint64_t entry)
{
    const struct table_period period = sequence->period;
    if (entry >= sequence->values.length && period.length)
        entry = period.start + (entry - period.start) % period.length;
    assert(entry < sequence->values.length);
    return value_array_at(&sequence->values, entry);
}

static inline uint32_t sequence_value(struct work *work, struct sequence *sequence,
                                      struct number heap)
{
    return sequence_at(sequence, sequence_cover(work, sequence, heap));
}

/* The least period of the entries, proved for all heaps. */
struct table_period sequence_period(struct work *work, struct sequence *sequence);

/*
 * Whether the heap lies well inside a proved period, which is then in `period`, and holds as far as
 * any missing take. The answer does not depend on the cache.
 */
bool sequence_repeats_at(struct work *work, struct sequence *sequence, struct number heap);

/* Advances `heap` to the first with this value, if there is one up to `last` (NULL: any size). */
bool sequence_find(struct work *work, struct sequence *sequence, uint32_t value,
                   struct number *heap, const struct number *last);

/* Adds the values of the heaps less than `bound` to a histogram. */
void sequence_histogram(struct work *work, struct sequence *sequence, struct number bound,
                        struct histogram *histogram);
