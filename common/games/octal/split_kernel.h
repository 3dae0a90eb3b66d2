/* The inner loops of the table of a splitting game, written once for each kind of processor. */
#pragma once

#include <stdalign.h>

#include "tables/sequence.h"

enum {
    CODE_COUNT = 128,
    CODED_VALUES = 2 * CODE_COUNT, /* a rare and a common one for each code */
    WINDOW_SLOTS = 256,
    SIFT_STRETCH = 1024, /* the most splits that are sifted at once */
    /* Looking up several values before marking any keeps the loads from waiting for the stores. */
    MARK_BATCH = 8,
};

/*
 * A bit set of codes. A *code* is a value's rank among the rare or among the common values: see
 * sparse_code().
 */
struct code_set {
    alignas(16) uint64_t words[2];
};

/* The set of this one code, or the empty set if it is too large. No branch depends on it. */
static inline struct code_set code_set_of(unsigned code)
{
    const uint64_t low = code / 64 == 0;
    const uint64_t high = code / 64 == 1;
    return (struct code_set){{low << code % 64, high << code % 64}};
}

static inline struct code_set code_set_union(struct code_set a, struct code_set b)
{
    return (struct code_set){{a.words[0] | b.words[0], a.words[1] | b.words[1]}};
}

/*
 * A *probe* is a split that is tried for every heap. One piece is fixed, and the other piece is the
 * heap less `distance`.
 */
struct split_probe {
    uint32_t distance;
    uint8_t code;  /* of the fixed piece */
    uint8_t group; /* the kernel's `group_bits` of the code */
};

/* Probes are sorted by group, and then by distance, so that neighbours share cache lines. */
struct probes {
    struct split_probe *items;
    size_t count;
};

/*
 * A ring buffer of the latest heaps. Each entry is the set that holds just the heap's code, or the
 * empty set. A heap's index is its size modulo `size`, which is a power of two. The first block is
 * repeated after the last, so that a block can be read without wrapping round.
 */
struct code_ring {
    struct code_set *sets;
    size_t size;
};

/* The sets of the probe's other pieces, for the block of heaps at `from`. */
static inline const struct code_set *code_ring_at(struct code_ring ring, size_t from,
                                                  struct split_probe probe)
{
    return ring.sets + ((from - probe.distance) & (ring.size - 1));
}

static inline void mark_batch(uint8_t *seen, const unsigned batch[MARK_BATCH])
{
#pragma GCC unroll 8
    for (size_t j = 0; j < MARK_BATCH; j++)
        seen[batch[j]] = 1;
}

/* Marks values[a] ^ values[rest - a] as seen, for each a in [first, end). */
static inline void mark_row(uint8_t *seen, const uint16_t *values, size_t rest, size_t first,
                            size_t end)
{
    size_t a = first;
    for (; a + MARK_BATCH <= end; a += MARK_BATCH) {
        unsigned batch[MARK_BATCH];
#pragma GCC unroll 8
        for (size_t j = 0; j < MARK_BATCH; j++)
            batch[j] = values[a + j] ^ values[rest - a - j];
        mark_batch(seen, batch);
    }
    for (; a < end; a++)
        seen[values[a] ^ values[rest - a]] = 1;
}

/* The WINDOW_SLOTS values from `base` on. The first and the last slot must be marked as seen. */
struct value_window {
    uint8_t *seen; /* for every value; what it holds outside the window means nothing */
    unsigned base;
};

struct split_kernel {
    /* For each heap of the block at `from`, collects the code that each probe leaves. */
    void (*gather)(struct code_ring ring, struct probes probes, size_t from,
                   struct code_set found[SEQUENCE_BLOCK]);
    /* The least a in [first, end) with values[a] ^ values[rest - a] == wanted, or else `end`. */
    size_t (*search)(const uint16_t *values, size_t rest, size_t first, size_t end,
                     uint16_t wanted);
    /* Does for a window what mark_row() does, for SIFT_STRETCH splits at most. */
    void (*sift)(const uint16_t *values, size_t rest, size_t first, size_t end,
                 struct value_window window);
    /* The bits of a code that `gather` is slow to apply, and so applies to a group of probes. */
    uint8_t group_bits;
};

enum kernel_choice {
    KERNEL_FASTEST, /* the fastest that this processor can run */
    KERNEL_PORTABLE,
    KERNEL_AVX2,
    KERNEL_AVX512,
    KERNEL_CHOICES,
};

/* NULL if this processor cannot run it. */
const struct split_kernel *split_kernel_for(enum kernel_choice choice);
