/* What table_cache.c, which keeps tables, shares with table.c, which builds and reads them. */
#pragma once

#include <pthread.h>
#include <stdalign.h>
#include <sys/queue.h>

#include "tables/table_cache.h"

enum {
    /* How soon a waiter looks again at the table's length and at its own budget. */
    TABLE_WAIT_NANOSECONDS = 2000000,
};

/* One allocation of a table's. */
struct table_block {
    LIST_ENTRY(table_block) link;
    size_t size;
    alignas(max_align_t) char bytes[];
};

LIST_HEAD(table_blocks, table_block);

struct table_name {
    const struct table_kind *kind;
    const void *key;
    size_t key_size;
};

struct table_entry {
    struct table_name name; /* first, since the cache's index holds names */
    void *_Atomic items;
    atomic_size_t length;

    /* Under the cache's lock. */
    size_t holders;
    bool being_built;
    bool counted;                  /* scratch for table_fail_memory() */
    TAILQ_ENTRY(table_entry) link; /* in the list of idle tables, or of those being built */

    /* The builder's, or the cache's while there is no holder. */
    atomic_size_t booked; /* any holder may read it */
    struct table_blocks blocks;
    struct table_blocks outgrown; /* earlier copies of `items`, which holders may be reading */
    alignas(max_align_t) char state[];
};

struct table {
    struct cleanup cleanup;
    struct work *work;
    struct table *held_before;
    struct table_entry *entry;
    bool building;
};

/* Becomes the table's one builder, or waits a moment for the present one and returns false. */
bool table_claim(struct table *table);
void table_unclaim(struct table *table);

/* Fails for want of `bytes` more. The tables that the request holds count as its own need. */
noreturn void table_fail_memory(struct work *work, size_t bytes);

/* A zeroed block among the table's, or NULL if there is no room. */
struct table_block *table_block_new(struct table *table, size_t size);
void table_block_free(struct table_cache *cache, struct table_entry *entry,
                      struct table_block *block);
