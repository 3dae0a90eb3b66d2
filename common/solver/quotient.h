/*
 * Misere quotients. Sums that lose in the same company are one element of a monoid, so a sum loses
 * exactly when the product of its components' elements does. The method is in
 * docs/methods/tables.md.
 */
#pragma once

#include "quotient/table.h"
#include "solver/search.h"
#include "tables/sequence.h"

/*
 * A quotient is worked out for a list of *heaps*, each of whose options come before it. The list
 * has two parts. The second is the heaps of a few games *by size*: 0, 1, 2 and so on. All positions
 * of those games share it, and it can have a period. Before it come the *others*: any other
 * component of the position, and all that such a component can become.
 */
struct quotient {
    struct heap_source source;
    struct work *work;
    struct quotient_table table;
    struct quotient_view view; /* what the functions below read */
    const struct rules *games[QUOTIENT_MOST_GAMES];

    /* The others are the nodes of a graph, which a search numbers in postorder. */
    struct graph graph;
    struct search *walk;
    struct search_budget walk_budget; /* so that the solver's search keeps all of the request's */
    uint64_t walk_credit;   /* steps that the walk has earned by serving earlier positions */
    struct cell_list roots; /* the nodes that it has yet to number */
    bool is_private;        /* its table is this request's alone */

    /* For quotient_losers(). */
    struct rules losers;
    struct sequence outcomes;
};

/* One that holds the position, and all that it can become. It does no work yet. */
struct quotient *quotient_new(struct work *work, const struct position *position);

/* For one made from a position without heaps: adds a component, unless its game goes by size. */
void quotient_include(struct quotient *quotient, const struct part *component);

/*
 * Takes in one more position, if nothing goes by size and all else is proved. A run of starts then
 * costs one quotient, and not one for each.
 */
bool quotient_widen(struct quotient *quotient, const struct position *position);

/* Whether it is of one game's heaps by size, and nothing else. */
static inline bool quotient_is_plain(const struct quotient *quotient)
{
    return quotient->table.games == 1 && quotient->table.others + quotient->roots.count == 0;
}

bool quotient_holds(struct quotient *quotient, const struct position *position);

/* How many of the heaps that go by size are needed for a position that it holds. */
size_t quotient_heaps_for(struct quotient *quotient, const struct position *position);

/*
 * Whether the others and so many more heaps are proved within the budget, in steps of about a
 * nanosecond. If `alone`, the view is the least that will do, and earlier requests have no bearing
 * on it.
 */
bool quotient_reach(struct quotient *quotient, size_t heaps, uint64_t budget, bool alone);

/* After quotient_reach() said no: a clause that says how far it is known. */
const char *quotient_shortfall(const struct quotient *quotient);

/* The rest is for what has been reached. */

static inline const struct monoid *quotient_monoid(const struct quotient *quotient)
{
    return &quotient->view.stage->proved.monoid;
}

/* A component, as far as a quotient needs to know it. */
struct quotient_heap {
    element_t element;
    size_t game;                /* QUOTIENT_MOST_GAMES for one of the others */
    uint64_t size;              /* or a stand-in for a huge one, at the same place of the period */
    struct table_period period; /* of length 0 if none is proved */
};

struct quotient_heap quotient_heap(struct quotient *quotient, const struct part *component);
element_t quotient_product(struct quotient *quotient, const struct position *position);

/* The element of what a move leaves of a heap that goes by size. */
element_t quotient_after(const struct quotient *quotient, const struct quotient_heap *heap,
                         const struct move *move);

/*
 * For a plain and whole quotient: a stand-in for its game, whose value is 0 at the lone heaps that
 * lose and 1 at the others. Its theory answers questions about ranges, and no others.
 */
const struct rules *quotient_losers(struct quotient *quotient);
