/* Grundy values of the two-pile games that have no formula for them, from shared tables. */
#pragma once

#include "tables/table.h"

/* The width of a table's sets depends on its largest pile, so each power of two has its own. */
struct pile_key {
    size_t side;
    size_t gap;
};

/* A request's hold on one of these tables. It starts zeroed. */
struct pile_values {
    struct pile_key key;
    struct table_view view;
};

/* Both fail with `limit` past a few seconds' work, or past scan= if that is given. */

/* For piles with 0 < lower <= upper. */
uint64_t candy_value(struct work *work, struct pile_values *values, uint64_t lower, uint64_t upper);

/* For piles with lower <= upper, where two takes may differ by less than `gap`. */
uint64_t wythoff_value(struct work *work, struct pile_values *values, uint64_t gap, uint64_t lower,
                       uint64_t upper);

struct pile_table {
    const char *game;
    const struct table_kind *kind;
    uint64_t gap;
    uint64_t reach; /* the largest pile, without scan= */
    uint64_t most;  /* and with it */
};

/* For the two above: extends the view to this pile. */
void pile_values_reach(struct work *work, struct pile_values *values, struct pile_table table,
                       uint64_t pile);
