/* A rule's shared table, which holds its program and its values, as one request sees it. */
#pragma once

#include "model/shape.h"
#include "rule/memo.h"

enum {
    RULE_WINDOWS = 4,
};

/* The table's state. Once the table has a length, its program never changes. */
struct rule_table {
    struct rule_program program;
    struct rule_memo memo;

    /* The builder's. */
    uint32_t *seen; /* by value: the stamp of the latest try that had a move to it */
    size_t seen_size;
    uint32_t stamp;
    struct rule_window windows[RULE_WINDOWS];
    size_t next_window; /* the one to take if none serves */
};

/* The `detail` of a rule's rules. */
struct rule_game {
    struct work *work;
    struct shape shape;
    struct span text; /* in its normal form */
    struct table *table;
    struct rule_table *shared;
    struct rule_solver *solver; /* NULL until the rule has to be run */
    struct rule_lister *idle;   /* machines that moves.c has no use for just now */
};

/* Finds the rule's table, or compiles the rule into a new one. */
struct rule_game *rule_open(struct work *work, struct span text);

/* The state's value. All that it leads to is then solved too, so none of that loops or fails. */
uint32_t rule_value(struct rule_game *game, const int64_t *state);

/* Fills in the numbers of a state after the first `given`, on the budget that solving has. */
void rule_fill_defaults(struct rule_game *game, int64_t *state, size_t given);

/* In moves.c: the hooks of the game, its theory and its shape. */

void rule_moves(struct work *work, const struct part *component, struct move_sink *sink);
bool rule_component_value(struct work *work, const struct part *component, struct number *value);
const char *rule_value_reason(struct work *work, const struct part *component);
bool rule_moves_to(struct work *work, const struct part *component, struct number value,
                   struct move_sink *sink);
bool rule_guess(struct guess *guess);
