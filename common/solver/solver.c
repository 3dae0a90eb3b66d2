/* Chooses the method for a position, and finds its outcome and its value. */
#include "solver/solver.h"

#include <assert.h>

#include "tables/table.h"

enum {
    STEPS_PER_COMPONENT = 10,
    FEW_TOKENS = 32,   /* a search of so many is over before a rule's twin is recognised */
    SPARE_DIGITS = 24, /* more than a word has */
};

/*
 * In a built-in game, heaps never grow, and a value is hardly longer than the longest heap. A rule
 * may have any number of moves from a small state, so nothing bounds its values.
 */
bool solver_is_past_values(struct number n, const struct part *component)
{
    if (number_is_word(n) || component->rules->shape->leaves)
        return false;
    size_t longest = 0;
    for (size_t i = 0; i < component->count * component->width; i++) {
        const size_t digits = number_digits_at_least(component->heaps[i]);
        longest = digits > longest ? digits : longest;
    }
    return number_digits_at_least(n) > longest + SPARE_DIGITS;
}

OUT_OF_LINE bool solver_search(struct solver *solver, enum search_goal goal,
                               const struct position *position, uint64_t pause, uint32_t *result)
{
    struct work *work = solver->work;
    if (!solver->graph) {
        solver->graph = work_allocate(work, 1, sizeof *solver->graph);
        *solver->graph = (struct graph){.work = work, .budget = work->search};
    }
    if (!solver->searches[goal])
        solver->searches[goal] = search_new(solver->graph, goal);
    solver->roots.count = 0;
    for (struct component component = {0}; component_next(position, &component);)
        cell_list_add(work, &solver->roots, graph_node(solver->graph, &component.heaps));
    *result = search_run(solver->searches[goal], cell_list_span(&solver->roots), pause);
    return *result != SEARCH_UNSOLVED;
}

struct number solver_component_value(struct solver *solver, const struct part *component)
{
    struct work *work = solver->work;
    const struct theory *theory = component->rules->theory;
    struct number value = number_of(0);
    work_charge(work, STEPS_PER_COMPONENT);
    /* A loser has the value 0 even where no table reaches it. */
    if (theory->loses && theory->loses(work, component))
        return value;
    if (theory->value && theory->value(work, component, &value)) {
        assert(!solver_is_past_values(value, component));
        return value;
    }
    assert(component->rules->play == PLAY_NORMAL);
    struct part alone = *component;
    const struct position position = position_of(&alone);
    uint32_t found = 0;
    solver_search(solver, SEARCH_VALUE, &position, UINT64_MAX, &found);
    return number_of(found);
}

/* Whether the position is one part, or a sum that could be written as one. */
static bool is_one_game(struct work *work, const struct position *position)
{
    const struct rules *rules = position->parts[0].rules;
    for (size_t i = 1; i < position->count; i++)
        if (!rules->shape->independent || !rules_equal(work, rules, position->parts[i].rules))
            return false;
    return true;
}

static bool values_decide(const struct position *position)
{
    for (size_t i = 0; position->play == PLAY_MISERE && i < position->count; i++)
        if (!position->parts[i].rules->theory->value)
            return false;
    return true;
}

FLAT static void sum_values(struct analysis *analysis)
{
    const struct position *position = analysis->position;
    struct solver *solver = analysis->solver;
    struct work *work = solver->work;
    solver->values = work_grow(work, solver->values, &solver->value_capacity,
                               position->number_count, sizeof *solver->values);
    analysis->values = solver->values;
    analysis->value_count = 0;
    for (struct component component = {0}; component_next(position, &component);) {
        const struct number_mark mark = number_mark(work);
        work->tables->game = component.heaps.rules->name;
        const struct number value = solver_component_value(solver, &component.heaps);
        analysis->values[analysis->value_count++] = value;
        number_release(work, mark, &value, 1);
    }
    analysis->sum =
        nim_sum_of(work, analysis->values, analysis->value_count, 1, position->play == PLAY_MISERE);
}

bool solver_twins(struct solver *solver, const struct position *position, struct position *twins)
{
    struct work *work = solver->work;
    bool may_have_twin = false;
    uint64_t tokens = 0;
    for (size_t i = 0; i < position->count; i++) {
        const struct part *part = &position->parts[i];
        may_have_twin |= part->rules->theory->twin != NULL;
        for (size_t j = 0; j < part->count * part->width; j++)
            tokens += word_min(part->heaps[j].word, FEW_TOKENS + 1);
    }
    if (!may_have_twin || tokens <= FEW_TOKENS)
        return false;
    struct part *parts = solver->twin_parts =
        work_grow(work, solver->twin_parts, &solver->twin_capacity, position->count, sizeof *parts);
    *twins = *position;
    twins->parts = parts;
    bool has_twin = false;
    for (size_t i = 0; i < position->count; i++) {
        const struct rules *twin = rules_twin(work, position->parts[i].rules);
        has_twin |= twin != position->parts[i].rules;
        parts[i] = position->parts[i];
        parts[i].rules = twin;
    }
    return has_twin;
}

struct twin_question {
    struct solver *solver;
    bool wants_value;
    struct position twins;
    struct number result;
};

static void solve_twins(struct work *work UNUSED, void *argument)
{
    struct twin_question *question = argument;
    struct solver *solver = question->solver;
    question->result = question->wants_value ? solver_value(solver, &question->twins)
                                             : number_of(!solver_loses(solver, &question->twins));
}

/*
 * Gives the value, or 0 for P and 1 for N. It returns false if the twins fail, since their table
 * may be out of reach where a search is not.
 */
OUT_OF_LINE static bool ask_twins(struct solver *solver, const struct position *position,
                                  bool wants_value, struct number *result)
{
    struct work *work = solver->work;
    struct twin_question question = {solver, .wants_value = wants_value};
    if (!solver_twins(solver, position, &question.twins))
        return false;
    const enum try_end end = work_try(work, UINT64_MAX, solve_twins, &question);
    if (end == TRY_SPENT || (end == TRY_FAILED && work->search->spent > 0))
        work_fail_again(work);
    *result = question.result;
    return end == TRY_DONE;
}

/* A lone component needs only its outcome, which may be much easier to find than its value. */
static void look_for_lone_theory(struct analysis *analysis)
{
    struct solver *solver = analysis->solver;
    const struct theory *lone =
        analysis->position->count == 1 && analysis->theory->alone && analysis->whole.count == 1
            ? analysis->theory->alone(solver->work, &analysis->whole, solver->shows_method)
            : NULL;
    if (lone) {
        analysis->theory = lone;
        analysis->method = METHOD_THEORY;
    }
}

static void choose_method(struct solver *solver, const struct position *position,
                          struct analysis *analysis)
{
    analysis->solver = solver;
    analysis->position = position;
    analysis->theory = &no_theory;
    if (is_one_game(solver->work, position)) {
        analysis->whole = position->parts[0];
        if (position->count > 1)
            analysis->whole.count = position->number_count / analysis->whole.width;
        analysis->theory = analysis->whole.rules->theory;
    }
    if (analysis->theory->loses)
        analysis->method = METHOD_THEORY;
    else
        analysis->method = values_decide(position) ? METHOD_VALUES : METHOD_SEARCH;
}

void solver_analyse(struct solver *solver, const struct position *position,
                    struct analysis *analysis)
{
    uint32_t wins = 0;
    struct number result;
    choose_method(solver, position, analysis);
    look_for_lone_theory(analysis);
    switch (analysis->method) {
    case METHOD_THEORY:
        analysis->loses = analysis->theory->loses(solver->work, &analysis->whole);
        break;
    case METHOD_VALUES:
        sum_values(analysis);
        analysis->loses = number_is(nim_sum_value(&analysis->sum), 0);
        break;
    case METHOD_QUOTIENT:
    case METHOD_SEARCH:
    case METHOD_TWINS:
        if (ask_twins(solver, position, false, &result)) {
            analysis->method = METHOD_TWINS;
            analysis->loses = number_is(result, 0);
            break;
        }
        analysis->method = solver_settle_misere(solver, SEARCH_MISERE_OUTCOME, position, &wins);
        analysis->loses = !wins;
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
    struct number found;
    if (ask_twins(solver, position, true, &found))
        return found;
    look_for_lone_theory(&analysis);
    if (analysis.method == METHOD_THEORY && analysis.theory->loses(solver->work, &analysis.whole))
        return number_of(0);
    if (analysis.theory->value && analysis.theory->value(solver->work, &analysis.whole, &found))
        return found;
    uint32_t value = 0;
    solver_settle_misere(solver, SEARCH_MISERE_VALUE, position, &value);
    return number_of(value);
}
