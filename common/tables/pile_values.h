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

struct pile_table {
    const char *game;
    const struct table_kind *kind;
    uint64_t gap;
    uint64_t reach; /* the largest pile, without scan= */
    uint64_t most;  /* and with it */
};

/* Extends the view to this pile, or fails with `limit` if that is past the reach and scan=. */
void pile_values_reach(struct work *work, struct pile_values *values, struct pile_table table,
                       uint64_t pile);
