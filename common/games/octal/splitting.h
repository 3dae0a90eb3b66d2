/* What the octal games and Grundy's game share: they are played by a split_rule. */
#pragma once

#include "games/octal/split_values.h"
#include "model/sequenced.h"

/* A rule with no moves yet, for the caller to fill in before it gives it to the game. */
struct split_rule *splitting_rule_new(struct work *work, size_t longest_take);
void splitting_configure(struct work *work, struct rules *rules, const struct split_rule *rule);

static inline const struct split_rule *splitting_rule(const struct rules *rules)
{
    return sequence_in(rules)->key;
}

void splitting_moves(struct work *work, const struct part *part, struct move_sink *sink);
void splitting_moves_to(struct work *work, const struct part *part, struct number value,
                        struct move_sink *sink);

extern const struct theory splitting_theory;
