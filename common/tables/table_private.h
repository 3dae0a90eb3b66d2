/* What cache.c and table.c share. */
#pragma once

#include <pthread.h>
#include <stdalign.h>
#include <sys/queue.h>

#include "tables/table.h"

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
    const struct work *owner; /* the only request that uses it; NULL for a shared table */
};

struct table_entry {
    struct table_name name; /* first, since the cache's index holds names */
    void *_Atomic items;
    atomic_size_t length;
    _Atomic uint64_t awaited_since; /* 0 if nobody has waited for the present builder */

    /* Under the cache's lock. */
    size_t holders;
    const struct work *builder;    /* NULL unless it is being built */
    bool is_dropped;               /* it is not in the index, so no request can find it */
    TAILQ_ENTRY(table_entry) link; /* in the list of idle tables, or of those being built */

    /* The builder's, or the cache's while there is no holder. */
    atomic_size_t booked; /* any holder may read it */
    size_t allocations;
    struct table_blocks blocks;
    struct table_blocks outgrown; /* earlier copies of `items`, which holders may be reading */
    alignas(max_align_t) char state[];
};

struct table {
    struct cleanup cleanup;
    struct cleanup guard; /* while it builds */
    struct work *work;
    struct table_entry *entry;
    bool building;
};

struct table_cache {
    struct reclaimer reclaimer; /* first, so that it leads back to the cache */
    struct memory *memory;
    atomic_size_t count;
    atomic_size_t bytes;

    pthread_mutex_t lock; /* never held across a large free, or a call that takes a work */
    pthread_cond_t build_ended;
    void *index;                    /* a tsearch() tree of names */
    TAILQ_HEAD(, table_entry) idle; /* the tables that no one holds, least recently used first */
    TAILQ_HEAD(, table_entry) being_built;
};

static inline size_t table_block_bytes(size_t size)
{
    return sizeof(struct table_block) + size;
}

/* Zeroed memory, for which `booked` bytes are entered in the account and in the cache's size. */
void *table_cache_allocate(struct work *work, size_t size, size_t booked);
void table_cache_release(struct table_cache *cache, void *bytes, size_t booked);
