/*
 * Numerations: ways to write a natural number as digits, each of which has a weight.
 *
 * A base b has the weights 1, b, b^2, ... Zeckendorf's numeration has 1, 2, 3, 5, ..., and Pell's
 * 1, 2, 5, 12, ... A number is written greedily, from its largest weight down. So in those two, the
 * highest digit is never followed by any digit but 0, and in Pell's it is never the last.
 */
#pragma once

#include "language/value.h"
#include "math/interner.h"

/* A weight is `multiplier` times the last one; in the second order, plus the one before that. */
struct numeration {
    unsigned multiplier;
    bool is_second_order;
};

#define NUMERATION_BASE(base) ((struct numeration){(base), false})
#define NUMERATION_ZECKENDORF ((struct numeration){1, true})
#define NUMERATION_PELL       ((struct numeration){2, true})

/* The digits are 0 to this less one. */
static inline unsigned numeration_radix(struct numeration numeration)
{
    return numeration.multiplier + numeration.is_second_order;
}

/* The weight that follows the first, which is always 1. */
static inline unsigned numeration_second_weight(struct numeration numeration)
{
    return numeration.is_second_order ? 2 : numeration.multiplier;
}

/* Whether the last digit may be the one that only a 0 may follow. */
static inline bool numeration_may_end_high(struct numeration numeration)
{
    return numeration.multiplier < numeration_second_weight(numeration);
}

static inline bool numeration_equals(struct numeration a, struct numeration b)
{
    return a.multiplier == b.multiplier && a.is_second_order == b.is_second_order;
}

/* The number of a base, "fibonacci" or "pell". */
const char *numeration_name(struct work *work, struct numeration numeration);

/* The letters that an automaton reads, from the most significant. */
struct word {
    const uint32_t *letters;
    size_t length;
};

/* Words, each of which is an earlier one and a letter. It starts zeroed. */
struct word_tree {
    struct cell_list parents;
    struct cell_list letters;
};

/* The first word to be added is the empty one, whatever its parent and letter. */
void word_tree_add(struct work *work, struct word_tree *tree, uint32_t parent, uint32_t letter);
struct word word_tree_word(struct arena *arena, const struct word_tree *tree, uint32_t index);
