/* What the files of Moore's nim share: its rules, its theory, and its values in sums. */
#pragma once

#include "games/moore/values.h"
#include "model/game.h"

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

/* K, or the number of heaps if that is less: the game is the same. */
static inline size_t moore_reach(const struct part *part)
{
    return part->rules->parameter.word < part->count ? part->rules->parameter.word : part->count;
}

extern const struct theory moore_theory;

struct number moore_part_value(struct work *work, const struct part *part);
bool moore_knows_value(struct work *work, const struct part *part);
void moore_moves_to(struct work *work, const struct part *part, struct number value,
                    struct move_sink *sink);
bool moore_knows_moves_to(struct work *work, const struct part *part);
