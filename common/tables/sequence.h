/* The Grundy values of a one-heap game: from a shared table, and past it from a proved period. */
#pragma once

#include "number/number.h"
#include "tables/period.h"
#include "tables/sequence_table.h"

/* One request's view of the values. Its functions fail with `limit` where they are not known. */
struct sequence {
    const struct sequence_kind *kind;
    const void *key; /* it lasts as long as the request */
    size_t key_size;
    struct period_test test;

    /* Each entry stands for this many heaps in a row; 1 unless the game is a scaled one. */
    struct number stretch;
    /* If not 0, the table leaves out a move of this many tokens, and so ends at that heap. */
    struct number horizon;

    /* What has been seen so far. The table is opened when a value is first needed. */
    struct table *table;
    struct value_array values;
    struct cycle cycle;
};

struct sequence sequence_of(const struct sequence_kind *kind, const void *key, size_t key_size,
                            struct period_test test);

/* No table that this request builds is longer. */
size_t sequence_longest_table(const struct work *work);

/*
 * Makes the values of all heaps up to this one known, and returns its entry. A huge heap gets a
 * stand-in: an entry near 2^62 in the same place of the cycle, as are the entries just below it.
 */
uint64_t sequence_cover(struct work *work, struct sequence *sequence, struct number heap);

/* The value of an entry that is covered. */
static inline uint32_t sequence_at(const struct sequence *sequence, uint64_t entry)
{
    const struct cycle cycle = sequence->cycle;
    if (entry >= sequence->values.length && cycle.length)
        entry = cycle.start + (entry - cycle.start) % cycle.length;
    return value_array_at(&sequence->values, entry);
}

static inline uint32_t sequence_value(struct work *work, struct sequence *sequence,
                                      struct number heap)
{
    return sequence_at(sequence, sequence_cover(work, sequence, heap));
}

/* The least cycle of the entries, proved for all heaps. */
struct cycle sequence_cycle(struct work *work, struct sequence *sequence);

/*
 * Whether the heap lies well inside a proved cycle, which is then in `cycle`, and holds as far as
 * any horizon. The answer does not depend on the cache.
 */
bool sequence_repeats_at(struct work *work, struct sequence *sequence, struct number heap);

/* Advances `heap` to the first with this value, if there is one up to `last` (NULL: any size). */
bool sequence_find(struct work *work, struct sequence *sequence, uint32_t value,
                   struct number *heap, const struct number *last);

/* How many heaps less than `bound` have this value. */
struct number sequence_count(struct work *work, struct sequence *sequence, uint32_t value,
                             struct number bound);
