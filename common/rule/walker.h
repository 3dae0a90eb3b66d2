/* The depth-first search of a rule's states. */
#pragma once

#include "rule/memo.h"
#include "rule/order.h"

/* What a search for one goal works with. The request must be the table's builder while it runs. */
struct rule_tools {
    struct work *work;
    struct table *table;
    const struct rule_program *program;
    struct rule_machine *machine;
    struct rule_memo *memo;
};

/* What a walker has seen of the game's shape, since it was last aimed at a new state. */
struct rule_survey {
    int64_t corner[RULE_MOST_WIDTH];  /* the largest of each number among the states that it met */
    int64_t strides[RULE_MOST_WIDTH]; /* the greatest common divisor of each number's changes */
    struct rule_trends trends;        /* of a sample of the moves */
    uint64_t depth;                   /* the moves in the longest line of play that it followed */
};

/* Whether the game is long rather than wide. */
static inline bool rule_survey_is_deep(const struct rule_survey *survey)
{
    return survey->depth >= 256;
}

/* `kept` lies in the table's state, and starts as NULL: see window.h. */
struct rule_window;
struct rule_walker *rule_walker_new(struct rule_tools tools, struct rule_window **kept);

/* Aims it at a state. If that is its aim already, it will go on where it stopped. */
void rule_walker_aim(struct rule_walker *walker, const int64_t *state);

/* Says whether that state is solved. It pauses once the work's steps have come to `pause`. */
bool rule_walker_run(struct rule_walker *walker, uint64_t pause);

/* Both of those. It is quicker for a state whose options are probably all solved. */
bool rule_walker_solve(struct rule_walker *walker, const int64_t *state, uint64_t pause);

/*
 * How many states lie below its aim, if they are as close together as the first ones that it has
 * yet to solve. It is 0 unless it has met a long line of play.
 */
double rule_walker_outlook(const struct rule_walker *walker);

const struct rule_survey *rule_walker_survey(const struct rule_walker *walker);
