/* rule(...): a game that the request itself defines. Each heap is one state of the rule. */
#include "games/rule/answers.h"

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

static bool lone_loses(struct work *work UNUSED, const struct part *component)
{
    const struct rules *rules = component->rules;
    return number_is(rule_result(rules, rule_outcome_question(rules), component->heaps), 0);
}

static bool lone_moves_to(struct work *work UNUSED, const struct part *component,
                          struct number value, struct move_sink *sink)
{
    rule_list_moves(component, rule_outcome_question(component->rules), value, sink);
    return true;
}

static bool lone_misere_value(struct work *work UNUSED, const struct part *component,
                              struct number *value)
{
    int64_t state[RULE_MOST_WIDTH];
    rule_state_of_heap(component->rules, component->heaps, state);
    *value = number_of(rule_solve(component->rules->detail, RULE_MISERE_VALUE, state));
    return true;
}

static const struct theory lone_theories[PLAY_COUNT] = {
    [PLAY_NORMAL] = {.loses = lone_loses,
                     .moves_to = lone_moves_to,
                     .explain = rule_explain_outcome},
    [PLAY_MISERE] = {.loses = lone_loses,
                     .moves_to = lone_moves_to,
                     .explain = rule_explain_outcome,
                     .value = lone_misere_value},
};

static const struct theory *alone(struct work *work UNUSED, const struct part *component,
                                  bool is_shown)
{
    const struct rules *rules = component->rules;
    if (!rule_has_lone_outcomes(rules) || (is_shown && !rule_is_explained_by_outcomes(component)))
        return NULL;
    return &lone_theories[rules->play];
}

static const struct rules *twin(struct work *work UNUSED, const struct rules *rules)
{
    struct rule_answers *answers = rule_answers_of(rules);
    const struct theorem *theorem = rule_theorem(answers, HUNT_TO_THE_END);
    return theorem && theorem->floor == 0 ? answers->twin : NULL;
}

static bool value_of(struct work *work UNUSED, const struct part *component, struct number *value)
{
    *value = rule_result(component->rules, QUESTION_VALUES, component->heaps);
    return true;
}

static bool moves_to(struct work *work UNUSED, const struct part *component, struct number value,
                     struct move_sink *sink)
{
    rule_list_moves(component, QUESTION_VALUES, value, sink);
    return true;
}

static const struct theory normal_theory = {
    .value = value_of,
    .value_reason = rule_value_reason,
    .moves_to = moves_to,
    .alone = alone,
    .twin = twin,
    .seek = rule_seek,
    .range_total = rule_range_total,
    .range_histogram = rule_range_histogram,
};

static const struct theory misere_theory = {
    .alone = alone,
    .twin = twin,
    .moves_taking = rule_moves_taking,
    .seek = rule_seek,
    .range_total = rule_range_total,
};

const struct game rule_game = {
    .name = "rule",
    .usage = "rule(STATE -> MOVES) HEAP...",
    .summary = "any game, from its moves, as in rule(n -> n-k for k in 1..n/2); the manual's "
               "rules.md teaches how",
    .move_help = "heap=2 leave=1,4 puts the heaps 1 and 4 in the place of the second heap",
    .shape = &rule_shape,
    .theory = {&normal_theory, &misere_theory},
    .configure = configure,
    .same_rules = same_rules,
    .moves = rule_legal_moves,
};
