/* Makes the nodes of the checked tree, and folds those that use no variable into constants. */
#include <sys/param.h>

#include "language/checker.h"

enum {
    MOST_NODES = 1 << 24,
    FOLDING_STEPS = 2000000, /* a list that costs more is left for the time when it is needed */
};

#define CONSTANT_STEPS UINT64_C(4000000000)

struct constant_folding {
    struct evaluator *evaluator;
    const struct expression *expression;
    struct value value;
};

static void run_folding(struct work *work UNUSED, void *argument)
{
    struct constant_folding *folding = argument;
    folding->value = evaluate(folding->evaluator, folding->expression);
}

/* Replaces the expression by its value, unless that ends otherwise than TRY_DONE. */
static enum try_end fold(struct checker *checker, const struct expression **expression,
                         uint64_t steps)
{
    struct work *work = checker_work(checker);
    struct evaluator *evaluator = &checker->evaluator;
    struct constant_folding folding = {.evaluator = evaluator, .expression = *expression};
    const struct arena_mark mark = arena_mark(&evaluator->arena);
    evaluator->variables = work_grow(work, evaluator->variables, &checker->variable_capacity,
                                     checker->most_variables, sizeof *evaluator->variables);
    const enum try_end end = work_try(work, steps, run_folding, &folding);
    evaluator->pending_count = 0;
    if (end == TRY_DONE)
        *expression =
            build_constant(checker, (*expression)->word, (*expression)->type, folding.value);
    else
        arena_release(&evaluator->arena, mark);
    return end;
}

const struct expression *build_folded(struct checker *checker, const struct expression *closed)
{
    const enum try_end end = fold(checker, &closed, CONSTANT_STEPS);
    if (end == TRY_FAILED)
        work_fail_again(checker_work(checker));
    if (end == TRY_SPENT)
        script_fail(&checker->script, ERROR_LIMIT, closed->word,
                    "this constant takes more than a few seconds to compute");
    return closed;
}

static void include(struct expression *node, const struct expression *part)
{
    if (part) {
        node->size += part->size;
        node->lowest_variable = MIN(node->lowest_variable, part->lowest_variable);
    }
}

static void measure(struct expression *node)
{
    node->size = 1;
    node->lowest_variable = node->kind == EXPRESSION_VARIABLE ? node->variable : SIZE_MAX;
    for (size_t i = 0; i < node->count; i++)
        include(node, node->operands[i]);
    for (const struct clause *clause = node->clauses; clause; clause = clause->next) {
        node->lowest_variable = MIN(node->lowest_variable, clause->variable);
        include(node, clause->value);
        include(node, clause->from);
        include(node, clause->to);
        include(node, clause->step);
        include(node, clause->condition);
    }
}

/* An operand that could not be folded is not tried again as part of a larger expression. */
static bool is_foldable(const struct checker *checker, const struct expression *node)
{
    if (node->kind <= EXPRESSION_VARIABLE || node->lowest_variable < checker->variables)
        return false;
    for (size_t i = 0; !node->clauses && i < node->count; i++)
        if (node->operands[i]->kind != EXPRESSION_CONSTANT)
            return false;
    return true;
}

const struct expression *build(struct checker *checker, struct expression node)
{
    struct arena *arena = &checker->evaluator.arena;
    if (node.count > 0)
        node.operands = memcpy(arena_allocate(arena, node.count, sizeof *node.operands),
                               node.operands, node.count * sizeof *node.operands);
    measure(&node);
    if (node.size > MOST_NODES)
        script_fail(&checker->script, ERROR_LIMIT, node.word,
                    "this has more than %d terms: name the inner ones with let", MOST_NODES);
    const struct expression *built =
        memcpy(arena_allocate(arena, 1, sizeof node), &node, sizeof node);
    /* A fault is none until the expression is reached, so a node that meets one stays as it is. */
    const bool is_bounded = node.kind == EXPRESSION_OPERATOR || node.kind == EXPRESSION_ITEMS;
    if (is_foldable(checker, built))
        fold(checker, &built, is_bounded ? CONSTANT_STEPS : FOLDING_STEPS);
    return built;
}

const struct expression *build_constant(struct checker *checker, struct span word,
                                        const struct type *type, struct value value)
{
    return BUILD_NODE(checker, EXPRESSION_CONSTANT, .type = type, .word = word, .value = value);
}

const struct expression *build_number(struct checker *checker, struct span word, int64_t number)
{
    return build_constant(checker, word, &number_type, value_of_word(number));
}

const struct expression *expect_number(struct checker *checker, const struct expression *number)
{
    if (!type_common(checker, number->type, &number_type))
        CHECK_FAIL(checker, number, "this is %s, where a number is needed: %s",
                   type_name(checker, number->type),
                   number->type->kind == TYPE_STRING
                       ? "compare it with a string, or use len() or index(\"abc\", c)"
                       : "use an index, or len()");
    return number;
}

const struct expression *build_operator(struct checker *checker, struct span word, enum rule_op op,
                                        const struct expression *a, const struct expression *b)
{
    expect_number(checker, a);
    expect_number(checker, b);
    return BUILD_OP(checker, EXPRESSION_OPERATOR, op, word, a, b);
}

const struct expression *build_truth(struct checker *checker, const struct expression *any)
{
    if (any->type->kind == TYPE_LIST || any->type->kind == TYPE_STRING)
        return BUILD(checker, EXPRESSION_LENGTH, &number_type, any->word, any);
    return expect_number(checker, any);
}

const struct expression *build_letter(struct checker *checker, const struct expression *code)
{
    return BUILD(checker, EXPRESSION_ITEMS, &string_type, code->word, code);
}

const struct expression *letter_code(struct checker *checker, const struct expression *string)
{
    if (string->type->kind != TYPE_STRING)
        return NULL;
    if (string->kind == EXPRESSION_CONSTANT && value_length(string->value) == 1)
        return build_number(checker, string->word, string->value.items->word);
    if (string->kind != EXPRESSION_CHOICE)
        return string->kind == EXPRESSION_ITEMS ? string->operands[0] : NULL;
    const struct expression *yes = letter_code(checker, string->operands[1]);
    const struct expression *no = yes ? letter_code(checker, string->operands[2]) : NULL;
    return no ? BUILD(checker, EXPRESSION_CHOICE, &number_type, string->word, string->operands[0],
                      yes, no)
              : NULL;
}
