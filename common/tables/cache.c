/*
 * The cache of tables: finds them by name, books their memory, and evicts the least recently used.
 *
 * A table that no request holds is *idle*. Evicting small idle tables may free no page at all,
 * since each page may still hold a piece of some other table. So an idle table is booked with
 * *padding* for each of its allocations, which covers the pages that it keeps resident.
 */
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

#include "tables/table_private.h"

enum {
    /* What malloc and the index spend on a table, beyond the bytes asked for. */
    ENTRY_OVERHEAD = 96,
    ENTRY_ALLOCATIONS = 2, /* the entry itself, and its node in the index */
};

static int compare_names(const void *left, const void *right)
{
    const struct table_name *a = left;
    const struct table_name *b = right;
    if (a->kind != b->kind)
        return (uintptr_t)a->kind < (uintptr_t)b->kind ? -1 : 1;
    if (a->owner != b->owner)
        return (uintptr_t)a->owner < (uintptr_t)b->owner ? -1 : 1;
    if (a->key_size != b->key_size)
        return a->key_size < b->key_size ? -1 : 1;
    return a->key_size ? memcmp(a->key, b->key, a->key_size) : 0;
}

void *table_cache_allocate(struct work *work, size_t size, size_t booked)
{
    work_take(work, booked);
    void *bytes = calloc(1, size);
    if (!bytes) {
        memory_give(work->memory, booked);
        work_fail_system(work);
    }
    work->tables->cache->bytes += booked;
    work->built_bytes += booked;
    return bytes;
}

void table_cache_release(struct table_cache *cache, void *bytes, size_t booked)
{
    free(bytes);
    cache->bytes -= booked;
    memory_give(cache->memory, booked);
}

/* Returns the bytes that they were booked for. */
static size_t free_blocks(struct table_cache *cache, struct table_block *block)
{
    size_t bytes = 0;
    for (struct table_block *next = NULL; block; block = next) {
        next = LIST_NEXT(block, link);
        bytes += table_block_bytes(block->size);
        table_cache_release(cache, block, table_block_bytes(block->size));
    }
    return bytes;
}

static struct table_entry *entry_new(struct work *work, const struct table_name *name)
{
    size_t alignment = alignof(max_align_t);
    size_t key_offset = (name->kind->state_size + alignment - 1) / alignment * alignment;
    size_t size = sizeof(struct table_entry) + key_offset + name->key_size;
    struct table_entry *entry = table_cache_allocate(work, size, size + ENTRY_OVERHEAD);
    entry->booked = size + ENTRY_OVERHEAD;
    entry->allocations = ENTRY_ALLOCATIONS;
    entry->name = *name;
    entry->name.key = entry->state + key_offset;
    if (name->key_size)
        memcpy(entry->state + key_offset, name->key, name->key_size);
    return entry;
}

static void entry_free(struct table_cache *cache, struct table_entry *entry)
{
    entry->booked -= free_blocks(cache, LIST_FIRST(&entry->blocks));
    entry->booked -= free_blocks(cache, LIST_FIRST(&entry->outgrown));
    table_cache_release(cache, entry, entry->booked);
}

static size_t padding_of(const struct table_entry *entry)
{
    return entry->allocations * PADDING_BYTES;
}

/* Takes the table off the idle list, and returns the bytes that it counted for there. */
static size_t end_idleness(struct table_cache *cache, struct table_entry *entry)
{
    TAILQ_REMOVE(&cache->idle, entry, link);
    cache->reclaimer.padding -= padding_of(entry);
    memory_unbook(cache->memory, padding_of(entry));
    return entry->booked + padding_of(entry);
}

/* Removes the table from the index. Once it is idle, it is the next to be evicted. */
static void drop(struct table_cache *cache, struct table_entry *entry)
{
    if (entry->is_dropped)
        return;
    entry->is_dropped = true;
    tdelete(&entry->name, &cache->index, compare_names);
    cache->count--;
}

/* Frees the least recently used table that no one holds, and returns its size, or 0. */
static size_t evict_one(struct table_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    struct table_entry *entry = TAILQ_FIRST(&cache->idle);
    if (!entry) {
        pthread_mutex_unlock(&cache->lock);
        return 0;
    }
    const size_t bytes = end_idleness(cache, entry);
    drop(cache, entry);
    pthread_mutex_unlock(&cache->lock);
    entry_free(cache, entry);
    cache->reclaimer.idle_bytes -= bytes;
    return bytes;
}

static void reclaim(struct reclaimer *self, size_t wanted)
{
    struct table_cache *cache = (struct table_cache *)self;
    size_t freed = 0;
    size_t more = 0;
    while (freed < wanted && (more = evict_one(cache)) > 0)
        freed += more;
}

struct table_cache *table_cache_new(struct memory *memory)
{
    struct table_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        abort();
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
    reclaim(&cache->reclaimer, SIZE_MAX);
    cache->memory->reclaimer = NULL;
    pthread_cond_destroy(&cache->build_ended);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

struct table_usage table_cache_usage(struct table_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    struct table_usage usage = {cache->count, cache->bytes + cache->reclaimer.padding, 0};
    for (struct table_entry *entry = TAILQ_FIRST(&cache->being_built); entry;
         entry = TAILQ_NEXT(entry, link))
        if (entry->length > usage.progress)
            usage.progress = entry->length;
    pthread_mutex_unlock(&cache->lock);
    return usage;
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
            cache->reclaimer.idle_bytes -= end_idleness(cache, entry);
        entry->holders++;
    }
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

/* Returns the outgrown copies, to be freed outside the lock. An event loop has no time for that. */
static struct table_block *make_idle(const struct work *work, struct table_entry *entry)
{
    struct table_cache *cache = work->tables->cache;
    struct table_block *outgrown = work_is_on_loop(work) ? NULL : LIST_FIRST(&entry->outgrown);
    if (outgrown)
        LIST_INIT(&entry->outgrown);
    for (const struct table_block *block = outgrown; block; block = LIST_NEXT(block, link)) {
        entry->booked -= table_block_bytes(block->size);
        entry->allocations--;
    }
    cache->reclaimer.idle_bytes += entry->booked + padding_of(entry);
    cache->reclaimer.padding += padding_of(entry);
    memory_overdraw(cache->memory, padding_of(entry));
    if (entry->is_dropped)
        TAILQ_INSERT_HEAD(&cache->idle, entry, link);
    else
        TAILQ_INSERT_TAIL(&cache->idle, entry, link);
    return outgrown;
}

static void release(struct cleanup *cleanup)
{
    struct table *table = (struct table *)cleanup;
    struct table_cache *cache = table->work->tables->cache;
    struct table_entry *entry = table->entry;
    pthread_mutex_lock(&cache->lock);
    if (table->work->is_crowded)
        drop(cache, entry);
    struct table_block *outgrown = --entry->holders == 0 ? make_idle(table->work, entry) : NULL;
    pthread_mutex_unlock(&cache->lock);
    free_blocks(cache, outgrown);
    if (!work_is_on_loop(table->work)) /* the padding may have passed the limit */
        memory_reclaim(cache->memory, 0);
}

/* No later request can use a table that has an owner, so it is freed as soon as it is let go. */
static void release_own(struct cleanup *cleanup)
{
    struct table *table = (struct table *)cleanup;
    struct table_cache *cache = table->work->tables->cache;
    struct table_entry *entry = table->entry;
    if (--entry->holders > 0)
        return;
    pthread_mutex_lock(&cache->lock);
    drop(cache, entry);
    pthread_mutex_unlock(&cache->lock);
    table->work->built_bytes -= MIN(entry->booked, table->work->built_bytes);
    entry_free(cache, entry);
}

static struct table_entry *hold_new(struct work *work, const struct table_name *name)
{
    struct table_entry *fresh = entry_new(work, name);
    struct table_entry *entry = hold(work->tables->cache, name, fresh);
    if (entry != fresh) /* another thread was first, or the index could not grow */
        entry_free(work->tables->cache, fresh);
    if (!entry)
        work_fail_system(work);
    return entry;
}

static struct table *open_named(struct work *work, struct table *table, struct table_name name)
{
    work_charge(work, 50 + name.key_size / 4);
    struct table_entry *entry = hold(work->tables->cache, &name, NULL);
    if (entry && !name.owner) {
        /* This request may have built the table, so only the excess is surely from others. */
        const size_t booked = entry->booked;
        const size_t excess = booked > work->built_bytes ? booked - work->built_bytes : 1;
        work->found_bytes = MAX(work->found_bytes, excess);
    }
    *table = (struct table){.work = work, .entry = entry ? entry : hold_new(work, &name)};
    work_on_end(work, &table->cleanup, name.owner ? release_own : release);
    return table;
}

struct table *table_open(struct work *work, const struct table_kind *kind, const void *key,
                         size_t key_size)
{
    const struct table_name name = {kind, key, key_size, work->tables->is_apart ? work : NULL};
    return open_named(work, work_allocate(work, 1, sizeof(struct table)), name);
}

/* The address of the hold is a key that no other table has. */
struct table *table_open_private(struct work *work, const struct table_kind *kind)
{
    struct table *table = work_allocate(work, 1, sizeof *table);
    const uintptr_t key = (uintptr_t)table;
    return open_named(work, table, (struct table_name){kind, &key, sizeof key, work});
}
