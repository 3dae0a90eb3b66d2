/* The kernel with AVX-512 and GFNI. Only these functions use them. */
#include "games/octal/split_kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX512 __attribute__((target("avx512f,avx512bw,gfni")))

enum {
    SETS_PER_VECTOR = sizeof(__m512i) / sizeof(struct code_set),
    BLOCK_VECTORS = SEQUENCE_BLOCK / SETS_PER_VECTOR,
    LANES = sizeof(__m512i) / sizeof(uint16_t),
};

/* For each x below 8, the matrix over GF(2) that moves bit i of a byte to i ^ x. */
static const uint64_t bit_movers[8] = {
    0x0102040810204080, 0x0201080420108040, 0x0408010240801020, 0x0804020180402010,
    0x1020408001020408, 0x2010804002010804, 0x4080102004080102, 0x8040201008040201,
};

/* The byte shuffle that moves byte i of each set to i ^ `change`. */
AVX512 static inline __m512i byte_mover(unsigned change)
{
    const __m512i identity = _mm512_set4_epi32(0x0f0e0d0c, 0x0b0a0908, 0x07060504, 0x03020100);
    return identity ^ _mm512_set1_epi8((char)change);
}

AVX512 static void gather(struct code_ring ring, struct probes probes, size_t from,
                          struct code_set found[SEQUENCE_BLOCK])
{
    __m512i sums[BLOCK_VECTORS] = {0};
    for (size_t next = 0; next < probes.count; next++) {
        const struct probe probe = probes.items[next];
        const struct code_set *sets = code_ring_at(ring, from, probe);
        const __m512i bytes = byte_mover(probe.code / 8);
        const __m512i bits = _mm512_set1_epi64((long long)bit_movers[probe.code % 8]);
#pragma GCC unroll 8
        for (size_t i = 0; i < BLOCK_VECTORS; i++) {
            const __m512i some = _mm512_loadu_si512(sets + i * SETS_PER_VECTOR);
            sums[i] |= _mm512_gf2p8affine_epi64_epi8(_mm512_shuffle_epi8(some, bytes), bits, 0);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK_VECTORS; i++)
        _mm512_storeu_si512(found + i * SETS_PER_VECTOR, sums[i]);
}

/* Bit i says that the split a + i, rest - a - i has the wanted value. */
AVX512 static inline uint64_t matches(const uint16_t *values, size_t rest, size_t a, __m512i wanted)
{
    static const uint16_t backwards[LANES] = {31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21,
                                              20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10,
                                              9,  8,  7,  6,  5,  4,  3,  2,  1,  0};
    const __m512i larger = _mm512_permutexvar_epi16(
        _mm512_loadu_si512(backwards), _mm512_loadu_si512(values + rest - a - (LANES - 1)));
    return _mm512_cmpeq_epi16_mask(_mm512_loadu_si512(values + a) ^ wanted, larger);
}

AVX512 static size_t search(const uint16_t *values, size_t rest, size_t first, size_t end,
                            uint16_t wanted)
{
    const __m512i all_wanted = _mm512_set1_epi16((short)wanted);
    size_t a = first;
    for (; a + 2 * LANES <= end; a += 2 * LANES) {
        const uint64_t hits = matches(values, rest, a, all_wanted) |
                              matches(values, rest, a + LANES, all_wanted) << LANES;
        if (hits)
            return a + (size_t)__builtin_ctzll(hits);
    }
    return split_kernel_portable.search(values, rest, a, end, wanted);
}

const struct split_kernel *split_kernel_avx512(void)
{
    static const struct split_kernel kernel = {gather, search, 0};
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("gfni") ? &kernel : NULL;
}

#else

const struct split_kernel *split_kernel_avx512(void)
{
    return NULL;
}

#endif
