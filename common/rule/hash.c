/* Lays out a hash table's keys, and adds and lists its entries. */
#include "rule/hash.h"

#include "language/arithmetic.h"

enum {
    FEWEST_ENTRIES = 2 * RULE_BUCKET,
    BUCKET_BYTES = RULE_BUCKET * sizeof(uint64_t),
    MOST_RESULT_BITS = 31,
    NATURAL_BITS = 63,
};

static bool is_crowded(size_t used, size_t size)
{
    return 4 * used > 3 * size;
}

static bool is_packed(const struct rule_hash *hash)
{
    return hash->bits[0] < NATURAL_BITS;
}

/* The spare bits are shared out, so that larger states seldom need a new table. */
size_t rule_hash_plan(struct rule_hash *hash, size_t width, size_t count, const int64_t *corner,
                      uint32_t largest)
{
    *hash = (struct rule_hash){.size = FEWEST_ENTRIES, .seed = hash->seed};
    while (is_crowded(count, hash->size))
        hash->size *= 2;
    const int64_t result_bits = bit_length(largest + 1, 0, NULL);
    int64_t spare = 64 - result_bits;
    for (size_t i = 0; i < width; i++)
        spare -= bit_length(corner[i], 0, NULL);
    const int64_t share = spare / (int64_t)(width + 1);
    for (size_t i = 0; i < width; i++)
        hash->bits[i] =
            (unsigned char)(spare < 0 ? NATURAL_BITS : bit_length(corner[i], 0, NULL) + share);
    hash->result_bits =
        (unsigned char)(spare < 0 ? MOST_RESULT_BITS : MIN(result_bits + share, MOST_RESULT_BITS));
    return BUCKET_BYTES + hash->size * (is_packed(hash) ? 1 : 1 + width) * sizeof *hash->entries;
}

void rule_hash_place(struct rule_hash *hash, void *block)
{
    hash->block = block;
    hash->entries = (void *)((char *)block + -(uintptr_t)block % BUCKET_BYTES);
    hash->states = is_packed(hash) ? NULL : (int64_t *)hash->entries + hash->size;
}

bool rule_hash_has_room(const struct rule_hash *hash, size_t width, const int64_t *state,
                        uint32_t result)
{
    return !is_crowded(hash->used + 1, hash->size) && (result + 1) >> hash->result_bits == 0 &&
           rule_hash_key(hash, width, state) != RULE_NO_KEY;
}

void rule_hash_add(struct rule_hash *hash, size_t width, const int64_t *state, uint32_t result)
{
    const uint64_t key = rule_hash_key(hash, width, state);
    size_t index = rule_hash_home(hash, key);
    while (hash->entries[index + RULE_BUCKET - 1])
        index = (index + RULE_BUCKET) & (hash->size - 1);
    for (size_t half = RULE_BUCKET / 2; half > 0; half /= 2) /* a bucket fills from its start */
        index += hash->entries[index + half - 1] ? half : 0;
    for (size_t i = 0; hash->states && i < width; i++)
        hash->states[index * width + i] = state[i];
    __atomic_store_n(&hash->entries[index], key << hash->result_bits | (result + 1),
                     __ATOMIC_RELEASE);
    hash->used++;
}

static uint64_t take_bits(uint64_t *word, unsigned bits)
{
    const uint64_t low = *word & ((UINT64_C(1) << bits) - 1);
    *word >>= bits;
    return low;
}

bool rule_hash_read(const struct rule_hash *hash, size_t width, size_t index, int64_t *state,
                    uint32_t *result)
{
    uint64_t entry = hash->entries[index];
    if (entry == 0)
        return false;
    *result = (uint32_t)take_bits(&entry, hash->result_bits) - 1;
    for (size_t i = width; i-- > 0;)
        state[i] = hash->states ? hash->states[index * width + i]
                                : (int64_t)take_bits(&entry, hash->bits[i]);
    return true;
}
