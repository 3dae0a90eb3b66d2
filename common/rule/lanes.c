/* The SIMD loops that turn a column into a mask, and that choose between columns by a mask. */
#include "rule/lanes.h"

/* A shift by the lane's number would not be vectorised, and a table is. */
#define BITS_4(n)  1ULL << (n), 2ULL << (n), 4ULL << (n), 8ULL << (n)
#define BITS_16(n) BITS_4(n), BITS_4((n) + 4), BITS_4((n) + 8), BITS_4((n) + 12)
static const uint64_t bits[64] = {BITS_16(0), BITS_16(16), BITS_16(32), BITS_16(48)};

INLINE uint64_t find_zeros(struct rule_column column, size_t lanes)
{
    uint64_t zeros = 0;
    for (size_t lane = 0; lane < lanes; lane++)
        zeros |= bits[lane] & -(uint64_t)(rule_column_at(column, lane) == 0);
    return zeros;
}

SIMD static void filter(struct rule_mask *mask, const struct rule_column *test, bool wants_zero)
{
    size_t live = 0;
    for (size_t first = 0; first < mask->lanes; first += 64) {
        const struct rule_column part = rule_column_from(*test, first);
        const size_t lanes = MIN(mask->lanes - first, 64);
        const uint64_t zeros =
            part.items ? find_zeros(part, lanes) : find_zeros(rule_even(part), lanes);
        mask->words[first / 64] &= wants_zero ? zeros : ~zeros;
        live += (size_t)__builtin_popcountll(mask->words[first / 64]);
    }
    mask->live = live;
}

void rule_mask_filter(struct rule_mask *mask, const struct rule_column *test, bool wants_zero)
{
    if (!rule_column_is_uniform(*test))
        filter(mask, test, wants_zero);
    else if ((test->first == 0) != wants_zero)
        *mask = (struct rule_mask){.lanes = mask->lanes};
}

SIMD static void intersect(struct rule_mask *mask, const struct rule_mask *other, uint64_t flip)
{
    mask->live = 0;
    for (size_t i = 0; 64 * i < mask->lanes; i++) {
        mask->words[i] &= other->words[i] ^ flip;
        mask->live += (size_t)__builtin_popcountll(mask->words[i]);
    }
}

void rule_mask_keep(struct rule_mask *mask, const struct rule_mask *other, bool wants_live)
{
    intersect(mask, other, wants_live ? 0 : UINT64_MAX);
}

INLINE void blend_lanes(int64_t *restrict out, uint64_t word, struct rule_column live,
                        struct rule_column rest, size_t lanes)
{
    for (size_t lane = 0; lane < lanes; lane++) {
        const int64_t is_dead = -(int64_t)((word & bits[lane]) == 0);
        out[lane] =
            (rule_column_at(live, lane) & ~is_dead) | (rule_column_at(rest, lane) & is_dead);
    }
}

/* The calls are alike, but each becomes a loop that knows the form of its operands. */
SIMD static void blend(int64_t *out, const struct rule_mask *mask, const struct rule_column *live,
                       const struct rule_column *rest)
{
    for (size_t first = 0; first < mask->lanes; first += 64) {
        const struct rule_column a = rule_column_from(*live, first);
        const struct rule_column b = rule_column_from(*rest, first);
        const size_t lanes = MIN(mask->lanes - first, 64);
        const uint64_t word = mask->words[first / 64];
        if (a.items && b.items)
            blend_lanes(out + first, word, a, b, lanes);
        else if (a.items)
            blend_lanes(out + first, word, a, rule_even(b), lanes);
        else if (b.items)
            blend_lanes(out + first, word, rule_even(a), b, lanes);
        else
            blend_lanes(out + first, word, rule_even(a), rule_even(b), lanes);
    }
}

void rule_blend(int64_t *out, const struct rule_mask *mask, const struct rule_column *live,
                const struct rule_column *rest)
{
    blend(out, mask, live, rest);
}

SIMD static void mask_out(uint32_t *restrict items, const struct rule_mask *mask, uint32_t filler)
{
    for (size_t first = 0; first < mask->lanes; first += 32) {
        const uint32_t word = (uint32_t)(mask->words[first / 64] >> first % 64);
        for (uint32_t lane = 0; lane < 32; lane++) {
            const uint32_t live = -(word >> lane & 1);
            items[first + lane] = (items[first + lane] & live) | (filler & ~live);
        }
    }
}

void rule_mask_out(uint32_t *items, const struct rule_mask *mask, uint32_t filler)
{
    mask_out(items, mask, filler);
}
