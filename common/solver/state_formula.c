/* Reads an expression in the names of a game's state, and runs it with the plain evaluator. */
#include "solver/state_formula.h"

#include "model/fields.h"
#include "model/position.h"

const struct formula *state_formula_read(struct work *work, const struct shape *shape,
                                         struct span word)
{
    struct field fields[RULE_MOST_WIDTH];
    struct formula *formula = work_allocate(work, 1, sizeof *formula);
    *formula = language_read_formula(work, word, fields, shape_fields(shape, fields));
    return formula;
}

struct state_formula *state_formula_new(struct work *work, const struct shape *shape,
                                        const struct formula *formula)
{
    if (!formula)
        return NULL;
    struct state_formula *ready = work_allocate(work, 1, sizeof *ready);
    const size_t width = shape_fields(shape, ready->fields);
    ready->formula = formula;
    ready->evaluator =
        evaluator_new(work, formula->subject, ready->fields, width, formula->variable_count);
    return ready;
}

struct formula_run {
    struct state_formula *formula;
    struct value result;
};

static void run_formula(struct work *work UNUSED, void *argument)
{
    struct formula_run *run = argument;
    run->result = evaluate(&run->formula->evaluator, run->formula->formula->root);
}

struct value state_formula_at(struct state_formula *formula, const struct part *state)
{
    struct evaluator *evaluator = &formula->evaluator;
    struct work *work = evaluator->arena.work;
    const uint64_t before = work_steps(work);
    arena_release(&evaluator->arena, (struct arena_mark){0});
    evaluator->pending_count = 0;
    fields_of_state(&evaluator->arena, state, evaluator->variables);
    struct formula_run run = {.formula = formula};
    const uint64_t left = word_min(work->search->steps - work->search->spent, UINT64_MAX / 100);
    if (work_try(work, (left + 1) * SEARCH_STEP_COST, run_formula, &run) == TRY_FAILED)
        work_fail_again(work);
    search_budget_record(work, (work_steps(work) - before) / SEARCH_STEP_COST);
    return run.result;
}

bool state_is_admitted(struct work *work, struct state_formula *filter, struct part *heaps)
{
    const struct shape *shape = heaps->rules->shape;
    const struct position position = position_of(heaps);
    if (shape->fault && shape->fault(work, heaps))
        return false;
    for (struct component component = {0}; filter && component_next(&position, &component);)
        if (state_formula_at(filter, &component.heaps).word == 0)
            return false;
    return true;
}
