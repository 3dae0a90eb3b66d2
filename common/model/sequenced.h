/* The hooks of a game whose values are a sequence. Its rules' detail starts with that sequence. */
#pragma once

#include "model/game.h"
#include "tables/sequence.h"

static inline struct sequence *sequence_in(const struct rules *rules)
{
    return rules->detail;
}

struct number sequenced_value(struct work *work, const struct part *part);
const char *sequenced_value_reason(struct work *work, const struct part *part);
struct period sequenced_period(struct work *work, const struct rules *rules);

/* Like next_loser and count_losers, for the heaps that have any one value. */
bool sequenced_find(struct work *work, const struct rules *rules, uint32_t value,
                    const struct start_range *range, struct number *heap);
struct number sequenced_count(struct work *work, const struct rules *rules, uint32_t value,
                              struct number bound);
