/* Memoised search from the bare rules, for what no theory covers. It remembers for one request. */
#pragma once

#include "model/position.h"
#include "solver/allowance.h"

enum search_goal {
    SEARCH_VALUE,
    SEARCH_MISERE_VALUE,
    SEARCH_MISERE_OUTCOME, /* 0 for P and 1 for N; it stops at the first winning move */
    SEARCH_GOAL_COUNT,
};

struct search;

struct search *search_new(struct allowance *allowance, enum search_goal goal);

uint32_t search_position(struct search *search, const struct position *position);
