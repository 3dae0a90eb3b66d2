/* Reads and extends one table. */
#include "tables/table_entry.h"

struct table_view table_peek(const struct table *table)
{
    /* The length first: whichever copy of the array comes after it holds at least that much. */
    size_t length = atomic_load_explicit(&table->entry->length, memory_order_acquire);
    const void *items = atomic_load_explicit(&table->entry->items, memory_order_acquire);
    return (struct table_view){items, length};
}

void table_publish(struct table *table, size_t length)
{
    atomic_store_explicit(&table->entry->length, length, memory_order_release);
}

struct table_view table_reach(struct work *work, struct table *table, size_t length)
{
    for (;;) {
        struct table_view view = table_peek(table);
        if (view.length >= length)
            return view;
        work_expect_long(work);
        work_check(work);
        if (table_claim(table)) {
            if (table_peek(table).length < length)
                table->entry->name.kind->extend(work, table, length);
            table_unclaim(table);
        } else {
            work_charge(work, TABLE_WAIT_NANOSECONDS); /* so a budget of steps bounds the wait */
        }
    }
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

/* A block of `preferred` bytes, or failing that of `needed`, that starts as `old` does. */
static struct table_block *copy_block(struct work *work, struct table *table,
                                      const struct table_block *old, size_t needed,
                                      size_t preferred)
{
    struct table_block *block = table_block_new(table, preferred);
    if (!block && needed < preferred)
        block = table_block_new(table, needed);
    if (!block)
        table_fail_memory(work, sizeof *block + needed);
    if (old)
        memcpy(block->bytes, old->bytes, old->size < needed ? old->size : needed);
    return block;
}

void *table_reserve(struct work *work, struct table *table, size_t count, size_t size)
{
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
    struct table_block *old = block_of(array);
    size_t needed = array_size(count, size);
    if (old && old->size == needed)
        return array;
    void *resized = needed ? copy_block(work, table, old, needed, needed)->bytes : NULL;
    if (old)
        table_block_free(work->tables, table->entry, old);
    return resized;
}

void *table_grow(struct work *work, struct table *table, void *array, size_t count, size_t size)
{
    size_t capacity = array ? block_of(array)->size / size : 0;
    if (capacity >= count)
        return array;
    return table_resize(work, table, array, count > 2 * capacity ? count : 2 * capacity, size);
}
