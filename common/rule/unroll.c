/*
 * Partial evaluation of loops that are the same in every state, such as one over a board.
 *
 * The clauses `for i in 0..3 for j in 0..5 if j < 5` are run once, as the rule is compiled, and
 * give 20 *rows*. The program gets one loop through those rows, which the vector evaluator can take
 * as a single block. An expression in only i and j, such as `3 << 6*i+j`, becomes a constant
 * *column*.
 *
 * The plain evaluator does this work. Whatever faults there, or takes too long, is left as it is.
 * The shape of a program decides which moves a search for an outcome tries first, and so which
 * faults it meets. That shape must not depend on what is cached, so no shared table is used here.
 */
#include "rule/draft.h"

enum {
    FEWEST_ROWS = 8,
    MOST_ROWS = 1024,
    WORD_BITS = 63,
    MOST_STEPS = 1 << 24, /* for all the columns of a loop */
    MOST_ROW_STEPS = 1 << 19,
};

struct column_task {
    struct evaluator *evaluator;
    struct expression comprehension;
    struct value column;
};

static void evaluate_column(struct work *work UNUSED, void *argument)
{
    struct column_task *task = argument;
    task->column = evaluate(task->evaluator, &task->comprehension);
}

/* The list of an expression's values in all the rows. If that fails, its `items` are NULL. */
static struct value column_of(struct draft *draft, const struct clause *clauses,
                              const struct expression *item, uint64_t allowance)
{
    if (!draft->evaluator.variables) {
        draft->evaluator =
            evaluator_new(draft->work, "the rule", NULL, 0, draft->tree->variable_count);
        draft->evaluator.factors.stays_empty = true;
    }
    struct column_task task = {
        &draft->evaluator,
        {.kind = EXPRESSION_COMPREHENSION, .operands = &item, .count = 1, .clauses = clauses},
        {0},
    };
    work_try(draft->work, allowance, evaluate_column, &task);
    return task.column;
}

/* Whether a clause reads no variable below `first`. It also adds the clause's size to `size`. */
static bool is_static(const struct clause *clause, size_t first, size_t *size)
{
    const struct expression *const parts[] = {clause->value, clause->from, clause->to, clause->step,
                                              clause->condition};
    size_t lowest = SIZE_MAX;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        lowest = parts[i] ? MIN(lowest, parts[i]->lowest_variable) : lowest;
        *size += parts[i] ? parts[i]->size : 0;
    }
    return lowest >= first;
}

/* Copies the clauses that are static, and returns the first that is not. */
static const struct clause *copy_static(struct draft *draft, const struct clause *clause,
                                        struct unrolled_loop *loop, size_t *size)
{
    const struct clause **link = &loop->clauses;
    for (; clause && is_static(clause, loop->first, size); clause = clause->next) {
        struct clause *copy = work_allocate(draft->work, 1, sizeof *copy);
        *copy = *clause;
        copy->next = NULL;
        *link = copy;
        link = &copy->next;
        loop->end = clause->variable + clause->count;
    }
    return clause;
}

static bool is_constant_in(const struct expression *expression, int64_t least, int64_t most)
{
    return expression && expression->kind == EXPRESSION_CONSTANT && !expression->value.big &&
           expression->value.word >= least && expression->value.word <= most;
}

/* A long range is better narrowed, and a list is a column already. */
static bool is_short_range(const struct clause *clause)
{
    return clause->kind == CLAUSE_RANGE && !clause->condition &&
           is_constant_in(clause->step, 1, 1) && is_constant_in(clause->from, 0, WORD_BITS) &&
           is_constant_in(clause->to, clause->from->value.word, WORD_BITS);
}

bool rule_unroll(struct draft *draft, const struct clause **clause, size_t size)
{
    static const struct expression zero = {.kind = EXPRESSION_CONSTANT};
    const struct clause *first = *clause;
    if (first->kind > CLAUSE_EACH || !is_tracked(draft))
        return false;
    struct unrolled_loop loop = {.first = first->variable, .outer = draft->unrolled};
    const struct clause *rest = copy_static(draft, first, &loop, &size);
    for (const struct clause *later = rest; later; later = later->next)
        is_static(later, 0, &size);
    loop.allowance = MOST_STEPS / size;
    loop.is_range = rest == first->next && is_short_range(first);
    if (loop.is_range) {
        loop.first_row = first->from->value.word;
        loop.rows = (size_t)(first->to->value.word - loop.first_row + 1);
    } else if (rest != first && rest != first->next) {
        loop.rows = value_length(
            column_of(draft, loop.clauses, &zero, MIN(loop.allowance, MOST_ROW_STEPS)));
    }
    if (loop.rows < FEWEST_ROWS || loop.rows > MOST_ROWS)
        return false;
    draft->unrolled = memcpy(work_allocate(draft->work, 1, sizeof loop), &loop, sizeof loop);
    *clause = rest;
    return true;
}

size_t rule_slot_of(const struct draft *draft, size_t variable)
{
    size_t slot = variable;
    for (const struct unrolled_loop *loop = draft->unrolled; loop; loop = loop->outer)
        slot -= variable >= loop->end ? loop->end - loop->first - 1 : 0;
    return slot;
}

static bool reads_only_below(const struct expression *expression, size_t end)
{
    for (size_t i = 0; i < expression->count; i++)
        if (!reads_only_below(expression->operands[i], end))
            return false;
    return expression->kind == EXPRESSION_VARIABLE ? expression->variable < end
                                                   : !expression->clauses;
}

struct rule_node *rule_look_up_unrolled(struct draft *draft, const struct expression *expression)
{
    const bool is_variable = expression->kind == EXPRESSION_VARIABLE;
    const struct unrolled_loop *loop = draft->unrolled;
    while (loop && expression->lowest_variable < loop->first)
        loop = loop->outer;
    if (!loop || expression->lowest_variable >= loop->end ||
        (is_variable ? loop->is_range : expression->type->kind != TYPE_NUMBER) ||
        !reads_only_below(expression, loop->end))
        return NULL;
    const struct value column =
        column_of(draft, loop->clauses, expression, is_variable ? UINT64_MAX : loop->allowance);
    if (!column.items && is_variable)
        work_fail_again(draft->work);
    struct rule_node *items = column.items ? rule_draft_constant(draft, column) : NULL;
    if (!items || items->kind == NODE_OVERFLOW)
        return is_variable ? items : NULL;
    return rule_draft_add(draft,
                          (struct rule_node){.kind = NODE_CELL,
                                             .number = (items->number >> 32) - loop->first_row,
                                             .variable = rule_slot_of(draft, loop->first)});
}
