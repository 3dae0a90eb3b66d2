/* How far the tables of two-pile games go. */
#include "tables/pile_values.h"

enum {
    LEAST_SIDE = 256,
};

void pile_values_reach(struct work *work, struct pile_values *values, struct pile_table table,
                       uint64_t pile)
{
    const uint64_t asked = work->tables->scan < table.most ? work->tables->scan : table.most;
    const uint64_t reach = asked > table.reach ? asked : table.reach;
    if (pile > reach)
        work_fail(work, ERROR_LIMIT,
                  "the values of %s come from a table, which reaches piles of %lu here: scan=N "
                  "carries it to N, as far as %lu",
                  table.game, reach, table.most);
    struct pile_key key = {.side = LEAST_SIDE};
    while (key.side <= pile)
        key.side *= 2;
    key.gap = table.gap < key.side ? table.gap : key.side;
    values->view = table_reach(work, table_open(work, table.kind, &key, sizeof key), pile + 1);
    values->key = key;
}
