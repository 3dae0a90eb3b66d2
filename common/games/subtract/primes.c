/*
 * The values of the game that takes a prime.
 *
 * Primes are too many to try each from every heap. Instead, for each value in turn, try the smaller
 * heaps that have it and are an odd distance away. If there are many, a prime distance turns up
 * soon; and the value that is missing is in practice one with few such heaps.
 */
#include "games/subtract/subtract.h"

enum {
    STEPS_PER_TRIAL = 24,
};

struct prime_builder {
    struct sequence_state sequence;
    struct sieve sieve; /* the present builder's */
    uint32_t largest_value;

    /* Chains of the heaps with one value and parity, largest first. A link is 1 + a heap, or 0. */
    uint32_t (*chains)[2];
    uint32_t *links;
};

static void prepare(struct work *work, struct table *table, size_t length)
{
    struct prime_builder *builder = table_state(table);
    builder->sieve = sieve_reach(work, length);
    builder->links = table_grow(work, table, builder->links, length, sizeof *builder->links);
}

static bool can_leave(const struct prime_builder *builder, size_t heap, uint32_t value,
                      uint64_t *trials)
{
    for (uint32_t link = builder->chains[value][!(heap % 2)]; link;
         link = builder->links[link - 1]) {
        ++*trials;
        if (sieve_is_prime(builder->sieve, heap - (link - 1)))
            return true;
    }
    return false;
}

static uint64_t build_block(struct work *work, struct table *table, void *items, size_t from)
{
    struct prime_builder *builder = table_state(table);
    uint32_t *values = items;
    builder->chains = table_grow(work, table, builder->chains,
                                 builder->largest_value + SEQUENCE_BLOCK + 1, sizeof(uint32_t[2]));
    uint64_t trials = 0;
    for (size_t heap = from; heap < from + SEQUENCE_BLOCK; heap++) {
        uint32_t value = 0;
        while ((heap >= 2 && values[heap - 2] == value) || can_leave(builder, heap, value, &trials))
            value++;
        values[heap] = value;
        builder->links[heap] = builder->chains[value][heap % 2];
        builder->chains[value][heap % 2] = (uint32_t)heap + 1;
        if (value > builder->largest_value)
            builder->largest_value = value;
    }
    return STEPS_PER_TRIAL * trials;
}

struct sequence sequence_of_prime_takes(void)
{
    static const struct sequence_kind kind =
        SEQUENCE_KIND(struct prime_builder, uint32_t, prepare, build_block);
    return sequence_of(&kind, NULL, 0, (struct period_test){PERIOD_UNPROVABLE, 0});
}
