/* Grundy values straight from the definition, and seeded random rules to try them on. */
#pragma once

#include "games/octal/split_values.h"
#include "games/subtract/subtract.h"
#include "plain_game.h"

static inline struct plain_game plain_game_of(const struct split_rule *rule)
{
    return (struct plain_game){rule->digits, rule->longest_take, rule->unequal};
}

/* These tables last until the request ends. */
uint16_t *plain_split_values(struct work *work, const struct split_rule *rule, size_t length);
uint32_t *plain_take_values(struct work *work, const struct take_range *ranges, size_t count,
                            size_t length);

/* From a code such as "0.77". Grundy's game is "4." with unequal pieces. */
struct split_rule *split_rule_of(struct work *work, const char *code, bool unequal);
struct split_rule *random_split_rule(struct work *work, size_t most_places);

/* Fills in `count` ranges that rise and do not touch. */
void random_ranges(struct take_range *ranges, size_t count, uint32_t widest_gap,
                   uint32_t widest_range);
