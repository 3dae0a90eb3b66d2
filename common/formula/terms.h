/* The cheapest terms of a grammar, each with its results on some rows of the sample. */
#pragma once

#include "formula/grammar.h"

enum {
    OVERLAP_COST = 3
};

struct term {
    const struct feature *feature;     /* NULL if the term is an operation */
    const struct operation *operation; /* NULL if the term is a feature */
    const struct term *operands[2];
    const int32_t *results;
    int32_t least; /* a lower bound that holds on every start */
    int cost;
    unsigned numbers; /* a bit for each plain number of the start that it uses */
    bool is_truth;
};

/* Rows of the sample, by their numbers. */
struct row_set {
    uint16_t items[MOST_ROWS];
    size_t count;
};

struct terms {
    struct term *items; /* mined ones first, then by rising cost; no two have the same results */
    size_t count;
    size_t row_count;
};

/* At most `most` terms that cost less than `bound`. They last until the grammar gets a new part. */
struct terms terms_enumerate(struct grammar *grammar, struct arena *arena,
                             const struct row_set *rows, size_t most, int bound);

/* The extra cost of combining two terms of the same number: `xor(n, n//3)` is seldom an insight. */
static inline int term_overlap_cost(const struct term *a, const struct term *b)
{
    return a->numbers & b->numbers ? OVERLAP_COST : 0;
}

/*
 * The term's cost as an operand. A residue, say, is easy to read in a test, and less so in a sum.
 */
int term_nested_cost(const struct term *term);

static inline bool term_has(const struct term *term, enum trait trait)
{
    return term->operation && (term->operation->traits & trait);
}

static inline int32_t term_modulus(const struct term *term)
{
    return term->operation ? term->operation->modulus : 0;
}

/* A hash table of terms, by some of their results. */
struct term_index {
    struct term_slot *slots;
    size_t mask;
};

struct term_index term_index_new(struct arena *arena, size_t most);

/* The place for the term with this hash, which holds NULL if there is none yet. */
const struct term **term_index_at(struct term_index *index, uint64_t hash);

/*
 * The hash of the results less `base`. If that is the first result, t and t+1 have the same hash.
 */
uint64_t hash_results(const int32_t *results, size_t count, int32_t base);
