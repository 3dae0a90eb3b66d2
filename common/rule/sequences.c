/*
 * Turns sequences into words, and back.
 *
 * Most sequences in a game are short and have small items. Such a one is packed into the word
 * itself, as a programmer would pack it by hand, and needs neither memory nor a lock. From the top,
 * a packed word holds a 1, the items less a base, that base, the width of an item less one, and the
 * bit PACKED. So a short sequence is a small number, which takes little room in the memo.
 *
 * Any other sequence is interned: it is stored once as a record of bytes, in a hash set with
 * linear probing, and its word is twice its serial number. So those words are dense, which suits
 * the memo.
 */
#include "rule/sequences.h"

#include <sys/param.h>

enum {
    PACKED = 1,
    WIDTH_SHIFT = 1,
    MOST_WIDTH = 16,
    BASE_SHIFT = WIDTH_SHIFT + 4,
    MOST_BASE = 127,
    ITEM_SHIFT = BASE_SHIFT + 7,
    ITEM_BITS = 62 - ITEM_SHIFT, /* for all the items of a packed word */

    MORE = 0x80, /* in a record, each item is in LEB128: this marks a byte that is not its last */
    MOST_ITEM_BYTES = 9,
    FIRST_SLOTS = 64,
    STEPS_PER_PROBE = 40,
};

#define ABSENT (-1)

struct sequence_slot {
    uint32_t hash;
    uint32_t next_serial; /* one more than its serial number; 0 in an empty slot */
};

void rule_sequences_init(struct rule_sequences *sequences)
{
    *sequences = (struct rule_sequences){.seed = clock_now()};
    pthread_mutex_init(&sequences->lock, NULL);
}

static void lock(const struct rule_interner *interner)
{
    if (pthread_mutex_trylock(&interner->sequences->lock) != 0) {
        work_expect_long(interner->work);
        pthread_mutex_lock(&interner->sequences->lock);
    }
}

static struct span record_of(const struct rule_sequences *sequences, size_t serial)
{
    const size_t start = serial ? sequences->ends[serial - 1] : 0;
    return (struct span){(const char *)sequences->bytes + start, sequences->ends[serial] - start};
}

/* Writes the interner's record. Zeros follow it, so that it can be hashed eight bytes at a time. */
static void encode(struct rule_interner *interner, const int64_t *items, size_t count)
{
    const size_t most = MOST_ITEM_BYTES * count + sizeof(uint64_t);
    if (most > interner->record_capacity)
        interner->record =
            work_grow(interner->work, interner->record, &interner->record_capacity, most, 1);
    uint8_t *next = interner->record;
    for (size_t i = 0; i < count; i++) {
        int64_t item = items[i];
        for (; item >= MORE; item /= MORE)
            *next++ = (uint8_t)(item | MORE);
        *next++ = (uint8_t)item;
    }
    memset(next, 0, sizeof(uint64_t));
    interner->record_size = (size_t)(next - interner->record);
}

static uint32_t hash_record(const struct rule_interner *interner)
{
    uint64_t hash = interner->sequences->seed + interner->record_size;
    for (size_t i = 0; i < interner->record_size; i += sizeof hash) {
        uint64_t bytes = 0;
        memcpy(&bytes, interner->record + i, sizeof bytes);
        hash = (hash ^ bytes) * UINT64_C(0x9e3779b97f4a7c15);
        hash = (hash ^ hash >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
    }
    return (uint32_t)(hash >> 32);
}

/* The serial number of the interner's record, or ABSENT. */
static int64_t find(const struct rule_interner *interner, uint32_t hash)
{
    const struct rule_sequences *sequences = interner->sequences;
    const size_t mask = sequences->slot_count - 1;
    for (size_t i = hash & mask; sequences->slots && sequences->slots[i].next_serial;
         i = (i + 1) & mask) {
        if (sequences->slots[i].hash != hash)
            continue;
        const uint32_t serial = sequences->slots[i].next_serial - 1;
        const struct span record = record_of(sequences, serial);
        if (record.length == interner->record_size &&
            memcmp(record.start, interner->record, record.length) == 0)
            return serial;
    }
    return ABSENT;
}

static void place(struct sequence_slot *slots, size_t count, struct sequence_slot slot)
{
    size_t i = slot.hash & (count - 1);
    while (slots[i].next_serial)
        i = (i + 1) & (count - 1);
    slots[i] = slot;
}

static void double_slots(const struct rule_interner *interner)
{
    struct rule_sequences *sequences = interner->sequences;
    const size_t count = MAX(2 * sequences->slot_count, FIRST_SLOTS);
    if (count > UINT32_MAX)
        work_fail_memory(interner->work, SIZE_MAX);
    work_charge(interner->work, 4 * count);
    struct sequence_slot *old = sequences->slots;
    struct sequence_slot *slots =
        table_resize(interner->work, interner->table, NULL, count, sizeof *slots);
    for (size_t i = 0; i < sequences->slot_count; i++)
        if (old[i].next_serial)
            place(slots, count, old[i]);
    pthread_mutex_lock(&sequences->lock);
    sequences->slots = slots;
    sequences->slot_count = count;
    pthread_mutex_unlock(&sequences->lock);
    table_resize(interner->work, interner->table, old, 0, 1);
}

/* Like table_grow(), for an array that others may be reading. `place` is that of its address. */
static void grow_shared(const struct rule_interner *interner, void *place, size_t *capacity,
                        size_t bytes)
{
    if (bytes <= *capacity)
        return;
    const size_t larger = bytes + bytes / 2;
    work_charge(interner->work, larger / 2);
    void *copy = table_resize(interner->work, interner->table, NULL, larger, 1);
    void *old = NULL;
    memcpy(&old, place, sizeof old);
    if (old)
        memcpy(copy, old, *capacity);
    pthread_mutex_lock(&interner->sequences->lock);
    memcpy(place, &copy, sizeof copy);
    pthread_mutex_unlock(&interner->sequences->lock);
    *capacity = larger;
    table_resize(interner->work, interner->table, old, 0, 1);
}

/* The serial number of the record, which may be new. The builder reads without the lock. */
static int64_t find_or_add(const struct rule_interner *interner, uint32_t hash)
{
    struct rule_sequences *sequences = interner->sequences;
    const int64_t known = find(interner, hash);
    if (known != ABSENT)
        return known;
    const size_t serial = sequences->count;
    const size_t start = serial ? sequences->ends[serial - 1] : 0;
    if (2 * serial >= sequences->slot_count)
        double_slots(interner);
    grow_shared(interner, &sequences->bytes, &sequences->byte_capacity,
                start + interner->record_size);
    grow_shared(interner, &sequences->ends, &sequences->end_capacity,
                (serial + 1) * sizeof *sequences->ends);
    pthread_mutex_lock(&sequences->lock);
    memcpy(sequences->bytes + start, interner->record, interner->record_size);
    sequences->ends[sequences->count++] = start + interner->record_size;
    place(sequences->slots, sequences->slot_count,
          (struct sequence_slot){hash, (uint32_t)sequences->count});
    pthread_mutex_unlock(&sequences->lock);
    return (int64_t)serial;
}

static void add_as_builder(struct work *work UNUSED, struct table *table UNUSED, void *interner)
{
    find_or_add(interner, hash_record(interner));
}

static OUT_OF_LINE int64_t intern_record(struct rule_interner *interner, const int64_t *items,
                                         size_t count)
{
    work_charge(interner->work, STEPS_PER_PROBE + count);
    encode(interner, items, count);
    const uint32_t hash = hash_record(interner);
    if (table_is_building(interner->table))
        return find_or_add(interner, hash);
    for (;;) {
        lock(interner);
        const int64_t serial = find(interner, hash);
        pthread_mutex_unlock(&interner->sequences->lock);
        if (serial != ABSENT)
            return serial;
        table_build(interner->work, interner->table, add_as_builder, interner);
    }
}

int64_t rule_intern(struct rule_interner *interner, const int64_t *items, size_t count)
{
    int64_t base = MOST_BASE;
    int64_t largest = 0;
    work_charge(interner->work, 4 + count);
    for (size_t i = 0; i < count; i++) {
        base = MIN(base, items[i]);
        largest = MAX(largest, items[i]);
    }
    if (base < 0)
        return -1;
    const int width = 64 - __builtin_clzll((uint64_t)(MAX(largest, base) - base) | 1);
    if (width > MOST_WIDTH || count * (size_t)width > ITEM_BITS)
        return 2 * intern_record(interner, items, count);
    int64_t packed = 1;
    for (size_t i = 0; i < count; i++)
        packed = packed << width | (items[i] - base);
    return packed << ITEM_SHIFT | base << BASE_SHIFT | (width - 1) << WIDTH_SHIFT | PACKED;
}

static size_t unpack(int64_t word, int64_t *items)
{
    const int64_t base = word >> BASE_SHIFT & MOST_BASE;
    const int width = (int)(word >> WIDTH_SHIFT & (MOST_WIDTH - 1)) + 1;
    const int bits = 63 - __builtin_clzll((uint64_t)word);
    size_t count = 0;
    for (int shift = bits - width; shift >= ITEM_SHIFT; shift -= width)
        items[count++] = base + (word >> shift & ((1 << width) - 1));
    return count;
}

static size_t decode(struct span record, int64_t *items)
{
    size_t count = 0;
    int64_t item = 0;
    int shift = 0;
    for (size_t i = 0; i < record.length; i++) {
        const uint8_t byte = (uint8_t)record.start[i];
        item |= (int64_t)(byte % MORE) << shift;
        shift += 7;
        if (byte < MORE) {
            items[count++] = item;
            item = shift = 0;
        }
    }
    return count;
}

const int64_t *rule_interned_items(struct rule_interner *interner, int64_t word, size_t *count)
{
    for (size_t needed = ITEM_BITS;;) {
        if (needed > interner->item_capacity)
            interner->items = work_grow(interner->work, interner->items, &interner->item_capacity,
                                        needed, sizeof *interner->items);
        if (word & PACKED) {
            *count = unpack(word, interner->items);
            break;
        }
        lock(interner); /* memory cannot be taken under the lock, so a long record is read again */
        const struct span record = record_of(interner->sequences, (size_t)word / 2);
        needed = record.length;
        if (needed <= interner->item_capacity)
            *count = decode(record, interner->items);
        pthread_mutex_unlock(&interner->sequences->lock);
        if (needed <= interner->item_capacity)
            break;
    }
    work_charge(interner->work, 4 + *count);
    return interner->items;
}
