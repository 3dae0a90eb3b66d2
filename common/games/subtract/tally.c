/* Counts of values, under a tree of bits that leads to the gaps among them. */
#include "games/subtract/tally.h"

static uint64_t bit_of(size_t index)
{
    return (uint64_t)1 << index % 64;
}

void tally_reserve(struct work *work, struct table *table, struct tally *tally, size_t largest)
{
    size_t count = largest + 2;
    tally->counts = table_grow(work, table, tally->counts, count, sizeof *tally->counts);
    for (size_t level = 0; level < TALLY_LEVELS; level++) {
        count = count / 64 + 2;
        tally->full[level] = table_grow(work, table, tally->full[level], count, sizeof(uint64_t));
    }
}

void tally_add(struct tally *tally, uint32_t value)
{
    if (tally->counts[value]++ > 0)
        return;
    for (size_t level = 0, index = value;; level++, index /= 64) {
        uint64_t *word = &tally->full[level][index / 64];
        *word |= bit_of(index);
        if (*word != UINT64_MAX)
            return;
    }
}

void tally_remove(struct tally *tally, uint32_t value)
{
    if (--tally->counts[value] > 0)
        return;
    for (size_t level = 0, index = value;; level++, index /= 64) {
        uint64_t *word = &tally->full[level][index / 64];
        const bool was_full = *word == UINT64_MAX;
        *word &= ~bit_of(index);
        if (!was_full)
            return;
    }
}

uint32_t tally_next_absent(const struct tally *tally, uint32_t value)
{
    size_t level = 0;
    size_t index = value;
    uint64_t gaps = 0;
    while (!(gaps = ~tally->full[level][index / 64] & -bit_of(index))) {
        index = index / 64 + 1;
        level++;
    }
    index = index / 64 * 64 + (size_t)__builtin_ctzll(gaps);
    while (level-- > 0)
        index = index * 64 + (size_t)__builtin_ctzll(~tally->full[level][index]);
    return (uint32_t)index;
}
