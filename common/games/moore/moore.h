/* What the files of Moore's nim share: its rules, its theory, and its values in sums. */
#pragma once

#include "model/theory.h"

enum {
    MOORE_BOX_AXES = 12,
};

/* The values of all positions with no heap past a corner. */
struct moore_box {
    size_t breadth; /* the most heaps that a move takes from */
    size_t axes;
    size_t corner[MOORE_BOX_AXES]; /* rising, and none is 0 */
    uint16_t *values;
};

/* The rules' detail: space that one request uses again for each position. It starts zeroed. */
struct moore_space {
    struct moore_box box;
    uint32_t *ones; /* by binary column */
    size_t column_capacity;
};

static inline struct moore_space *moore_space_of(const struct part *part)
{
    return part->rules->detail;
}

/* K, or the number of heaps if that is less: the game is the same. Like K, it is at least 1. */
static inline size_t moore_breadth(const struct part *part)
{
    return word_min(part->rules->parameter.word, part->count ? part->count : 1);
}

/* Moves come in an order of this game's own. */
static inline bool moore_offer(struct move_sink *sink, const struct take *takes, size_t count)
{
    return offer_move(sink,
                      &(struct move){.takes = takes, .take_count = count, .rank = RANK_AS_OFFERED});
}

/* In theory.c. */
extern const struct theory moore_theory, moore_misere_theory;

/* In values.c: the hooks, for any value but 0. */
bool moore_part_value(struct work *work, const struct part *part, struct number *value);
bool moore_moves_to(struct work *work, const struct part *part, struct number value,
                    struct move_sink *sink);
