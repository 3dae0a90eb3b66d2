/*
 * A hash table from states to results, for states that are too scattered for an array.
 *
 * An *entry* is one word, with a key above one more than the result. The entries of a *bucket* fill
 * a line of the processor's cache, and are compared without a branch. A full bucket overflows into
 * the next. The key is usually the whole state, packed. Where that does not fit, the key is a hash,
 * and the states lie in a second array.
 *
 * One thread may add entries while others read.
 */
#pragma once

#include "language/tree.h"
#include "rule/lanes.h"

enum {
    RULE_BUCKET = 8,               /* entries */
    RULE_CACHED_ENTRIES = 1 << 15, /* more do not fit in the processor's nearer caches */
};

/* It starts zeroed but for its seed, and then has no room. */
struct rule_hash {
    void *block;
    uint64_t *entries; /* 0 is none */
    int64_t *states;   /* by entry; NULL if the keys are packed */
    size_t size;       /* in entries: a power of two */
    size_t used;
    uint64_t seed;                       /* so that no rule can aim its states at one bucket */
    unsigned char bits[RULE_MOST_WIDTH]; /* of each number in a packed key */
    unsigned char result_bits;
};

#define RULE_NO_KEY UINT64_MAX /* of a state that the table cannot hold */

/* The cost of a look-up among several at once. It waits for the memory longer in a larger table. */
static inline uint64_t rule_hash_steps(const struct rule_hash *hash)
{
    return hash->size > 64 * RULE_CACHED_ENTRIES ? 36 : 12;
}

INLINE uint64_t rule_mix(uint64_t word)
{
    word *= UINT64_C(0x9e3779b97f4a7c15);
    return (word ^ word >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
}

INLINE uint64_t rule_hash_key(const struct rule_hash *hash, size_t width, const int64_t *state)
{
    uint64_t key = 0;
    uint64_t excess = hash->size == 0;
    for (size_t i = 0; i < width; i++) {
        const uint64_t number = (uint64_t)state[i];
        key = hash->states ? rule_mix(key ^ hash->seed ^ number) : key << hash->bits[i] | number;
        excess |= number >> hash->bits[i];
    }
    if (excess)
        return RULE_NO_KEY;
    return hash->states ? key >> hash->result_bits : key;
}

/* The first entry of the bucket where the search for a key begins. */
INLINE size_t rule_hash_home(const struct rule_hash *hash, uint64_t key)
{
    return rule_mix(key ^ hash->seed) >> (__builtin_clzll(hash->size) + 1) & -(size_t)RULE_BUCKET;
}

INLINE void rule_hash_prefetch(const struct rule_hash *hash, size_t width, uint64_t key)
{
    __builtin_prefetch(hash->entries + rule_hash_home(hash, key));
    if (hash->states)
        __builtin_prefetch(hash->states + rule_hash_home(hash, key) * width);
}

/* One more than the state's result; or 0. An entry's state was written before the entry. */
INLINE uint32_t rule_hash_find(const struct rule_hash *hash, size_t width, const int64_t *state,
                               uint64_t key)
{
    const uint64_t base = key << hash->result_bits;
    const uint64_t end = UINT64_C(1) << hash->result_bits;
    const int64_t *states = hash->states;
    const uint64_t *entries = hash->entries;
    for (size_t first = rule_hash_home(hash, key);;
         first = (first + RULE_BUCKET) & (hash->size - 1)) {
        uint64_t least = UINT64_MAX; /* the entries of other keys give numbers from `end` up */
        uint64_t entry = 0;
#pragma GCC unroll 8
        for (size_t i = first; i < first + RULE_BUCKET; i++) {
            entry = __atomic_load_n(&entries[i], __ATOMIC_ACQUIRE);
            const uint64_t result = entry - base - 1;
            if (!states ||
                (result < end - 1 && memcmp(states + i * width, state, width * sizeof *state) == 0))
                least = MIN(least, result);
        }
        if ((least < end - 1) | (entry == 0))
            return least < end - 1 ? (uint32_t)least + 1 : 0;
    }
}

/* Lays out an empty table for so many states, up to a corner and a result. Returns its bytes. */
size_t rule_hash_plan(struct rule_hash *hash, size_t width, size_t count, const int64_t *corner,
                      uint32_t largest);

/* Gives it those bytes, zeroed. */
void rule_hash_place(struct rule_hash *hash, void *block);

bool rule_hash_has_room(const struct rule_hash *hash, size_t width, const int64_t *state,
                        uint32_t result);

/* The state must be new, and there must be room for it. */
void rule_hash_add(struct rule_hash *hash, size_t width, const int64_t *state, uint32_t result);

/* Copies out what an entry holds, and says whether it holds anything. */
bool rule_hash_read(const struct rule_hash *hash, size_t width, size_t index, int64_t *state,
                    uint32_t *result);
