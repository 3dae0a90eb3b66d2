/*
 * Misere play that no theory covers. A search is quick for a few small heaps, and a quotient for a
 * game that has a small one, but neither can tell beforehand. So they take turns, of doubling
 * length, and the quotient gets a quarter of the search's time until the search is nearly spent.
 */
#include "games/registry.h"
#include "solver/quotient.h"
#include "solver/solver.h"

enum {
    FIRST_STEPS = 2000,  /* the search's, before it first pauses */
    QUOTIENT_SHARE = 25, /* the quotient's steps for each of those */
    /* A game's own quotient serves many requests, so it gets this much before any search. */
    HEAD_START = 10000000,
    KEPT_SHARE = 64,      /* the search keeps this part of its budget for the end */
    STEPS_PER_TOKEN = 16, /* what the search spends on a heap that splits, before it can pause */
    LARGEST_VALUE = 255,
};

uint64_t solver_quotient_budget(const struct work *work)
{
    const uint64_t steps = word_min(work->search->steps, UINT64_MAX / 1000);
    return HEAD_START + 4 * QUOTIENT_SHARE * steps;
}

/* Where the contest for one position stands. */
struct contest {
    struct solver *solver;
    uint64_t searched; /* the search's steps on this position */
    bool is_ending;
};

/* Where a table serves later positions too, all of the request's search pays for it. */
static uint64_t budget_for(struct contest contest, const struct quotient *quotient)
{
    if (contest.is_ending)
        return solver_quotient_budget(contest.solver->work);
    const uint64_t searched = quotient->table.games > 0 || quotient->is_private
                                  ? contest.solver->searched
                                  : contest.searched;
    return QUOTIENT_SHARE * word_min(searched, UINT64_MAX / 1000) +
           (quotient_is_plain(quotient) ? HEAD_START : 0);
}

/* Whether `*held` now has the position's elements. If it does not hold them, it may be replaced. */
static bool reach(struct contest contest, struct quotient **held, const struct position *position,
                  bool whole)
{
    struct work *work = contest.solver->work;
    if (!*held || !(quotient_holds(*held, position) || quotient_widen(*held, position))) {
        const bool is_plain = position->count == 1 && position->parts->rules->shape->shrinks;
        const bool is_due =
            contest.is_ending ? !work->search->remark : contest.searched >= FIRST_STEPS;
        if (!is_plain && !is_due)
            return false;
        *held = quotient_new(work, position);
    }
    const size_t heaps = whole ? UINT32_MAX : quotient_heaps_for(*held, position);
    const uint64_t budget = budget_for(contest, *held);
    if (quotient_reach(*held, heaps, budget, contest.solver->shows_method))
        return true;
    if (contest.is_ending && !work->search->remark)
        work->search->remark = quotient_shortfall(*held);
    return false;
}

static bool quotient_loses(struct quotient *quotient, const struct position *position)
{
    return quotient_monoid(quotient)->loses[quotient_product(quotient, position)];
}

/* The value is the size of the one nim heap beside which the position loses. */
static bool value_by_quotient(struct contest contest, const struct position *position,
                              uint32_t *value)
{
    struct solver *solver = contest.solver;
    struct work *work = solver->work;
    struct number size;
    if (!solver->nim)
        solver->nim = rules_new(work, game_find(span_of("nim")), span_of("nim"), (struct span){0},
                                PLAY_MISERE);
    const size_t count = position->count;
    struct part *parts = solver->beside_nim =
        work_grow(work, solver->beside_nim, &solver->beside_capacity, count + 1, sizeof *parts);
    memcpy(parts, position->parts, count * sizeof *parts);
    parts[count] = (struct part){solver->nim, &size, 1, 1};
    const struct position beside = {PLAY_MISERE, parts, .count = count + 1};
    for (*value = 1; *value <= LARGEST_VALUE; ++*value) {
        size = number_of(*value);
        if (!reach(contest, &solver->quotient_with_nim, &beside, false))
            return false;
        if (quotient_loses(solver->quotient_with_nim, &beside))
            return true;
    }
    return false;
}

static bool by_quotient(struct contest contest, enum search_goal goal,
                        const struct position *position, uint32_t *result)
{
    if (!reach(contest, &contest.solver->quotient, position, false))
        return false;
    *result = !quotient_loses(contest.solver->quotient, position);
    return *result == 0 || goal == SEARCH_MISERE_OUTCOME ||
           value_by_quotient(contest, position, result);
}

/* The steps that the search cannot help spending at one go. */
static uint64_t least_steps(const struct position *position)
{
    uint64_t least = position->number_count;
    for (struct component component = {0}; component_next(position, &component);) {
        const struct shape *shape = component.heaps.rules->shape;
        const uint64_t size = component.heaps.heaps->word;
        const struct period_test test = component.heaps.rules->period_test;
        if (shape->shrinks && size >= UINT32_MAX) {
            /* Only a period reaches this heap. Without one, the search refuses it at once. */
            if (test.theorem == PERIOD_UNPROVABLE || test.longest_take >= UINT32_MAX)
                return 0;
            least = UINT64_MAX;
        } else if (shape->splits && STEPS_PER_TOKEN * size > least) {
            least = STEPS_PER_TOKEN * size;
        }
    }
    return least;
}

static noreturn void refuse_huge_heap(struct work *work)
{
    if (work->search->remark)
        work_fail(work, ERROR_LIMIT,
                  "no theorem covers this, a heap is past the %u that a search holds, and %s",
                  UINT32_MAX - 1, work->search->remark);
    search_budget_fail(work);
}

enum method solver_settle_misere(struct solver *solver, enum search_goal goal,
                                 const struct position *position, uint32_t *result)
{
    struct work *work = solver->work;
    struct search_budget *budget = work->search;
    const uint64_t least = least_steps(position);
    const uint64_t start = budget->spent;
    const uint64_t kept = FIRST_STEPS + budget->steps / KEPT_SHARE;
    const uint64_t last = budget->steps > kept ? budget->steps - kept : 0;
    for (;;) {
        const bool is_hopeless = least == UINT64_MAX;
        const uint64_t total = is_hopeless ? budget->steps : budget->spent + least;
        const struct contest contest = {solver, total - start, total >= last};
        solver->searched = total > solver->searched ? total : solver->searched;
        if (by_quotient(contest, goal, position, result)) {
            if (solver->searches[goal])
                search_abandon(solver->searches[goal]);
            return METHOD_QUOTIENT;
        }
        if (is_hopeless)
            refuse_huge_heap(work);
        const uint64_t pause = word_min(total + contest.searched + FIRST_STEPS, last) - least;
        if (solver_search(solver, goal, position, contest.is_ending ? UINT64_MAX : pause, result))
            return METHOD_SEARCH;
    }
}

const struct rules *solver_misere_losers(struct solver *solver, const struct rules *rules,
                                         bool is_needed)
{
    if (rules->play != PLAY_MISERE || rules->period_test.theorem == PERIOD_UNPROVABLE)
        return NULL;
    struct part heap = {rules, &(struct number){0}, 1, 1};
    const struct position start = position_of(&heap);
    const struct contest contest = {.solver = solver, .is_ending = is_needed};
    return reach(contest, &solver->quotient, &start, true) ? quotient_losers(solver->quotient)
                                                           : NULL;
}
