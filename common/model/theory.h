/* Pieces of theory that several games share. */
#pragma once

#include "model/position.h"
#include "tables/sequence.h"

/* The value at which a lone heap loses, if it acts as a nim heap: 0, or 1 in misere play. */
static inline uint32_t theory_losing_value(const struct rules *rules)
{
    return rules->play == PLAY_MISERE;
}

/* For a game whose one losing start is that of nim. */
bool theory_next_as_nim(struct work *work, const struct rules *rules,
                        const struct start_range *range, struct number *start);
struct number theory_count_as_nim(struct work *work, const struct rules *rules,
                                  struct number bound);

/* Ends a sentence that says how the opponent answers each move: in misere play, some need none. */
static inline const char *theory_unless_game_ends(const struct rules *rules)
{
    return rules->play == PLAY_MISERE ? ", or has no move and wins" : "";
}

/* The rest is for a game whose values are a sequence, with which its rules' detail starts. */

static inline struct sequence *sequenced_values(const struct rules *rules)
{
    return rules->detail;
}

bool sequenced_value(struct work *work, const struct part *heap, struct number *value);
const char *sequenced_value_reason(struct work *work, const struct part *part);
struct period sequenced_period(struct work *work, const struct rules *rules);
bool sequenced_next_loser(struct work *work, const struct rules *rules,
                          const struct start_range *range, struct number *start);
void sequenced_histogram(struct work *work, const struct rules *rules, struct number bound,
                         struct histogram *histogram);
