/* The values of all of a game's small starts, in one array. */
#pragma once

#include "solver/starts.h"

#define NO_START UINT32_MAX

/* An entry for each tuple of numbers below `side`, in dictionary order. */
struct survey {
    struct work *work;
    size_t numbers; /* in a tuple */
    size_t side;
    size_t size;
    uint32_t *entries; /* each a value, or NO_START */
    bool has_values;   /* else an entry only says whether its value is 0 */
};

/* A misere search may run out before `upto`. The survey is then as large as it got. */
struct survey survey_make(struct solver *solver, const struct rules *game, struct number upto);

/* The index of a start's entry. */
size_t survey_index(const struct survey *survey, const struct number *start);
