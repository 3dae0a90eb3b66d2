/* Who wins a position, with which moves, and why: by theory, values, a quotient or search. */
#pragma once

#include "math/nim_sum.h"
#include "solver/ranking.h"
#include "solver/search.h"

/* One request's solver. Its searches are kept, so later positions profit from earlier ones. */
struct solver {
    struct work *work;
    struct graph *graph;
    struct search *searches[SEARCH_GOAL_COUNT];
    struct cell_list roots; /* the nodes of the position that is being searched */
    struct number *values;  /* lent to each analysis in turn */
    size_t value_capacity;
    struct part *twin_parts; /* lent by solver_twins() */
    size_t twin_capacity;

    /* For misere.c. */
    bool shows_method; /* its reply tells the method, so what is cached must not sway it */
    uint64_t searched; /* steps, on all positions so far */
    struct quotient *quotient;
    struct quotient *quotient_with_nim;
    struct part *beside_nim; /* the parts of a position, and then a nim heap */
    size_t beside_capacity;
    const struct rules *nim;
};

static inline struct solver solver_for(struct work *work)
{
    return (struct solver){.work = work};
}

enum method {
    METHOD_THEORY,
    METHOD_VALUES,
    METHOD_QUOTIENT, /* the solver's, until the next analysis */
    METHOD_SEARCH,
    METHOD_TWINS, /* misere play, by the built-in games that have the same moves */
};

struct analysis {
    struct solver *solver;
    const struct position *position;
    enum method method;
    bool loses;

    /* The position as one part, and its theory; no_theory for a sum of different games. */
    struct part whole;
    const struct theory *theory;

    /* METHOD_VALUES: each component's normal value, until the next analysis; and their sum. */
    struct number *values;
    size_t value_count;
    struct nim_sum sum;
};

void solver_analyse(struct solver *solver, const struct position *position,
                    struct analysis *analysis);

/* Whether the player to move loses. */
bool solver_loses(struct solver *solver, const struct position *position);

/* The Grundy value, under the position's convention. */
struct number solver_value(struct solver *solver, const struct position *position);

/* The normal-play value of a component, in a position that values decide. */
struct number solver_component_value(struct solver *solver, const struct part *component);

/*
 * Whether a number is too long to be the value of the component, or of anything that it can become.
 * Asking first spares a copy of one huge xor for each of many small heaps.
 */
bool solver_is_past_values(struct number n, const struct part *component);

/*
 * Gives the position with built-in games in place of its rules, until the next call. False if no
 * rule has a twin, or if the position is too small to be worth it.
 */
bool solver_twins(struct solver *solver, const struct position *position, struct position *twins);

/*
 * Searches from the bare rules. It returns false once the budget's `spent` has come to `pause`,
 * and can then go on with the same position.
 */
bool solver_search(struct solver *solver, enum search_goal goal, const struct position *position,
                   uint64_t pause, uint32_t *result);

/* In misere.c: finds the result by a quotient or by search, and says which. */
enum method solver_settle_misere(struct solver *solver, enum search_goal goal,
                                 const struct position *position, uint32_t *result);

/*
 * The quotient_losers() of a misere game, or NULL. Only if they are needed does the quotient get
 * its whole budget.
 */
const struct rules *solver_misere_losers(struct solver *solver, const struct rules *rules,
                                         bool is_needed);

/* The most steps that a quotient may cost for this request's search=. */
uint64_t solver_quotient_budget(const struct work *work);

/* In moves.c. The moves come in runs, as a game's do, and each has its place in the position. */
void solver_legal_moves(const struct position *position, struct move_sink *sink);
void solver_winning_moves(const struct analysis *analysis, struct move_sink *sink);
/* The first winning move, or in a lost position the first legal one. NULL if there is no move. */
const struct move *solver_best_move(const struct analysis *analysis, enum order order);

/* In explain.c: writes why the position has its outcome, one step an item. */
void solver_explain(const struct analysis *analysis);

/*
 * In infer_move.c: finds a legal move that leads to the target, which may be spelled with the
 * liberties of `check`. Returns why there is none, or NULL.
 */
const char *solver_infer_move(struct work *work, const struct position *position,
                              const struct position *target, struct move *move);
