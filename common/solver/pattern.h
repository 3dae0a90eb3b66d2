/* What a table of a game's small starts shows. Nothing here is proved beyond the table. */
#pragma once

#include "math/recurrence.h"
#include "solver/starts.h"
#include "tables/period.h"

/* A tuple of numbers is kept as one *index*, whose digits in some base are those numbers. */
struct pattern {
    size_t numbers;  /* in a start */
    size_t upto;     /* the largest of them that was reached; indexes have the base upto + 1 */
    bool has_values; /* else only outcomes are known */

    /* Each law is absent where its length is 0. */
    struct table_period values;
    int64_t saltus; /* by which the values rise in each period */
    struct table_period outcomes;
    struct cell_list losing_residues; /* indexes whose base is the period */
    struct recurrence recurrence;     /* of the losing starts */
    uint32_t first_loser;             /* that obeys it */

    uint32_t largest; /* value */
    size_t largest_at;
    size_t zeros;
    size_t last_zero;

    /* The sparse space: few heaps have a value with an even number of the mask's bits. */
    uint32_t mask; /* 0 if there is none */
    size_t rare;
    size_t last_rare;
};

/* Tabulates the starts from 0 to `upto`. In misere play it may stop sooner. */
struct pattern pattern_find(struct solver *solver, const struct rules *game, struct number upto);
