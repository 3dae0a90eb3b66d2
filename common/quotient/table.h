/* A misere quotient as a shared table, which grows by one proved heap at a time. */
#pragma once

#include "quotient/candidate.h"
#include "tables/period.h"
#include "tables/table.h"

enum {
    QUOTIENT_MOST_GAMES = 4,
};

/* The quotient of the first few heaps. It lasts as long as the table, and never changes. */
struct quotient_stage {
    struct candidate proved; /* only the table's builder may read its `heaps` */
    size_t capacity;
    /* Whether it is the whole quotient, and then the period of each game's elements. */
    bool is_whole;
    struct table_period periods[QUOTIENT_MOST_GAMES];
};

/*
 * One request's hold on a quotient's table. The table lists its heaps in this order: first `others`
 * heaps of any kind; then the heap of size 0 of each of `games` games; then the heap of size 1 of
 * each; and so on without end.
 */
struct quotient_table {
    struct quotient_guesser guesser;
    size_t others;
    size_t games;
    struct period_test tests[QUOTIENT_MOST_GAMES];
    struct table *table;
    size_t passed; /* if not 0, the verifier holds the proof of that many heaps */
};

struct quotient_view {
    const struct quotient_stage *stage; /* NULL without heaps */
    size_t heaps;
};

/*
 * The key identifies the heaps and their options. With a NULL key, the table is private to the
 * request. The fields above `table` must be set.
 */
void quotient_table_open(struct quotient_table *hold, const void *key, size_t key_size);

/*
 * Builds until so many heaps are proved, or the whole quotient is, or the next step would bring the
 * table's cost past the budget. Returns all that is there, which may be more.
 */
struct quotient_view quotient_table_reach(struct quotient_table *hold, size_t heaps,
                                          uint64_t budget);

/* What quotient_table_reach() would have returned if no other request had used the table. */
struct quotient_view quotient_table_prefix(const struct quotient_table *hold, size_t heaps,
                                           uint64_t budget);

/* Whether no budget would prove more heaps, since a candidate grew too large. */
bool quotient_table_is_stuck(const struct quotient_table *hold);
