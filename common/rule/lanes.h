/*
 * Data for many moves or states at once, each of which has a *lane*. A *column* has a number for
 * each lane, and a *mask* has a bit for each, which says whether the lane is still *live*.
 */
#pragma once

#include <sys/param.h>

#include "base/work.h"

enum {
    RULE_BLOCK = 512, /* the lanes that are evaluated at once */
};

/* For a function that is written once, and compiled anew for the constants of each caller. */
#define INLINE static inline __attribute__((always_inline))

/* For a static function with SIMD loops. It also gets a version for wider vectors. */
#if HAVE_TARGET_CLONES
#define SIMD __attribute__((target_clones("avx2", "default")))
#else
#define SIMD
#endif

/* Either `items`, or without those an arithmetic progression. */
struct rule_column {
    const int64_t *items;
    int64_t first;
    int64_t step;
};

INLINE int64_t rule_column_at(struct rule_column column, uint64_t lane)
{
    if (column.items)
        return column.items[lane];
    return (int64_t)((uint64_t)column.first + lane * (uint64_t)column.step);
}

/* A column that has no items, in a form in which the compiler knows that. */
INLINE struct rule_column rule_even(struct rule_column column)
{
    return (struct rule_column){.first = column.first, .step = column.step};
}

/* The numbers of one lane in several columns. */
INLINE void rule_read_lane(const struct rule_column *columns, size_t count, uint64_t lane,
                           int64_t *numbers)
{
    for (size_t i = 0; i < count; i++)
        numbers[i] = rule_column_at(columns[i], lane);
}

static inline struct rule_column rule_column_from(struct rule_column column, uint64_t lane)
{
    if (column.items)
        column.items += lane;
    else
        column.first = rule_column_at(column, lane);
    return column;
}

static inline bool rule_column_is_uniform(struct rule_column column)
{
    return !column.items && column.step == 0;
}

/* Whether so many terms of a progression, at least one, fit in 64 bits. */
static inline bool rule_progression_fits(struct rule_column column, uint64_t lanes)
{
    const __int128_t last = column.first + (__int128_t)column.step * (lanes - 1);
    return last >= INT64_MIN && last <= INT64_MAX;
}

/* The bits past its last lane are 0, up to the end of that lane's word. */
struct rule_mask {
    size_t lanes;
    size_t live; /* how many are */
    uint64_t words[RULE_BLOCK / 64];
};

/* The word of the lanes from `first` on, if all are live. There must be at least one. */
INLINE uint64_t rule_full_word(size_t lanes, size_t first)
{
    return UINT64_MAX >> (64 - MIN(lanes - first, 64));
}

static inline void rule_mask_fill(struct rule_mask *mask, size_t lanes)
{
    mask->lanes = mask->live = lanes;
    for (size_t first = 0; first < lanes; first += 64)
        mask->words[first / 64] = rule_full_word(lanes, first);
}

static inline bool rule_mask_has(const struct rule_mask *mask, size_t lane)
{
    return mask->words[lane / 64] >> lane % 64 & 1;
}

static inline void rule_mask_drop(struct rule_mask *mask, size_t live_lane)
{
    mask->words[live_lane / 64] ^= UINT64_C(1) << live_lane % 64;
    mask->live--;
}

/* Goes through the live lanes, as in `for (cursor = rule_live(mask); rule_advance(&cursor);)`. */
struct rule_cursor {
    const uint64_t *words; /* of a mask; NULL if all the lanes are live */
    size_t lanes;
    size_t lane;
    size_t end;    /* of the word in hand */
    uint64_t left; /* the lanes of that word that are still to come */
};

INLINE struct rule_cursor rule_live(const struct rule_mask *mask)
{
    return (struct rule_cursor){.words = mask->words, .lanes = mask->lanes};
}

INLINE bool rule_advance(struct rule_cursor *cursor)
{
    for (; cursor->left == 0; cursor->end += 64) {
        if (cursor->end >= cursor->lanes)
            return false;
        cursor->left = cursor->words ? cursor->words[cursor->end / 64]
                                     : rule_full_word(cursor->lanes, cursor->end);
    }
    cursor->lane = cursor->end - 64 + (size_t)__builtin_ctzll(cursor->left);
    cursor->left &= cursor->left - 1;
    return true;
}

/* Keeps the lanes in which a test is 0, or those in which it is not. */
void rule_mask_filter(struct rule_mask *mask, const struct rule_column *test, bool wants_zero);

/* Keeps the lanes that are live in another mask, or those that are not. */
void rule_mask_keep(struct rule_mask *mask, const struct rule_mask *other, bool wants_live);

/* Takes the live lanes from one column, and the rest from another. `out` is neither. */
void rule_blend(int64_t *out, const struct rule_mask *mask, const struct rule_column *live,
                const struct rule_column *rest);

/* Sets the lanes that are not live to a filler. `items` must have room for RULE_BLOCK lanes. */
void rule_mask_out(uint32_t *items, const struct rule_mask *mask, uint32_t filler);
