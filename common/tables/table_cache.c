/* Keeps the tables: finds them by name, books their memory, and evicts the least recently used. */
#include <search.h>
#include <stdlib.h>
#include <time.h>

#include "tables/table_entry.h"

enum {
    /* What malloc and the index spend on a table, beyond the bytes asked for. */
    ENTRY_OVERHEAD = 96,
};

struct table_cache {
    struct reclaimer reclaimer; /* first, so that it leads back to the cache */
    struct memory *memory;
    atomic_size_t count;
    atomic_size_t bytes;

    pthread_mutex_t lock; /* never held across memory_take() or a call that takes a work */
    pthread_cond_t build_ended;
    void *index;                    /* a tsearch() tree of names */
    TAILQ_HEAD(, table_entry) idle; /* the tables that no one holds, least recently used first */
    TAILQ_HEAD(, table_entry) being_built;
};

static int compare_names(const void *left, const void *right)
{
    const struct table_name *a = left;
    const struct table_name *b = right;
    if (a->kind != b->kind)
        return (uintptr_t)a->kind < (uintptr_t)b->kind ? -1 : 1;
    if (a->key_size != b->key_size)
        return a->key_size < b->key_size ? -1 : 1;
    return a->key_size ? memcmp(a->key, b->key, a->key_size) : 0;
}

static void *allocate_booked(struct table_cache *cache, size_t size, size_t booked)
{
    if (!memory_take(cache->memory, booked))
        return NULL;
    void *bytes = calloc(1, size);
    if (bytes)
        cache->bytes += booked;
    else
        memory_give(cache->memory, booked);
    return bytes;
}

static void free_booked(struct table_cache *cache, void *bytes, size_t booked)
{
    free(bytes);
    cache->bytes -= booked;
    memory_give(cache->memory, booked);
}

struct table_block *table_block_new(struct table *table, size_t size)
{
    size_t total = sizeof(struct table_block) + size;
    struct table_block *block = allocate_booked(table->work->tables, total, total);
    if (!block)
        return NULL;
    block->size = size;
    table->entry->booked += total;
    LIST_INSERT_HEAD(&table->entry->blocks, block, link);
    return block;
}

void table_block_free(struct table_cache *cache, struct table_entry *entry,
                      struct table_block *block)
{
    size_t total = sizeof *block + block->size;
    LIST_REMOVE(block, link);
    entry->booked -= total;
    free_booked(cache, block, total);
}

static void free_blocks(struct table_cache *cache, struct table_entry *entry,
                        struct table_blocks *blocks)
{
    struct table_block *next = NULL;
    for (struct table_block *block = LIST_FIRST(blocks); block; block = next) {
        next = LIST_NEXT(block, link);
        table_block_free(cache, entry, block);
    }
}

void table_fail_memory(struct work *work, size_t bytes)
{
    pthread_mutex_lock(&work->tables->lock);
    for (const struct table *table = work->held_tables; table; table = table->held_before)
        table->entry->counted = false;
    for (const struct table *table = work->held_tables; table; table = table->held_before) {
        bytes += table->entry->counted ? 0 : table->entry->booked;
        table->entry->counted = true;
    }
    pthread_mutex_unlock(&work->tables->lock);
    work_fail_memory(work, bytes);
}

static struct table_entry *entry_new(struct work *work, const struct table_name *name)
{
    size_t alignment = alignof(max_align_t);
    size_t key_offset = (name->kind->state_size + alignment - 1) / alignment * alignment;
    size_t size = sizeof(struct table_entry) + key_offset + name->key_size;
    struct table_entry *entry = allocate_booked(work->tables, size, size + ENTRY_OVERHEAD);
    if (!entry)
        table_fail_memory(work, size + ENTRY_OVERHEAD);
    entry->booked = size + ENTRY_OVERHEAD;
    entry->name = (struct table_name){name->kind, entry->state + key_offset, name->key_size};
    if (name->key_size)
        memcpy(entry->state + key_offset, name->key, name->key_size);
    return entry;
}

static void entry_free(struct table_cache *cache, struct table_entry *entry)
{
    free_blocks(cache, entry, &entry->blocks);
    free_booked(cache, entry, entry->booked);
}

/* Frees the least recently used table that no one holds, and returns its size, or 0. */
static size_t evict_one(struct table_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    struct table_entry *entry = TAILQ_FIRST(&cache->idle);
    if (entry) {
        TAILQ_REMOVE(&cache->idle, entry, link);
        tdelete(&entry->name, &cache->index, compare_names);
        cache->count--;
    }
    pthread_mutex_unlock(&cache->lock);
    if (!entry)
        return 0;
    size_t booked = entry->booked;
    entry_free(cache, entry);
    return booked;
}

static bool reclaim(struct reclaimer *self, size_t wanted)
{
    struct table_cache *cache = (struct table_cache *)self;
    size_t freed = 0;
    size_t more = 0;
    while (freed < wanted && (more = evict_one(cache)) > 0)
        freed += more;
    return freed > 0;
}

struct table_cache *table_cache_new(struct memory *memory)
{
    struct table_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->reclaimer.reclaim = reclaim;
    cache->memory = memory;
    TAILQ_INIT(&cache->idle);
    TAILQ_INIT(&cache->being_built);
    pthread_mutex_init(&cache->lock, NULL);

    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&cache->build_ended, &monotonic);
    pthread_condattr_destroy(&monotonic);

    memory->reclaimer = &cache->reclaimer;
    return cache;
}

void table_cache_free(struct table_cache *cache)
{
    if (!cache)
        return;
    reclaim(&cache->reclaimer, SIZE_MAX);
    cache->memory->reclaimer = NULL;
    pthread_cond_destroy(&cache->build_ended);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

size_t table_cache_count(struct table_cache *cache)
{
    return cache->count;
}

size_t table_cache_bytes(struct table_cache *cache)
{
    return cache->bytes;
}

size_t table_cache_progress(struct table_cache *cache)
{
    size_t longest = 0;
    pthread_mutex_lock(&cache->lock);
    for (struct table_entry *entry = TAILQ_FIRST(&cache->being_built); entry;
         entry = TAILQ_NEXT(entry, link))
        if (entry->length > longest)
            longest = entry->length;
    pthread_mutex_unlock(&cache->lock);
    return longest;
}

/* Holds the table of this name. If there is none, `fresh` becomes it, unless that is NULL. */
static struct table_entry *hold(struct table_cache *cache, const struct table_name *name,
                                struct table_entry *fresh)
{
    pthread_mutex_lock(&cache->lock);
    struct table_entry **found = fresh ? tsearch(&fresh->name, &cache->index, compare_names)
                                       : tfind(name, &cache->index, compare_names);
    struct table_entry *entry = found ? *found : NULL;
    if (entry) {
        if (entry == fresh)
            cache->count++;
        else if (entry->holders == 0)
            TAILQ_REMOVE(&cache->idle, entry, link);
        entry->holders++;
    }
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

static void release(struct cleanup *cleanup)
{
    struct table *table = (struct table *)cleanup;
    struct table_cache *cache = table->work->tables;
    struct table_entry *entry = table->entry;
    table->work->held_tables = table->held_before;
    if (table->building)
        table_unclaim(table);
    pthread_mutex_lock(&cache->lock);
    if (--entry->holders == 0) {
        free_blocks(cache, entry, &entry->outgrown);
        TAILQ_INSERT_TAIL(&cache->idle, entry, link);
    }
    pthread_mutex_unlock(&cache->lock);
}

struct table *table_open(struct work *work, const struct table_kind *kind, const void *key,
                         size_t key_size)
{
    const struct table_name name = {kind, key, key_size};
    work_charge(work, 50 + key_size / 4);
    struct table *table = work_allocate(work, 1, sizeof *table);
    *table = (struct table){
        .work = work, .held_before = work->held_tables, .entry = hold(work->tables, &name, NULL)};
    if (!table->entry) {
        struct table_entry *fresh = entry_new(work, &name);
        table->entry = hold(work->tables, &name, fresh);
        if (table->entry != fresh) /* another thread was first, or the index could not grow */
            entry_free(work->tables, fresh);
        if (!table->entry)
            table_fail_memory(work, ENTRY_OVERHEAD);
    }
    work->held_tables = table;
    work_on_end(work, &table->cleanup, release);
    return table;
}

bool table_claim(struct table *table)
{
    struct table_cache *cache = table->work->tables;
    pthread_mutex_lock(&cache->lock);
    if (table->entry->being_built) {
        uint64_t until = clock_now() + TABLE_WAIT_NANOSECONDS;
        const struct timespec deadline = {(time_t)(until / CLOCK_SECOND),
                                          (long)(until % CLOCK_SECOND)};
        pthread_cond_timedwait(&cache->build_ended, &cache->lock, &deadline);
    } else {
        table->entry->being_built = table->building = true;
        TAILQ_INSERT_TAIL(&cache->being_built, table->entry, link);
    }
    pthread_mutex_unlock(&cache->lock);
    return table->building;
}

void table_unclaim(struct table *table)
{
    struct table_cache *cache = table->work->tables;
    pthread_mutex_lock(&cache->lock);
    table->entry->being_built = table->building = false;
    TAILQ_REMOVE(&cache->being_built, table->entry, link);
    pthread_cond_broadcast(&cache->build_ended);
    pthread_mutex_unlock(&cache->lock);
}
