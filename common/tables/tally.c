/* A bit set under a tree of "this word is full" bits, so a search for a gap skips long runs. */
#include "tables/tally.h"

#include <string.h>

static uint64_t bit_of(size_t index)
{
    return (uint64_t)1 << index % 64;
}

/* Each level ends with a spare word, so a search for a gap always finds one. */
static size_t words_at(size_t capacity, size_t level)
{
    return (capacity >> 6 * (level + 1)) + 2;
}

size_t tally_bytes(size_t capacity, bool has_counts)
{
    size_t bytes = has_counts ? capacity * sizeof(uint32_t) : 0;
    for (size_t level = 0; level < TALLY_LEVELS; level++)
        bytes += words_at(capacity, level) * sizeof(uint64_t);
    return bytes;
}

void tally_move(struct tally *tally, void *block, size_t capacity, bool has_counts)
{
    uint64_t *words = block;
    for (size_t level = 0; level < TALLY_LEVELS; level++) {
        if (tally->full[level])
            memcpy(words, tally->full[level], words_at(tally->capacity, level) * sizeof *words);
        tally->full[level] = words;
        words += words_at(capacity, level);
    }
    if (tally->counts)
        memcpy(words, tally->counts, tally->capacity * sizeof *tally->counts);
    tally->counts = has_counts ? (uint32_t *)words : NULL;
    tally->capacity = capacity;
}

void tally_add(struct tally *tally, uint32_t value)
{
    if (tally->counts && tally->counts[value]++ > 0)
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
    if (value >= tally->capacity)
        return value;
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
