/* The kernel with AVX2. Only these functions use it, so the build runs on any processor. */
#include "games/octal/split_kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    BLOCK_VECTORS = SEQUENCE_BLOCK * sizeof(struct code_set) / sizeof(__m256i),
    LANES = sizeof(__m256i) / sizeof(uint16_t),
};

AVX2 static inline __m256i load(const void *address)
{
    return _mm256_loadu_si256(address);
}

/* The byte shuffle that moves byte i of each half to i ^ `change`. */
AVX2 static inline __m256i xor_shuffle(unsigned change)
{
    const __m128i identity = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm256_xor_si256(_mm256_broadcastsi128_si256(identity), _mm256_set1_epi8((char)change));
}

/* Swaps neighbouring runs of `width` bits; `low` marks the lower run of each pair. */
AVX2 static inline __m256i swap_bits(__m256i sets, int width, char low)
{
    const __m256i mask = _mm256_set1_epi8(low);
    return _mm256_or_si256(_mm256_slli_epi16(_mm256_and_si256(sets, mask), width),
                           _mm256_and_si256(_mm256_srli_epi16(sets, width), mask));
}

AVX2 static inline __m256i move_within_bytes(__m256i sets, unsigned low_bits)
{
    if (low_bits & 1)
        sets = swap_bits(sets, 1, 0x55);
    if (low_bits & 2)
        sets = swap_bits(sets, 2, 0x33);
    return low_bits & 4 ? swap_bits(sets, 4, 0x0f) : sets;
}

/*
 * A code's upper bits move whole bytes of a set, which is one shuffle. Its three lowest move bits
 * within a byte, which is slower, and so is done once for all the probes that share them.
 */
AVX2 static void gather(struct code_ring ring, struct probes probes, size_t from,
                        struct code_set found[SEQUENCE_BLOCK])
{
    memset(found, 0, SEQUENCE_BLOCK * sizeof *found);
    for (size_t next = 0; next < probes.count;) {
        const unsigned low_bits = probes.items[next].group;
        __m256i sums[BLOCK_VECTORS] = {0};
        do {
            const struct code_set *sets = code_ring_at(ring, from, probes.items[next]);
            const __m256i shuffle = xor_shuffle(probes.items[next].code / 8);
#pragma GCC unroll 8
            for (size_t i = 0; i < BLOCK_VECTORS; i++)
                sums[i] |= _mm256_shuffle_epi8(load(sets + 2 * i), shuffle);
        } while (++next < probes.count && probes.items[next].group == low_bits);
#pragma GCC unroll 8
        for (size_t i = 0; i < BLOCK_VECTORS; i++) {
            void *pair = found + 2 * i;
            _mm256_storeu_si256(pair, load(pair) | move_within_bytes(sums[i], low_bits));
        }
    }
}

/* All ones in each lane i where the split a + i, rest - a - i has the wanted value. */
AVX2 static inline __m256i matches(const uint16_t *values, size_t rest, size_t a, __m256i wanted)
{
    const uint16_t *larger = values + rest - a - (LANES - 1);
    const __m256i halves_swapped =
        _mm256_loadu2_m128i((const void *)larger, (const void *)(larger + LANES / 2));
    const __m256i reversed = _mm256_shuffle_epi8(halves_swapped, xor_shuffle(14));
    return _mm256_cmpeq_epi16(_mm256_xor_si256(load(values + a), wanted), reversed);
}

AVX2 static size_t search(const uint16_t *values, size_t rest, size_t first, size_t end,
                          uint16_t wanted)
{
    const __m256i all_wanted = _mm256_set1_epi16((short)wanted);
    size_t a = first;
    for (; a + 4 * LANES <= end; a += 4 * LANES) {
        __m256i hits = _mm256_setzero_si256();
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            hits |= matches(values, rest, a + i * LANES, all_wanted);
        if (_mm256_movemask_epi8(hits))
            break;
    }
    for (; a + LANES <= end; a += LANES) {
        const unsigned hits = (unsigned)_mm256_movemask_epi8(matches(values, rest, a, all_wanted));
        if (hits)
            return a + (size_t)__builtin_ctz(hits) / sizeof *values;
    }
    return split_kernel_portable.search(values, rest, a, end, wanted);
}

const struct split_kernel *split_kernel_avx2(void)
{
    static const struct split_kernel kernel = {gather, search, 7};
    return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}

#else

const struct split_kernel *split_kernel_avx2(void)
{
    return NULL;
}

#endif
