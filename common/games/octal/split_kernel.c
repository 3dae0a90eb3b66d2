/*
 * The three inner loops behind the table of a splitting game. A split into heaps a and b has the
 * value G(a) ^ G(b), and nearly all the time goes into such xors. `gather` collects the xors of a
 * fixed list of splits, for a whole block of heaps, as bit sets. `search` scans one heap's splits
 * for one value. `sift` scans them for a whole window of values. split_values.c says when each is
 * used.
 *
 * Each loop is written three times: in plain C, with loops of fixed length that a compiler can
 * vectorise; with AVX2; and with AVX-512 and GFNI. Only the functions marked AVX2 or AVX512 use
 * those instructions, so one build runs on any processor.
 */
#include "games/octal/split_kernel.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum {
    SEARCH_STRIDE = 32,
};

/* The set of x ^ code for each x in the set. */
static struct code_set xor_each(struct code_set set, unsigned code)
{
    static const uint64_t low_halves[] = {
        0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
        0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
    };
    for (unsigned bits = code % 64; bits; bits &= bits - 1) {
        const uint64_t low = low_halves[__builtin_ctz(bits)];
        const unsigned shift = bits & -bits;
        for (size_t i = 0; i < 2; i++)
            set.words[i] = (set.words[i] & low) << shift | (set.words[i] >> shift & low);
    }
    return code < 64 ? set : (struct code_set){{set.words[1], set.words[0]}};
}

static void gather(struct code_ring ring, struct probes probes, size_t from,
                   struct code_set found[SEQUENCE_BLOCK])
{
    memset(found, 0, SEQUENCE_BLOCK * sizeof *found);
    for (size_t next = 0; next < probes.count;) {
        const unsigned code = probes.items[next].code;
        struct code_set group[SEQUENCE_BLOCK] = {0};
        for (; next < probes.count && probes.items[next].code == code; next++) {
            const struct code_set *sets = code_ring_at(ring, from, probes.items[next]);
#pragma GCC unroll 16
            for (size_t i = 0; i < SEQUENCE_BLOCK; i++)
                group[i] = code_set_union(group[i], sets[i]);
        }
        for (size_t i = 0; i < SEQUENCE_BLOCK; i++)
            found[i] = code_set_union(found[i], xor_each(group[i], code));
    }
}

static size_t search(const uint16_t *values, size_t rest, size_t first, size_t end, uint16_t wanted)
{
    size_t a = first;
    for (; a + SEARCH_STRIDE <= end; a += SEARCH_STRIDE) {
        uint16_t hits = 0;
        for (size_t i = 0; i < SEARCH_STRIDE; i++)
            hits |= (uint16_t)(values[a + i] ^ values[rest - a - i]) == wanted ? 0xffff : 0;
        if (hits)
            break;
    }
    while (a < end && (values[a] ^ values[rest - a]) != wanted)
        a++;
    return a;
}

static void sift(const uint16_t *values, size_t rest, size_t first, size_t end,
                 struct value_window window)
{
    mark_row(window.seen, values, rest, first, end);
}

#ifdef __x86_64__

#define AVX2 __attribute__((target("avx2")))

enum {
    AVX2_BLOCK_VECTORS = SEQUENCE_BLOCK * sizeof(struct code_set) / sizeof(__m256i),
    AVX2_LANES = sizeof(__m256i) / sizeof(uint16_t),
    SIFT_BATCH = 2 * sizeof(__m256i), /* a bit for each of these splits makes a word */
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
AVX2 static void avx2_gather(struct code_ring ring, struct probes probes, size_t from,
                             struct code_set found[SEQUENCE_BLOCK])
{
    memset(found, 0, SEQUENCE_BLOCK * sizeof *found);
    for (size_t next = 0; next < probes.count;) {
        const unsigned low_bits = probes.items[next].group;
        __m256i sums[AVX2_BLOCK_VECTORS] = {0};
        do {
            const struct code_set *sets = code_ring_at(ring, from, probes.items[next]);
            const __m256i shuffle = xor_shuffle(probes.items[next].code / 8);
#pragma GCC unroll 8
            for (size_t i = 0; i < AVX2_BLOCK_VECTORS; i++)
                sums[i] |= _mm256_shuffle_epi8(load(sets + 2 * i), shuffle);
        } while (++next < probes.count && probes.items[next].group == low_bits);
#pragma GCC unroll 8
        for (size_t i = 0; i < AVX2_BLOCK_VECTORS; i++) {
            void *pair = found + 2 * i;
            _mm256_storeu_si256(pair, load(pair) | move_within_bytes(sums[i], low_bits));
        }
    }
}

/* In each lane i, the value of the split a + i, rest - a - i. */
AVX2 static inline __m256i avx2_splits(const uint16_t *values, size_t rest, size_t a)
{
    const uint16_t *larger = values + rest - a - (AVX2_LANES - 1);
    const __m256i halves_swapped =
        _mm256_loadu2_m128i((const void *)larger, (const void *)(larger + AVX2_LANES / 2));
    return load(values + a) ^ _mm256_shuffle_epi8(halves_swapped, xor_shuffle(14));
}

AVX2 static inline __m256i avx2_matches(const uint16_t *values, size_t rest, size_t a,
                                        __m256i wanted)
{
    return _mm256_cmpeq_epi16(avx2_splits(values, rest, a), wanted);
}

AVX2 static size_t avx2_search(const uint16_t *values, size_t rest, size_t first, size_t end,
                               uint16_t wanted)
{
    const __m256i all_wanted = _mm256_set1_epi16((short)wanted);
    size_t a = first;
    for (; a + 4 * AVX2_LANES <= end; a += 4 * AVX2_LANES) {
        __m256i hits = _mm256_setzero_si256();
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            hits |= avx2_matches(values, rest, a + i * AVX2_LANES, all_wanted);
        if (_mm256_movemask_epi8(hits))
            break;
    }
    for (; a + AVX2_LANES <= end; a += AVX2_LANES) {
        const unsigned hits =
            (unsigned)_mm256_movemask_epi8(avx2_matches(values, rest, a, all_wanted));
        if (hits)
            return a + (size_t)__builtin_ctz(hits) / sizeof *values;
    }
    return search(values, rest, a, end, wanted);
}

/*
 * Half of a window as a lookup table for a shuffle. Bit i of byte j is set if slot 16 i + j is
 * empty.
 */
AVX2 static inline __m256i empty_slots(const uint8_t *seen)
{
    __m128i bits = _mm_setzero_si128();
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        bits |= _mm_slli_epi16(_mm_loadu_si128((const void *)(seen + 16 * i)), (int)i);
    return _mm256_broadcastsi128_si256(~bits);
}

/* The window's slot for each of 32 splits, in no order. Packing clamps them to its ends. */
AVX2 static inline __m256i avx2_slots(const uint16_t *values, size_t rest, size_t a, __m256i base)
{
    return _mm256_packus_epi16(_mm256_sub_epi16(avx2_splits(values, rest, a), base),
                               _mm256_sub_epi16(avx2_splits(values, rest, a + AVX2_LANES), base));
}

/* A bit for each slot that is empty. A shuffle gives 0 where its index has the top bit. */
AVX2 static inline uint64_t which_are_empty(__m256i slots, __m256i lower, __m256i upper)
{
    const __m256i column = _mm256_shuffle_epi8(lower, slots) |
                           _mm256_shuffle_epi8(upper, slots ^ _mm256_set1_epi8(INT8_MIN));
    const __m256i row = _mm256_srli_epi16(slots, 4) & _mm256_set1_epi8(7);
    const __m256i bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)0x8040201008040201), row);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(column & bit, bit));
}

/*
 * Few splits leave a value that is still missing, and only those are marked one by one. A branch on
 * each would be mispredicted. So a first pass notes them in bit masks, and a second pass marks
 * them.
 */
AVX2 static void avx2_sift(const uint16_t *values, size_t rest, size_t first, size_t end,
                           struct value_window window)
{
    assert(end - first <= SIFT_STRETCH);
    uint8_t *seen = window.seen + window.base;
    const __m256i base = _mm256_set1_epi16((short)window.base);
    const __m256i lower = empty_slots(seen);
    const __m256i upper = empty_slots(seen + WINDOW_SLOTS / 2);
    uint8_t slots[SIFT_STRETCH / SIFT_BATCH][SIFT_BATCH];
    uint64_t hits[SIFT_STRETCH / SIFT_BATCH];
    uint64_t with_hits = 0;
    size_t a = first;
    for (size_t i = 0; a + SIFT_BATCH <= end; i++, a += SIFT_BATCH) {
        const __m256i some = avx2_slots(values, rest, a, base);
        const __m256i more = avx2_slots(values, rest, a + SIFT_BATCH / 2, base);
        _mm256_storeu_si256((void *)slots[i], some);
        _mm256_storeu_si256((void *)(slots[i] + SIFT_BATCH / 2), more);
        hits[i] = which_are_empty(some, lower, upper) | which_are_empty(more, lower, upper) << 32;
        with_hits |= (uint64_t)(hits[i] != 0) << i;
    }
    for (; with_hits; with_hits &= with_hits - 1) {
        const int i = __builtin_ctzll(with_hits);
        for (uint64_t left = hits[i]; left; left &= left - 1)
            seen[slots[i][__builtin_ctzll(left)]] = 1;
    }
    sift(values, rest, a, end, window);
}

#define AVX512 __attribute__((target("avx512f,avx512bw,gfni")))

enum {
    SETS_PER_VECTOR = sizeof(__m512i) / sizeof(struct code_set),
    AVX512_BLOCK_VECTORS = SEQUENCE_BLOCK / SETS_PER_VECTOR,
    AVX512_LANES = sizeof(__m512i) / sizeof(uint16_t),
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

AVX512 static void avx512_gather(struct code_ring ring, struct probes probes, size_t from,
                                 struct code_set found[SEQUENCE_BLOCK])
{
    __m512i sums[AVX512_BLOCK_VECTORS] = {0};
    for (size_t next = 0; next < probes.count; next++) {
        const struct split_probe probe = probes.items[next];
        const struct code_set *sets = code_ring_at(ring, from, probe);
        const __m512i bytes = byte_mover(probe.code / 8);
        const __m512i bits = _mm512_set1_epi64((long long)bit_movers[probe.code % 8]);
#pragma GCC unroll 8
        for (size_t i = 0; i < AVX512_BLOCK_VECTORS; i++) {
            const __m512i some = _mm512_loadu_si512(sets + i * SETS_PER_VECTOR);
            sums[i] |= _mm512_gf2p8affine_epi64_epi8(_mm512_shuffle_epi8(some, bytes), bits, 0);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < AVX512_BLOCK_VECTORS; i++)
        _mm512_storeu_si512(found + i * SETS_PER_VECTOR, sums[i]);
}

/* Bit i says that the split a + i, rest - a - i has the wanted value. */
AVX512 static inline uint64_t avx512_matches(const uint16_t *values, size_t rest, size_t a,
                                             __m512i wanted)
{
    static const uint16_t backwards[AVX512_LANES] = {31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21,
                                                     20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10,
                                                     9,  8,  7,  6,  5,  4,  3,  2,  1,  0};
    const __m512i larger = _mm512_permutexvar_epi16(
        _mm512_loadu_si512(backwards), _mm512_loadu_si512(values + rest - a - (AVX512_LANES - 1)));
    return _mm512_cmpeq_epi16_mask(_mm512_loadu_si512(values + a) ^ wanted, larger);
}

AVX512 static size_t avx512_search(const uint16_t *values, size_t rest, size_t first, size_t end,
                                   uint16_t wanted)
{
    const __m512i all_wanted = _mm512_set1_epi16((short)wanted);
    size_t a = first;
    for (; a + 2 * AVX512_LANES <= end; a += 2 * AVX512_LANES) {
        const uint64_t hits = avx512_matches(values, rest, a, all_wanted) |
                              avx512_matches(values, rest, a + AVX512_LANES, all_wanted)
                                  << AVX512_LANES;
        if (hits)
            return a + (size_t)__builtin_ctzll(hits);
    }
    return search(values, rest, a, end, wanted);
}

#endif

const struct split_kernel *split_kernel_for(enum kernel_choice choice)
{
    static const struct split_kernel portable = {gather, search, sift, CODE_COUNT - 1};
    const bool any = choice == KERNEL_FASTEST;
#ifdef __x86_64__
    static const struct split_kernel avx2 = {avx2_gather, avx2_search, avx2_sift, 7};
    static const struct split_kernel avx512 = {avx512_gather, avx512_search, avx2_sift, 0};
    if ((any || choice == KERNEL_AVX512) && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("gfni"))
        return &avx512;
    if ((any || choice == KERNEL_AVX2) && __builtin_cpu_supports("avx2"))
        return &avx2;
#endif
    return any || choice == KERNEL_PORTABLE ? &portable : NULL;
}
