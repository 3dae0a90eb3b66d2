/*
 * Values by the mex rule. A lone take costs one lookup for each heap. A long range of takes costs
 * about as little, since from one heap to the next only one option enters it and one leaves.
 * While values are small and no range is in play, each take is tried for a whole block at once.
 */
#include "tables/takes.h"

#include "tables/tally.h"

enum {
    SHORTEST_SLIDING_RANGE = 32,
    /* Of a heap's row of marks: no power of two, so that rows fall in different cache sets. */
    ROW_LENGTH = 1024 + 64,
    STEPS_PER_HEAP = 8,
    STEPS_PER_TAKE = 2,
    STEPS_PER_RANGE = 10,
    STEPS_PER_TAKE_OF_BLOCK = 6,
};

struct take_builder {
    struct sequence_state sequence;
    uint32_t largest_value;

    /* Both lists rise, and hold at least the takes that fit the heaps being built. */
    uint32_t *takes;
    size_t take_count;
    struct take_range *ranges;
    size_t range_count;

    uint32_t *seen_at;  /* for each value, 1 + the last heap that left it by a lone take */
    struct tally tally; /* the values that the ranges leave */
};

static void add_take(struct work *work, struct table *table, size_t take)
{
    struct take_builder *builder = table_state(table);
    builder->takes =
        table_grow(work, table, builder->takes, builder->take_count + 1, sizeof *builder->takes);
    builder->takes[builder->take_count++] = (uint32_t)take;
}

static void add_range(struct work *work, struct table *table, struct take_range range)
{
    struct take_builder *builder = table_state(table);
    if (range.last - range.first + 1 < SHORTEST_SLIDING_RANGE) {
        for (size_t take = range.first; take <= range.last; take++)
            add_take(work, table, take);
        return;
    }
    builder->ranges =
        table_grow(work, table, builder->ranges, builder->range_count + 1, sizeof range);
    builder->ranges[builder->range_count++] = range;
}

static void list_finite_set(struct work *work, struct table *table, size_t length)
{
    struct take_builder *builder = table_state(table);
    const struct take_range *ranges = table_key(table);
    const size_t count = table_key_size(table) / sizeof *ranges;
    builder->take_count = builder->range_count = 0;
    for (size_t i = 0; i < count && ranges[i].first < length; i++)
        add_range(work, table, ranges[i]);
}

static void list_squares(struct work *work, struct table *table, size_t length)
{
    const struct take_builder *builder = table_state(table);
    for (size_t root = builder->take_count + 1; root * root < length; root++)
        add_take(work, table, root * root);
}

static void list_fibonacci_numbers(struct work *work, struct table *table, size_t length)
{
    struct take_builder *builder = table_state(table);
    builder->take_count = 0;
    for (size_t before = 1, take = 1; take < length; take += before, before = take - before)
        add_take(work, table, take);
}

/* Moves each range's options on from the heap before this one, and returns how many are in play. */
static size_t slide_ranges(struct take_builder *builder, const uint32_t *values, size_t heap)
{
    size_t i = 0;
    for (; i < builder->range_count && builder->ranges[i].first <= heap; i++) {
        tally_add(&builder->tally, values[heap - builder->ranges[i].first]);
        if (heap > builder->ranges[i].last)
            tally_remove(&builder->tally, values[heap - builder->ranges[i].last - 1]);
    }
    return i;
}

static size_t mark_takes(const struct take_builder *builder, const uint32_t *values, size_t heap)
{
    const uint32_t *takes = builder->takes;
    uint32_t *seen_at = builder->seen_at;
    const size_t count = builder->take_count;
    size_t i = 0;
    for (; i < count && takes[i] <= heap; i++)
        seen_at[values[heap - takes[i]]] = (uint32_t)heap + 1;
    return i;
}

static uint32_t least_unseen(const struct take_builder *builder, size_t heap)
{
    for (uint32_t value = 0;; value++) {
        if (builder->range_count)
            value = tally_next_absent(&builder->tally, value);
        if (builder->seen_at[value] != heap + 1)
            return value;
    }
}

static uint64_t build_by_heaps(struct work *work, struct table *table, uint32_t *values,
                               size_t from, size_t bound)
{
    struct take_builder *builder = table_state(table);
    builder->seen_at = table_grow(work, table, builder->seen_at, bound + 1, sizeof(uint32_t));
    if (builder->range_count && builder->tally.capacity <= bound) {
        void *old = builder->tally.full[0];
        void *block = table_resize(work, table, NULL, tally_bytes(2 * bound, true), 1);
        tally_move(&builder->tally, block, 2 * bound, true);
        table_resize(work, table, old, 0, 1);
    }

    uint64_t steps = 0;
    for (size_t heap = from; heap < from + SEQUENCE_BLOCK; heap++) {
        steps += STEPS_PER_RANGE * slide_ranges(builder, values, heap);
        steps += STEPS_PER_TAKE * mark_takes(builder, values, heap);
        values[heap] = least_unseen(builder, heap);
    }
    return steps;
}

/* Marks the takes from the `next` on that fit the whole block, and returns where they end. */
static size_t mark_rows(const struct take_builder *builder, const uint32_t *values, size_t from,
                        size_t next, uint8_t rows[SEQUENCE_BLOCK][ROW_LENGTH])
{
    const uint32_t *takes = builder->takes;
    const size_t count = builder->take_count;
    for (; next < count && takes[next] <= from; next++) {
        const uint32_t *options = values + from - takes[next];
        __builtin_prefetch(options + 2 * SEQUENCE_BLOCK);
#pragma GCC unroll 16
        for (size_t i = 0; i < SEQUENCE_BLOCK; i++)
            rows[i][options[i]] = 1;
    }
    return next;
}

/* The shortest takes leave heaps of the block itself, and the longest fit only its later heaps. */
static uint64_t build_by_takes(const struct take_builder *builder, uint32_t *values, size_t from,
                               size_t bound)
{
    uint8_t rows[SEQUENCE_BLOCK][ROW_LENGTH];
    for (size_t i = 0; i < SEQUENCE_BLOCK; i++)
        memset(rows[i], 0, bound);
    const uint32_t *takes = builder->takes;
    size_t shortest = 0;
    while (shortest < builder->take_count && takes[shortest] < SEQUENCE_BLOCK)
        shortest++;
    const size_t longest = mark_rows(builder, values, from, shortest, rows);

    for (size_t i = 0, heap = from; i < SEQUENCE_BLOCK; i++, heap++) {
        for (size_t j = 0; j < shortest; j++)
            rows[i][values[heap - takes[j]]] = 1;
        for (size_t j = longest; j < builder->take_count && takes[j] <= heap; j++)
            rows[i][values[heap - takes[j]]] = 1;
        values[heap] = (uint32_t)((uint8_t *)memchr(rows[i], 0, bound) - rows[i]);
    }
    return STEPS_PER_TAKE_OF_BLOCK * longest + SEQUENCE_BLOCK * shortest;
}

static uint64_t build_block(struct work *work, struct table *table, void *items, size_t from)
{
    struct take_builder *builder = table_state(table);
    uint32_t *values = items;
    const size_t end = from + SEQUENCE_BLOCK;
    const size_t bound = builder->largest_value + SEQUENCE_BLOCK + 1; /* above each new value */
    const bool slides = builder->range_count && builder->ranges[0].first < end;
    const uint64_t steps = from == 0 || slides || bound > ROW_LENGTH
                               ? build_by_heaps(work, table, values, from, bound)
                               : build_by_takes(builder, values, from, bound);
    for (size_t heap = from; heap < end; heap++)
        if (values[heap] > builder->largest_value)
            builder->largest_value = values[heap];
    return STEPS_PER_HEAP * SEQUENCE_BLOCK + steps;
}

#define TAKE_KIND(list_takes) SEQUENCE_KIND(struct take_builder, uint32_t, list_takes, build_block)

struct sequence sequence_of_takes(const struct take_range *ranges, size_t count)
{
    static const struct sequence_kind kind = TAKE_KIND(list_finite_set);
    const struct period_test test = {PERIOD_OF_TAKES, count ? ranges[count - 1].last : 1};
    return sequence_of(&kind, ranges, count * sizeof *ranges, test);
}

struct sequence sequence_of_square_takes(void)
{
    static const struct sequence_kind kind = TAKE_KIND(list_squares);
    return sequence_of(&kind, NULL, 0, (struct period_test){PERIOD_UNPROVABLE, 0});
}

struct sequence sequence_of_fibonacci_takes(void)
{
    static const struct sequence_kind kind = TAKE_KIND(list_fibonacci_numbers);
    return sequence_of(&kind, NULL, 0, (struct period_test){PERIOD_UNPROVABLE, 0});
}
