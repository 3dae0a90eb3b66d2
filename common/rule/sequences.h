/*
 * A list, a multiset or a string in a state is one word, so that the memo and the search see only
 * words. In one table, equal sequences have equal words. A word is never negative, and the order
 * of words means nothing.
 */
#pragma once

#include <pthread.h>

#include "tables/table.h"

/* The sequences that are too long for a word. It lies in the state of the rule's table. */
struct rule_sequences {
    pthread_mutex_t lock; /* the table's builder writes under it, and anyone else reads under it */
    uint64_t seed;        /* so that no rule can aim its sequences at one slot */
    size_t count;
    uint8_t *bytes; /* the records of all the sequences, end to end */
    size_t *ends;   /* by serial number: where its record ends */
    struct sequence_slot *slots;
    size_t byte_capacity;
    size_t end_capacity; /* in bytes too */
    size_t slot_count;
};

void rule_sequences_init(struct rule_sequences *sequences);

/* One request's way to the sequences of a table. Set the first three members, and zero the rest. */
struct rule_interner {
    struct work *work;
    struct table *table;
    struct rule_sequences *sequences;

    /* Private. */
    uint8_t *record;
    size_t record_size;
    size_t record_capacity;
    int64_t *items;
    size_t item_capacity;
};

/*
 * The word of a sequence, or -1 if an item is negative. A multiset must be sorted already, and a
 * string is its letters' codes. Any request may call this: for a long sequence that is new, it
 * becomes the table's builder for a moment, so it may wait or be deferred.
 */
int64_t rule_intern(struct rule_interner *interner, const int64_t *items, size_t count);

/* The items of such a word. They last until the next call. */
const int64_t *rule_interned_items(struct rule_interner *interner, int64_t word, size_t *count);
