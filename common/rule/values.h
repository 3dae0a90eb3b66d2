/* A rule's shared table, which holds its program and its values, as one request sees it. */
#pragma once

#include "model/shape.h"
#include "rule/fill.h"
#include "rule/sequences.h"

/* What can be asked about a state. The *result* is a value, or for an outcome 0 (P) or 1 (N). */
enum rule_goal {
    RULE_VALUE,
    RULE_OUTCOME,
    RULE_MISERE_VALUE, /* this and the next need a rule that never splits */
    RULE_MISERE_OUTCOME,
    RULE_GOAL_COUNT,
};

/* The table's state. Once the table has a length, its program never changes. */
struct rule_table {
    struct rule_program program;
    struct rule_memo memos[RULE_GOAL_COUNT];
    struct rule_sequences sequences;

    /* The builder's. */
    struct rule_fill fills[RULE_GOAL_COUNT];
    struct rule_window *windows[RULE_GOAL_COUNT]; /* that the searches from the top keep */
};

/* The `detail` of a rule's rules. */
struct rule_game {
    struct work *work;
    struct shape shape;
    struct span source; /* as the request spelled it: the key of its table */
    struct span text;   /* in its normal form */
    struct table *table;
    struct rule_table *shared;
    struct rule_interner interner;
    uint64_t least_search; /* a search= below it is meant for other searches, and lowers nothing */
    struct rule_solver *solver;   /* NULL until the rule has to be run */
    struct evaluator *exact;      /* NULL until a default passes 64 bits */
    struct rule_answers *answers; /* of games/rule/; NULL until it needs them */
};

/* Finds the rule's table, or compiles the rule into a new one. */
struct rule_game *rule_open(struct work *work, struct span text);

/* The same rule with an empty table of its own, so that earlier requests do not sway its costs. */
struct rule_game *rule_open_private(const struct rule_game *game);

/* Whether a move may leave more than one state. */
bool rule_may_split(const struct rule_game *game);

/*
 * The state's result. A search that is cut short, as by work_try(), keeps what it has solved.
 *
 * Once a value is known, so is that of every state that it leads to. An outcome may be settled
 * without a look at some moves, and then says nothing about the states behind them.
 */
uint32_t rule_solve(struct rule_game *game, enum rule_goal goal, const int64_t *state);

/* A guess at the states that the latest search has before it, if it was cut short; or 0. */
double rule_search_outlook(const struct rule_game *game);

/* Gives the result if the table has it. It never searches. */
bool rule_known(struct rule_game *game, enum rule_goal goal, const int64_t *state,
                uint32_t *result);

/* The same for all the lanes of a batch, as cells. */
void rule_known_batch(struct rule_game *game, enum rule_goal goal, const struct rule_batch *batch,
                      uint32_t *cells);

/*
 * Advances `state` in dictionary order to the first start whose result is 0, among those whose
 * numbers all lie from `from` to `upto`, as its own do. It fills in the defaults.
 */
bool rule_next_zero(struct rule_game *game, enum rule_goal goal, int64_t from, int64_t upto,
                    int64_t *state);

/* Fills in the numbers of a state after the first `given`, on the budget that solving has. */
void rule_fill_defaults(struct rule_game *game, int64_t *state, size_t given);
