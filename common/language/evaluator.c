/* Walks expressions and clauses. The functions on sequences are in functions.c. */
#include "language/evaluator.h"

enum {
    STEPS_PER_NODE = 8,
    MOST_OPERANDS = 4,
};

/* What to do each time that some clauses pass. Embed it first in a struct of your own. */
struct clause_body {
    const struct expression *item;
    bool (*take)(struct evaluator *evaluator, struct clause_body *self, struct value item);
};

struct evaluator evaluator_new(struct work *work, const char *subject, const struct field *fields,
                               size_t width, size_t variable_count)
{
    return (struct evaluator){
        .arena = {.work = work},
        .variables = work_allocate_zeroed(work, variable_count, sizeof(struct value)),
        .width = width,
        .fields = fields,
        .subject = subject,
    };
}

void evaluator_fail(const struct evaluator *evaluator, enum error_code code, const char *format,
                    ...)
{
    struct work *work = evaluator->arena.work;
    va_list arguments;
    va_start(arguments, format);
    const char *problem = work_vformat(work, format, arguments);
    va_end(arguments);
    const char *place = evaluator->width ? "at the state " : "in its constants";
    for (size_t i = 0; i < evaluator->width; i++) {
        const struct value field = evaluator->variables[i];
        const bool is_string = evaluator->fields[i].kind == FIELD_STRING;
        place = work_format(work, "%s%s%s", place, i ? "/" : "",
                            field.items ? value_brief_sequence(work, field, is_string)
                                        : value_brief(work, field));
    }
    work_fail(work, code, "%s, %s %s", place, evaluator->subject, problem);
}

struct value evaluator_operate(struct evaluator *evaluator, enum rule_op op, struct value a,
                               struct value b)
{
    struct work *work = evaluator->arena.work;
    struct value result;
    work_charge(work, op == OP_GCD ? 6 * STEPS_PER_NODE : 1);
    const unsigned faults = value_operate(&evaluator->arena, op, a, b, &result);
    if (faults == 0)
        return result;
    if (faults & FAULT_ZERO_DIVISOR)
        evaluator_fail(evaluator, ERROR_INVALID, "divides by zero");
    if (faults & FAULT_OVERFLOW)
        work_fail_limit(work, &work->limits->digits, "%s makes a number with more digits than",
                        evaluator->subject);
    if (op == OP_ISQRT)
        evaluator_fail(evaluator, ERROR_INVALID, "takes the root of a negative number");
    evaluator_fail(evaluator, ERROR_INVALID, "has a negative %s",
                   op == OP_POWER ? "exponent" : "shift");
}

bool evaluate_truth(struct evaluator *evaluator, const struct expression *expression)
{
    const struct arena_mark mark = arena_mark(&evaluator->arena);
    const bool truth = evaluate(evaluator, expression).word != 0;
    arena_release(&evaluator->arena, mark);
    return truth;
}

/* The functions that run clauses say false once the body has asked to stop. */
static bool run_clauses(struct evaluator *evaluator, const struct clause *clause,
                        struct clause_body *body);

/* One turn of a loop. Its values are dropped, unless a comprehension has kept some. */
static bool run_turn(struct evaluator *evaluator, const struct clause *loop,
                     struct clause_body *body)
{
    const struct arena_mark mark = arena_mark(&evaluator->arena);
    const uint64_t kept = evaluator->kept;
    const bool goes_on = run_clauses(evaluator, loop->next, body);
    if (evaluator->kept == kept)
        arena_release(&evaluator->arena, mark);
    return goes_on;
}

static bool run_range(struct evaluator *evaluator, const struct clause *loop,
                      struct clause_body *body)
{
    struct work *work = evaluator->arena.work;
    struct value counter = evaluate(evaluator, loop->from);
    const struct value last = loop->to ? evaluate(evaluator, loop->to) : counter;
    const struct value step = evaluate(evaluator, loop->step);
    if (step.word == 0)
        evaluator_fail(evaluator, ERROR_INVALID, "has a range with the step 0");
    for (;; counter = evaluator_operate(evaluator, OP_ADD, counter, step)) {
        const int order = loop->to ? value_compare(work, counter, last) : 0;
        if (step.word > 0 ? order > 0 : order < 0)
            return true;
        evaluator->variables[loop->variable] = counter;
        if (loop->condition && !evaluate_truth(evaluator, loop->condition))
            return true;
        if (!run_turn(evaluator, loop, body))
            return false;
    }
}

static bool run_each(struct evaluator *evaluator, const struct clause *loop,
                     struct clause_body *body)
{
    const struct value source = evaluate(evaluator, loop->value);
    for (size_t i = 0; i < value_length(source); i++) {
        const struct value *item = &source.items[i];
        if (loop->count > 1 && value_length(*item) != loop->count)
            evaluator_fail(evaluator, ERROR_INVALID, "gives %zu names to a list of %zu",
                           loop->count, value_length(*item));
        memcpy(evaluator->variables + loop->variable, loop->count > 1 ? item->items : item,
               loop->count * sizeof *item);
        if (!run_turn(evaluator, loop, body))
            return false;
    }
    return true;
}

static bool run_clauses(struct evaluator *evaluator, const struct clause *clause,
                        struct clause_body *body)
{
    work_charge(evaluator->arena.work, STEPS_PER_NODE);
    if (!clause)
        return body->take(evaluator, body, evaluate(evaluator, body->item));
    switch (clause->kind) {
    case CLAUSE_RANGE:
        return run_range(evaluator, clause, body);
    case CLAUSE_EACH:
        return run_each(evaluator, clause, body);
    case CLAUSE_IF:
        return !evaluate_truth(evaluator, clause->condition) ||
               run_clauses(evaluator, clause->next, body);
    default:
        evaluator->variables[clause->variable] = evaluate(evaluator, clause->value);
        return run_clauses(evaluator, clause->next, body);
    }
}

static bool push_item(struct evaluator *evaluator, struct clause_body *body UNUSED,
                      struct value item)
{
    evaluator->pending =
        work_grow(evaluator->arena.work, evaluator->pending, &evaluator->pending_capacity,
                  evaluator->pending_count + 1, sizeof item);
    evaluator->pending[evaluator->pending_count++] = item;
    evaluator->kept += item.big || item.items;
    return true;
}

static struct value collect(struct evaluator *evaluator, const struct expression *comprehension)
{
    const size_t first = evaluator->pending_count;
    run_clauses(evaluator, comprehension->clauses,
                &(struct clause_body){comprehension->operands[0], push_item});
    const size_t length = evaluator->pending_count - first;
    struct value *items = evaluator_new_items(evaluator, length);
    for (size_t i = 0; i < length; i++)
        items[i] = evaluator->pending[first + i];
    evaluator->pending_count = first;
    return value_of_items(items, length);
}

static bool while_false(struct evaluator *evaluator UNUSED, struct clause_body *body UNUSED,
                        struct value item)
{
    return item.word == 0;
}

static bool while_true(struct evaluator *evaluator UNUSED, struct clause_body *body UNUSED,
                       struct value item)
{
    return item.word != 0;
}

static bool quantify(struct evaluator *evaluator, const struct expression *call)
{
    const bool is_all = call->kind == EXPRESSION_ALL;
    const struct expression *source = call->operands[0];
    if (source->kind == EXPRESSION_COMPREHENSION) {
        struct clause_body body = {source->operands[0], is_all ? while_true : while_false};
        return run_clauses(evaluator, source->clauses, &body) == is_all;
    }
    const struct value list = evaluate(evaluator, source);
    work_charge(evaluator->arena.work, value_length(list));
    for (size_t i = 0; i < value_length(list); i++)
        if ((list.items[i].word != 0) != is_all)
            return !is_all;
    return is_all;
}

static struct value operate(struct evaluator *evaluator, const struct expression *expression)
{
    const struct value a = evaluate(evaluator, expression->operands[0]);
    if (expression->op == (a.word ? OP_EITHER : OP_BOTH))
        return value_of_word(a.word != 0);
    return evaluator_operate(evaluator, expression->op, a,
                             evaluate(evaluator, expression->operands[1]));
}

static const struct value *evaluate_operands(struct evaluator *evaluator,
                                             const struct expression *expression,
                                             struct value *room)
{
    for (size_t i = 0; i < expression->count; i++)
        room[i] = evaluate(evaluator, expression->operands[i]);
    return room;
}

struct value evaluate(struct evaluator *evaluator, const struct expression *expression)
{
    const struct expression *const *operands = expression->operands;
    struct value room[MOST_OPERANDS];
    work_charge(evaluator->arena.work, STEPS_PER_NODE);
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return expression->value;
    case EXPRESSION_VARIABLE:
        return evaluator->variables[expression->variable];
    case EXPRESSION_OPERATOR:
        return operate(evaluator, expression);
    case EXPRESSION_CHOICE:
        return evaluate(evaluator, operands[evaluate_truth(evaluator, operands[0]) ? 1 : 2]);
    case EXPRESSION_ITEMS: {
        struct value *items = evaluator_new_items(evaluator, expression->count);
        return value_of_items(evaluate_operands(evaluator, expression, items), expression->count);
    }
    case EXPRESSION_COMPREHENSION:
        return collect(evaluator, expression);
    case EXPRESSION_ANY:
    case EXPRESSION_ALL:
        return value_of_word(quantify(evaluator, expression));
    default:
        return evaluator_call(evaluator, expression,
                              evaluate_operands(evaluator, expression, room));
    }
}

void evaluate_defaults(struct evaluator *evaluator, size_t given)
{
    const size_t width = evaluator->width;
    for (size_t i = given; i < width; i++) {
        evaluator->width = i; /* a message names only the fields that are there */
        const struct value number = evaluate(evaluator, evaluator->fields[i].fallback);
        evaluator->variables[i] = number.word < 0 ? value_of_word(0) : number;
    }
    evaluator->width = width;
}

struct move_visit {
    struct clause_body body;
    const struct rule_tree *rule;
    bool (*visit)(void *context, struct value result);
    void *context;
};

static bool holds_negative(struct work *work, struct value value)
{
    work_charge(work, 1);
    for (size_t i = 0; value.items && i < value_length(value); i++)
        if (holds_negative(work, value.items[i]))
            return true;
    return value.word < 0;
}

static struct value with_sorted_multisets(struct evaluator *evaluator, const struct rule_tree *rule,
                                          struct value state)
{
    struct value *fields = evaluator_new_items(evaluator, rule->width);
    for (size_t i = 0; i < rule->width; i++) {
        fields[i] = rule->width > 1 ? state.items[i] : state;
        if (rule->fields[i].kind == FIELD_MULTISET)
            fields[i] = evaluator_sorted(evaluator, fields[i]);
    }
    return rule->width > 1 ? value_of_items(fields, rule->width) : fields[0];
}

static bool visit_move(struct evaluator *evaluator, struct clause_body *body, struct value result)
{
    const struct move_visit *move = (struct move_visit *)body;
    if (holds_negative(evaluator->arena.work, result))
        return true;
    struct value *states = evaluator_new_items(evaluator, value_length(result));
    for (size_t i = 0; i < value_length(result); i++)
        states[i] = with_sorted_multisets(evaluator, move->rule, result.items[i]);
    return move->visit(move->context, value_of_items(states, value_length(result)));
}

void evaluate_moves(struct evaluator *evaluator, const struct rule_tree *rule,
                    bool (*visit)(void *context, struct value result), void *context)
{
    const struct arena_mark mark = arena_mark(&evaluator->arena);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < rule->move_count; i++) {
        struct move_visit move = {{rule->moves[i].result, visit_move}, rule, visit, context};
        goes_on = run_clauses(evaluator, rule->moves[i].clauses, &move.body);
        arena_release(&evaluator->arena, mark);
    }
}
