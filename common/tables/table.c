/*
 * Builds a table: one thread at a time is its *builder*, and others wait for what it publishes.
 *
 * When the array outgrows its block, readers may still be using the old block. So that block is
 * kept until no request holds the table.
 */
#include <sys/mman.h>
#include <sys/param.h>
#include <time.h>

#include "tables/table_private.h"

enum {
    /* How soon a waiter looks again at the table's length and at its own budget. */
    WAIT_NANOSECONDS = 2000000,
    TURN_NANOSECONDS = 5000000,
    LEAST_HUGE_BYTES = 8 * MIB,
};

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

/* With small pages, filling a large array spends as long in page faults as in computing. */
static void ask_for_huge_pages(struct table_block *block)
{
    const size_t before_page = -(uintptr_t)block->bytes % PAGE_BYTES;
    if (block->size >= LEAST_HUGE_BYTES)
        madvise(block->bytes + before_page, block->size - before_page, MADV_HUGEPAGE);
}

/* A block of `preferred` bytes, or of `needed` if that is all that fits, that starts as `old`. */
static struct table_block *copy_block(struct work *work, struct table *table,
                                      const struct table_block *old, size_t needed,
                                      size_t preferred)
{
    const size_t size = work_can_hold(work, table_block_bytes(preferred)) ? preferred : needed;
    struct table_block *block =
        table_cache_allocate(work, table_block_bytes(size), table_block_bytes(size));
    block->size = size;
    ask_for_huge_pages(block);
    table->entry->booked += table_block_bytes(size);
    table->entry->allocations++;
    LIST_INSERT_HEAD(&table->entry->blocks, block, link);
    if (old)
        memcpy(block->bytes, old->bytes, MIN(old->size, needed));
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

    struct table_block *block =
        copy_block(work, table, old, needed, MAX(needed, old ? 2 * old->size : 0));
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
        const size_t bytes = table_block_bytes(old->size);
        LIST_REMOVE(old, link);
        table->entry->booked -= bytes;
        table->entry->allocations--;
        work->built_bytes -= MIN(bytes, work->built_bytes);
        table_cache_release(work->tables->cache, old, bytes);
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
