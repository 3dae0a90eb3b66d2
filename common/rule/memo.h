/*
 * The memo: the results of a rule's states for one goal, such as their values.
 *
 * A result lies in one of three places. The *box* is a plain array of all the states below some
 * extents, as one would write by hand. A hash table holds the states outside it, and the box takes
 * them over once they are dense enough. The outcomes of a subtraction game may also lie in a box of
 * bits, which the sieve hands over complete.
 *
 * Only the table's builder writes. It stores a result with one atomic write, and takes the lock
 * only to replace an array. Any other thread reads under the lock.
 */
#pragma once

#include <pthread.h>

#include "rule/hash.h"
#include "rule/machine.h"

/* A *cell* is 0 for a state that is not yet solved, and else its result with this bit. */
#define CELL_KNOWN   (UINT32_C(1) << 31)
#define CELL_VALUE   (CELL_KNOWN - 1)
#define CELL_LOSES   CELL_KNOWN
#define CELL_WINS    (CELL_KNOWN | 1)
#define CELL_NO_MOVE UINT32_MAX /* of a lane that holds a negative number */

/* Three cells follow those of a box, so that any lane can be read by an index. */
enum rule_spare_cell {
    SPARE_UNSOLVED,
    SPARE_NO_MOVE,
    SPARE_NO_PIECE,
    SPARE_CELLS,
};

/* While all values are small, it keeps only a byte of each cell: the top bit, and the low seven. */
struct rule_box {
    void *cells; /* in dictionary order of the states */
    size_t cell_size;
    uint64_t extents[RULE_MOST_WIDTH];
    uint64_t volume;
};

/* The cell of a state, from its byte. */
INLINE uint32_t rule_widen(int8_t byte)
{
    return (uint32_t)byte & (CELL_KNOWN | INT8_MAX);
}

INLINE uint32_t rule_box_cell(const struct rule_box *box, uint64_t place)
{
    if (box->cell_size > 1)
        return __atomic_load_n((const uint32_t *)box->cells + place, __ATOMIC_RELAXED);
    return rule_widen(__atomic_load_n((const int8_t *)box->cells + place, __ATOMIC_RELAXED));
}

INLINE void rule_box_write(const struct rule_box *box, uint64_t place, uint32_t cell)
{
    if (box->cell_size > 1)
        __atomic_store_n((uint32_t *)box->cells + place, cell, __ATOMIC_RELAXED);
    else
        __atomic_store_n((int8_t *)box->cells + place, (int8_t)(cell >> 24 | cell),
                         __ATOMIC_RELAXED);
}

/* A bit for each state of a box. A *row* is the states that differ only in their last number. */
struct rule_bits {
    uint64_t *words;
    uint64_t extents[RULE_MOST_WIDTH];
    size_t row_words;
};

struct rule_memo {
    pthread_mutex_t lock;
    size_t width;
    bool is_outcome; /* its results are 0 and 1 */
    bool is_misere;
    uint32_t largest; /* result */

    struct rule_box box;
    size_t boxed; /* the solved states in it */
    struct rule_bits wins;

    struct rule_hash hash;
    size_t hashed;                   /* those of its states that the box has not taken over */
    int64_t corner[RULE_MOST_WIDTH]; /* the largest of each number among the hashed states */
};

#define RULE_OUTSIDE UINT64_MAX

/* The state's index in dictionary order. One with a negative number is RULE_OUTSIDE too. */
INLINE uint64_t rule_place(const uint64_t *extents, size_t width, const int64_t *state)
{
    uint64_t place = 0;
    for (size_t i = 0; i < width; i++) {
        if ((uint64_t)state[i] >= extents[i])
            return RULE_OUTSIDE;
        place = place * extents[i] + (uint64_t)state[i];
    }
    return place;
}

/* The product of some extents, or UINT64_MAX if that overflows. */
uint64_t rule_volume(const uint64_t *extents, size_t count);

/* The cell of a state whose options have this mex. With no move, misere play is won. */
static inline uint32_t rule_memo_cell_for(const struct rule_memo *memo, uint32_t mex, bool has_move)
{
    if (memo->is_misere && !has_move)
        return CELL_WINS;
    return CELL_KNOWN | (memo->is_outcome ? mex > 0 : mex);
}

void rule_memo_init(struct rule_memo *memo, size_t width, bool is_outcome, bool is_misere);

/* For a reader that is not the builder. An event loop does not wait, but defers its request. */
void rule_memo_lock(struct work *work, struct rule_memo *memo);

uint32_t rule_memo_cell(const struct rule_memo *memo, const int64_t *state);

enum rule_reader {
    READER_BUILDS,
    READER_LOCKS,
};

/*
 * Stores a cell for each live lane, and none for the others. A cell is known if those of all the
 * lane's pieces are, and has the xor of their values.
 * Returns the steps that it took.
 */
uint64_t rule_memo_read(const struct rule_memo *memo, enum rule_reader reader,
                        const struct rule_batch *batch, uint32_t *cells);

/* Counts the consecutive states of a row, from this one on, that are known not to be 0. */
uint64_t rule_memo_run(const struct rule_memo *memo, const int64_t *state, uint64_t most);

/* The rest is for the builder. */

/* The state must not be solved yet. */
void rule_memo_store(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *state, uint32_t cell);

/* Makes the box at least so large. */
void rule_memo_reserve(struct work *work, struct table *table, struct rule_memo *memo,
                       const uint64_t *extents);

/* Takes over a box of outcomes from the table's memory, in place of a smaller one. */
void rule_memo_adopt(struct work *work, struct table *table, struct rule_memo *memo,
                     struct rule_bits wins);
