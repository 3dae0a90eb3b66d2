/* The solver's depth-first search of a game's graph, from the bare rules. */
#pragma once

#include "solver/graph.h"

enum search_goal {
    SEARCH_VALUE,
    SEARCH_MISERE_VALUE,
    SEARCH_MISERE_OUTCOME, /* 0 for P and 1 for N; it stops at the first winning move */
    SEARCH_POSTORDER,      /* numbers the nodes from 0, each after all that it leads to */
    SEARCH_GOAL_COUNT,
};

#define SEARCH_UNSOLVED UINT32_MAX

struct search *search_new(struct graph *graph, enum search_goal goal);

/*
 * The result for the sum of some nodes; or SEARCH_UNSOLVED once the graph's budget has `spent` as
 * much as `pause`. The next call goes on from there.
 */
uint32_t search_run(struct search *search, struct cell_span nodes, uint64_t pause);

/* Frees a paused search for another position. What it has solved stays solved. */
void search_abandon(struct search *search);

/* For SEARCH_POSTORDER: a node's number, or SEARCH_UNSOLVED; and the numbered nodes in order. */
uint32_t search_number_of(const struct search *search, uint32_t node);
struct cell_span search_numbered(const struct search *search);
