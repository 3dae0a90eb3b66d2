/*
 * The cache of tables: finds them by name, lets one thread at a time build each, books their
 * memory, and evicts the least recently used.
 *
 * A table that no request holds is *idle*. Evicting small idle tables may free no page at all,
 * since each page may still hold a piece of some other table. So an idle table is booked with
 * *padding* for each of its allocations, which covers the pages that it keeps resident.
 */
#include "tables/table.h"

#include <pthread.h>
#include <search.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/queue.h>
#include <time.h>

enum {
    /* How soon a waiter looks again at the table's length and at its own budget. */
    WAIT_NANOSECONDS = 2000000,
    TURN_NANOSECONDS = 5000000,
    /* What malloc and the index spend on a table, beyond the bytes asked for. */
    ENTRY_OVERHEAD = 96,
    ENTRY_ALLOCATIONS = 2, /* the entry itself, and its node in the index */
    LEAST_HUGE_BYTES = 8 * MIB,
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

static void *allocate_booked(struct work *work, size_t size, size_t booked)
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

static void free_booked(struct table_cache *cache, void *bytes, size_t booked)
{
    free(bytes);
    cache->bytes -= booked;
    memory_give(cache->memory, booked);
}

static size_t block_bytes(size_t size)
{
    return sizeof(struct table_block) + size;
}

/* With small pages, filling a large array spends as long in page faults as in computing. */
static void ask_for_huge_pages(struct table_block *block)
{
    const size_t before_page = -(uintptr_t)block->bytes % PAGE_BYTES;
    if (block->size >= LEAST_HUGE_BYTES)
        madvise(block->bytes + before_page, block->size - before_page, MADV_HUGEPAGE);
}

/* A zeroed block among the table's. */
static struct table_block *block_new(struct table *table, size_t size)
{
    struct table_block *block = allocate_booked(table->work, block_bytes(size), block_bytes(size));
    block->size = size;
    ask_for_huge_pages(block);
    table->entry->booked += block_bytes(size);
    table->entry->allocations++;
    LIST_INSERT_HEAD(&table->entry->blocks, block, link);
    return block;
}

static void free_blocks(struct table_cache *cache, struct table_block *block)
{
    for (struct table_block *next = NULL; block; block = next) {
        next = LIST_NEXT(block, link);
        free_booked(cache, block, block_bytes(block->size));
    }
}

static size_t bytes_of_blocks(const struct table_block *block)
{
    size_t bytes = 0;
    for (; block; block = LIST_NEXT(block, link))
        bytes += block_bytes(block->size);
    return bytes;
}

static struct table_entry *entry_new(struct work *work, const struct table_name *name)
{
    size_t alignment = alignof(max_align_t);
    size_t key_offset = (name->kind->state_size + alignment - 1) / alignment * alignment;
    size_t size = sizeof(struct table_entry) + key_offset + name->key_size;
    struct table_entry *entry = allocate_booked(work, size, size + ENTRY_OVERHEAD);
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
    struct table_block *blocks = LIST_FIRST(&entry->blocks);
    struct table_block *outgrown = LIST_FIRST(&entry->outgrown);
    free_booked(cache, entry, entry->booked - bytes_of_blocks(blocks) - bytes_of_blocks(outgrown));
    free_blocks(cache, blocks);
    free_blocks(cache, outgrown);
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

size_t table_cache_count(struct table_cache *cache)
{
    return cache->count;
}

size_t table_cache_bytes(struct table_cache *cache)
{
    return cache->bytes + cache->reclaimer.padding;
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
            cache->reclaimer.idle_bytes -= end_idleness(cache, entry);
        entry->holders++;
    }
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

/* Becomes the table's one builder, or waits a moment for the present one and returns false. */
static bool claim(struct table *table)
{
    struct table_cache *cache = table->work->tables->cache;
    pthread_mutex_lock(&cache->lock);
    if (table->entry->builder) {
        struct sharing *sharing = table->entry->builder->budget->sharing;
        if (sharing)
            sharing->hurry(sharing);
        const uint64_t now = clock_now();
        if (table->entry->awaited_since == 0)
            table->entry->awaited_since = now;
        const uint64_t until = now + WAIT_NANOSECONDS;
        const struct timespec deadline = {(time_t)(until / CLOCK_SECOND),
                                          (long)(until % CLOCK_SECOND)};
        pthread_cond_timedwait(&cache->build_ended, &cache->lock, &deadline);
    } else {
        table->entry->builder = table->work;
        table->building = true;
        TAILQ_INSERT_TAIL(&cache->being_built, table->entry, link);
    }
    pthread_mutex_unlock(&cache->lock);
    return table->building;
}

static void unclaim(struct table *table)
{
    struct table_cache *cache = table->work->tables->cache;
    pthread_mutex_lock(&cache->lock);
    table->entry->builder = NULL;
    table->entry->awaited_since = 0;
    table->building = false;
    TAILQ_REMOVE(&cache->being_built, table->entry, link);
    pthread_cond_broadcast(&cache->build_ended);
    pthread_mutex_unlock(&cache->lock);
}

/* Returns the outgrown copies, to be freed outside the lock. An event loop has no time for that. */
static struct table_block *make_idle(const struct work *work, struct table_entry *entry)
{
    struct table_cache *cache = work->tables->cache;
    struct table_block *outgrown = work_is_on_loop(work) ? NULL : LIST_FIRST(&entry->outgrown);
    if (outgrown)
        LIST_INIT(&entry->outgrown);
    for (const struct table_block *block = outgrown; block; block = LIST_NEXT(block, link)) {
        entry->booked -= block_bytes(block->size);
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

struct table *table_open(struct work *work, const struct table_kind *kind, const void *key,
                         size_t key_size)
{
    const struct table_name name = {kind, key, key_size, work->tables->is_apart ? work : NULL};
    work_charge(work, 50 + key_size / 4);
    struct table *table = work_allocate(work, 1, sizeof *table);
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

struct table *table_open_private(struct work *work, const struct table_kind *kind)
{
    struct table *table = work_allocate(work, 1, sizeof *table);
    struct table_entry *entry = entry_new(work, &(struct table_name){.kind = kind, .owner = work});
    entry->holders = 1;
    entry->is_dropped = true;
    *table = (struct table){.work = work, .entry = entry};
    work_on_end(work, &table->cleanup, release_own);
    return table;
}

struct table_view table_peek(const struct table *table)
{
    /* The length first: whichever copy of the array comes after it holds at least that much. */
    size_t length = atomic_load_explicit(&table->entry->length, memory_order_acquire);
    const void *items = atomic_load_explicit(&table->entry->items, memory_order_acquire);
    return (struct table_view){items, length};
}

void table_publish(struct table *table, size_t length)
{
    assert(table->building && length >= table_peek(table).length);
    atomic_store_explicit(&table->entry->length, length, memory_order_release);
}

static void abandon_build(struct cleanup *guard)
{
    struct table *table = (struct table *)((char *)guard - offsetof(struct table, guard));
    if (table->building)
        unclaim(table);
}

void table_build(struct work *work, struct table *table,
                 void (*build)(struct work *, struct table *, void *), void *argument)
{
    work_expect_long(work);
    if (claim(table)) {
        work_guard(work, &table->guard, abandon_build);
        build(work, table, argument);
        work_unguard(work);
        unclaim(table);
    } else {
        work_check(work);
    }
}

bool table_is_building(const struct table *table)
{
    return table->building;
}

void table_take_turns(struct work *work, struct table *table)
{
    assert(table->building);
    const uint64_t since = table->entry->awaited_since;
    if (since == 0 || clock_now() < since + TURN_NANOSECONDS)
        return;
    unclaim(table);
    nanosleep(&(struct timespec){.tv_nsec = TURN_NANOSECONDS}, NULL);
    while (!claim(table))
        work_check(work);
}

static void extend_to(struct work *work, struct table *table, void *argument)
{
    const size_t *length = argument;
    if (table_peek(table).length < *length)
        table->entry->name.kind->extend(work, table, *length);
}

struct table_view table_reach(struct work *work, struct table *table, size_t length)
{
    while (table_peek(table).length < length) {
        work_check(work);
        table_build(work, table, extend_to, &length);
    }
    return table_peek(table);
}

const struct table_kind *table_kind_of(const struct table *table)
{
    return table->entry->name.kind;
}

const void *table_key(const struct table *table)
{
    return table->entry->name.key;
}

size_t table_key_size(const struct table *table)
{
    return table->entry->name.key_size;
}

void *table_state(const struct table *table)
{
    return table->entry->state;
}

static struct table_block *block_of(void *array)
{
    return array ? (void *)((char *)array - offsetof(struct table_block, bytes)) : NULL;
}

/* Saturates far past any limit, with room left to add to it. */
static size_t array_size(size_t count, size_t size)
{
    const size_t most = SIZE_MAX / 4;
    return size && count > most / size ? most : count * size;
}

/* A block of `preferred` bytes, or of `needed` if that is all that fits, that starts as `old`. */
static struct table_block *copy_block(struct work *work, struct table *table,
                                      const struct table_block *old, size_t needed,
                                      size_t preferred)
{
    const bool has_room = work_can_hold(work, block_bytes(preferred));
    struct table_block *block = block_new(table, has_room ? preferred : needed);
    if (old)
        memcpy(block->bytes, old->bytes, old->size < needed ? old->size : needed);
    return block;
}

void *table_reserve(struct work *work, struct table *table, size_t count, size_t size)
{
    assert(table->building);
    struct table_entry *entry = table->entry;
    struct table_block *old = block_of(entry->items);
    size_t needed = array_size(count, size);
    if (old && old->size >= needed)
        return old->bytes;

    size_t doubled = old ? 2 * old->size : 0;
    struct table_block *block =
        copy_block(work, table, old, needed, needed > doubled ? needed : doubled);
    atomic_store_explicit(&entry->items, block->bytes, memory_order_release);
    if (old) {
        LIST_REMOVE(old, link);
        LIST_INSERT_HEAD(&entry->outgrown, old, link);
    }
    return block->bytes;
}

void *table_resize(struct work *work, struct table *table, void *array, size_t count, size_t size)
{
    assert(table->building);
    struct table_block *old = block_of(array);
    size_t needed = array_size(count, size);
    if (old && old->size == needed)
        return array;
    void *resized = needed ? copy_block(work, table, old, needed, needed)->bytes : NULL;
    if (old) {
        const size_t bytes = block_bytes(old->size);
        LIST_REMOVE(old, link);
        table->entry->booked -= bytes;
        table->entry->allocations--;
        work->built_bytes -= MIN(bytes, work->built_bytes);
        free_booked(work->tables->cache, old, bytes);
    }
    return resized;
}

void *table_grow(struct work *work, struct table *table, void *array, size_t count, size_t size)
{
    size_t capacity = array ? block_of(array)->size / size : 0;
    if (capacity >= count)
        return array;
    return table_resize(work, table, array, count > 2 * capacity ? count : 2 * capacity, size);
}
