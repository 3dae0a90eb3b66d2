/* Chooses the method for a position, and finds its outcome and its value. */
#include "solver/solver.h"

#include "games/registry.h"
#include "tables/table.h"

enum {
    STEPS_PER_COMPONENT = 10,
};

static uint32_t search_for(struct solver *solver, enum search_goal goal,
                           const struct position *position)
{
    if (!solver->searches[goal])
        solver->searches[goal] = search_new(&solver->allowance, goal);
    return search_position(solver->searches[goal], position);
}

const struct theory *normal_outcome_theory(const struct part *component)
{
    const struct rules *rules = component->rules;
    const struct theory *theory = rules->theory[PLAY_NORMAL];
    return rules->play == PLAY_NORMAL && theory && theory->loses ? theory : NULL;
}

struct number solver_component_value(struct solver *solver, const struct part *component)
{
    struct work *work = solver->work;
    const struct game *game = component->rules->game;
    const struct theory *theory = normal_outcome_theory(component);
    work_charge(work, STEPS_PER_COMPONENT);
    if (game->knows_value && game->knows_value(work, component))
        return game->value(work, component);
    /* A loser has the value 0 even where no table reaches it. */
    if (theory && theory->loses(work, component))
        return number_of(0);
    if (game->value && !game->knows_value)
        return game->value(work, component);
    struct term term = {.part = *component};
    const struct position alone = {PLAY_NORMAL, &term, 1, component->heaps, component->count};
    return number_of(search_for(solver, SEARCH_VALUE, &alone));
}

/* Whether the position is one part, or a sum that could be written as one. */
static bool is_one_game(struct work *work, const struct position *position)
{
    const struct rules *rules = position->terms[0].part.rules;
    for (size_t i = 1; i < position->count; i++)
        if (rules->game->shape != SHAPE_HEAPS ||
            !rules_equal(work, rules, position->terms[i].part.rules))
            return false;
    return true;
}

static bool values_decide(const struct position *position)
{
    for (size_t i = 0; position->play == PLAY_MISERE && i < position->count; i++)
        if (!position->terms[i].part.rules->game->plays_as_nim)
            return false;
    return true;
}

static void sum_values(struct analysis *analysis)
{
    const struct position *position = analysis->position;
    struct solver *solver = analysis->solver;
    struct work *work = solver->work;
    solver->values = work_grow(work, solver->values, &solver->value_capacity, position->heap_count,
                               sizeof *solver->values);
    analysis->values = solver->values;
    analysis->value_count = 0;
    for (struct component component = {0}; component_next(position, &component);) {
        const struct number_mark mark = number_mark(work);
        work->tables->game = position->terms[component.term].name;
        const struct number value = solver_component_value(solver, &component.part);
        analysis->values[analysis->value_count++] = value;
        number_release(work, mark, &value, 1);
    }
    analysis->sum =
        nim_sum_of(work, analysis->values, analysis->value_count, 1, position->play == PLAY_MISERE);
}

static void choose_method(struct solver *solver, const struct position *position,
                          struct analysis *analysis)
{
    analysis->solver = solver;
    analysis->position = position;
    analysis->theory = NULL;
    if (is_one_game(solver->work, position)) {
        analysis->whole = position->terms[0].part;
        analysis->whole.count = position->heap_count;
        analysis->theory = analysis->whole.rules->theory[position->play];
    }
    if (analysis->theory && analysis->theory->loses)
        analysis->method = METHOD_THEORY;
    else
        analysis->method = values_decide(position) ? METHOD_VALUES : METHOD_SEARCH;
}

void solver_analyse(struct solver *solver, const struct position *position,
                    struct analysis *analysis)
{
    choose_method(solver, position, analysis);
    switch (analysis->method) {
    case METHOD_THEORY:
        analysis->loses = analysis->theory->loses(solver->work, &analysis->whole);
        break;
    case METHOD_VALUES:
        sum_values(analysis);
        analysis->loses = number_is(nim_sum_value(&analysis->sum), 0);
        break;
    case METHOD_SEARCH:
        analysis->loses = search_for(solver, SEARCH_MISERE_OUTCOME, position) == 0;
        break;
    }
}

bool solver_loses(struct solver *solver, const struct position *position)
{
    struct analysis analysis;
    solver_analyse(solver, position, &analysis);
    return analysis.loses;
}

struct number solver_value(struct solver *solver, const struct position *position)
{
    struct analysis analysis;
    choose_method(solver, position, &analysis);
    if (values_decide(position)) {
        sum_values(&analysis);
        return nim_sum_value(&analysis.sum);
    }
    if (analysis.method == METHOD_THEORY && analysis.theory->loses(solver->work, &analysis.whole))
        return number_of(0);
    return number_of(search_for(solver, SEARCH_MISERE_VALUE, position));
}
