/* rule(...): a game that the request itself defines. Each heap is one state of the rule. */
#include "games/rule/states.h"

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    if (!span_is_rule(parameter))
        work_fail(work, ERROR_SYNTAX,
                  "a rule's bracket follows the word at once, as in rule(n -> n-k for k in 1..3)");
    struct rule_game *game = rule_open_shaped(work, parameter);
    rules->shape = &game->shape;
    rules->detail = game;
    rules->definition = game->text;
    if (span_is_rule(rules->name))
        rules->name = game->text;
}

static bool same_rules(struct work *work, const struct rules *a, const struct rules *b)
{
    work_charge(work, a->definition.length);
    return span_equals(a->definition, b->definition);
}

static const struct theory normal_theory = {
    .value = rule_component_value,
    .value_reason = rule_value_reason,
    .moves_to = rule_moves_to,
};

const struct game rule_game = {
    .name = "rule",
    .usage = "rule(STATE -> MOVES) HEAP...",
    .summary = "any game, from its moves, as in rule(n -> n-k for k in 1..n/2); the manual's "
               "rules.md teaches how",
    .move_help = "heap=2 leave=1,4 puts the heaps 1 and 4 in the place of the second heap",
    .shape = &rule_shape,
    .theory = {[PLAY_NORMAL] = &normal_theory},
    .configure = configure,
    .same_rules = same_rules,
    .moves = rule_moves,
};
