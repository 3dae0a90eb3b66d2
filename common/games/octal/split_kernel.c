/* The kernel in plain C, in loops of fixed length that a compiler can turn into vectors. */
#include "games/octal/split_kernel.h"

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

const struct split_kernel split_kernel_portable = {gather, search, CODE_COUNT - 1};

const struct split_kernel *split_kernel_for(enum kernel_choice choice)
{
    const struct split_kernel *avx2 = split_kernel_avx2();
    const struct split_kernel *avx512 = split_kernel_avx512();
    if (choice == KERNEL_AVX512 || (choice == KERNEL_FASTEST && avx512))
        return avx512;
    if (choice == KERNEL_AVX2 || (choice == KERNEL_FASTEST && avx2))
        return avx2;
    return &split_kernel_portable;
}
