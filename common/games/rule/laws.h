/* The laws of a rule, for those who ask for them by name. */
#pragma once

#include "law/hunt.h"
#include "law/theorems.h"
#include "model/game.h"

/* The checked tree of a game that is a rule; NULL for any other game. The rest needs a rule. */
const struct rule_tree *rule_tree_of(const struct rules *rules);

/* Hunts to the end, so that it gives a law or an obstacle. */
struct hunt_result rule_hunt(const struct rules *rules, enum law_question question);

/* The theorem that gives its normal-play values. */
enum theorem_kind rule_theorem_kind(const struct rules *rules);
