/*
 * The scalar evaluator's functions for numbers. Each node points at the function that evaluates
 * it, and reads an operand that is a variable or a constant without a call.
 */
#include "rule/program.h"

#include "language/arithmetic.h"

/*
 * What the operands of a node are. Each operator has a function for each form. In a form other than
 * FORM_ANY, the node's own `variable` and `number` repeat its operands, which saves it two loads.
 */
enum form {
    FORM_ANY,
    FORM_VARIABLES,
    FORM_VARIABLE_CONSTANT,
    FORM_COUNT,
};

INLINE int64_t first_operand(struct rule_machine *machine, const struct rule_node *node,
                             enum form form)
{
    return form == FORM_ANY ? rule_evaluate(machine, node->a) : machine->variables[node->variable];
}

INLINE int64_t second_operand(struct rule_machine *machine, const struct rule_node *node,
                              enum form form)
{
    if (form == FORM_ANY)
        return rule_evaluate(machine, node->b);
    return form == FORM_VARIABLES ? machine->variables[node->number] : node->number;
}

INLINE int64_t operate(struct rule_machine *machine, const struct rule_node *node, enum form form,
                       enum rule_op op, operator_function *function)
{
    const int64_t a = first_operand(machine, node, form);
    if (op == (a ? OP_EITHER : OP_BOTH))
        return a != 0;
    unsigned faults = 0;
    const int64_t result = function(a, second_operand(machine, node, form), &faults);
    return faults ? rule_operator_fault(machine, op, faults) : result;
}

#define DEFINE_FORM(name, form, op, function)                                                      \
    static int64_t name(struct rule_machine *machine, const struct rule_node *node)                \
    {                                                                                              \
        return operate(machine, node, form, op, function);                                         \
    }
#define DEFINE_FORMS(op, function, steps)                                                          \
    DEFINE_FORM(function##_of_any, FORM_ANY, op, function)                                         \
    DEFINE_FORM(function##_of_variables, FORM_VARIABLES, op, function)                             \
    DEFINE_FORM(function##_with_constant, FORM_VARIABLE_CONSTANT, op, function)
RULE_OPERATORS(DEFINE_FORMS)

static int64_t evaluate_choice(struct rule_machine *machine, const struct rule_node *node)
{
    return rule_evaluate(machine, rule_evaluate(machine, node->a) ? node->b : node->c);
}

/* A cached list must outlast the turns of the loops that it was hoisted from. */
static int64_t evaluate_hoisted(struct rule_machine *machine, const struct rule_node *node)
{
    struct rule_cache *cache = &machine->caches[node->number];
    const uint64_t stamp = machine->frames[node->variable].stamp;
    if (cache->stamp == stamp)
        return cache->value;
    work_charge(machine->work, node->a->steps);
    const size_t items = machine->lists.count;
    cache->value = rule_evaluate(machine, node->a);
    cache->stamp = machine->is_halted ? 0 : stamp;
    if (machine->lists.count != items)
        rule_keep_lists(machine, node->variable, (size_t)node->b->number);
    return cache->value;
}

static int64_t evaluate_cell(struct rule_machine *machine, const struct rule_node *node)
{
    return machine->constants[node->number + machine->variables[node->variable]];
}

static int64_t evaluate_is_prime(struct rule_machine *machine, const struct rule_node *node)
{
    return rule_look_up(machine, NODE_IS_PRIME, rule_evaluate(machine, node->a), 0);
}

static int64_t evaluate_length(struct rule_machine *machine, const struct rule_node *node)
{
    return rule_look_up(machine, NODE_LENGTH, rule_evaluate(machine, node->a), 0);
}

static int64_t evaluate_index(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t list = rule_evaluate(machine, node->a);
    return rule_look_up(machine, NODE_INDEX, list, rule_evaluate(machine, node->b));
}

static int64_t index_of_variables(struct rule_machine *machine, const struct rule_node *node)
{
    return rule_look_up(machine, NODE_INDEX, first_operand(machine, node, FORM_VARIABLES),
                        second_operand(machine, node, FORM_VARIABLES));
}

static int64_t evaluate_member(struct rule_machine *machine, const struct rule_node *node)
{
    return rule_look_up(machine, NODE_MEMBER, node->a->number, rule_evaluate(machine, node->b));
}

static int64_t evaluate_overflow(struct rule_machine *machine, const struct rule_node *node UNUSED)
{
    return rule_operator_fault(machine, OP_ADD, FAULT_OVERFLOW);
}

static int64_t evaluate_exists(struct rule_machine *machine, const struct rule_node *node)
{
    return !rule_run_clauses(machine, node->a);
}

static enum form choose_form(struct rule_node *node)
{
    if (node->a->kind != NODE_VARIABLE || node->b->kind > NODE_VARIABLE)
        return FORM_ANY;
    node->variable = node->a->variable;
    node->number = node->b->kind == NODE_VARIABLE ? (int64_t)node->b->variable : node->b->number;
    return node->b->kind == NODE_VARIABLE ? FORM_VARIABLES : FORM_VARIABLE_CONSTANT;
}

#define FORMS_ROW(op, function, steps)                                                             \
    {function##_of_any, function##_of_variables, function##_with_constant},

void rule_set_function(struct rule_node *node)
{
    static rule_function *const by_operator[OP_COUNT][FORM_COUNT] = {RULE_OPERATORS(FORMS_ROW)};
    static rule_function *const by_kind[NODE_TYPE + 1] = {
        [NODE_CHOICE] = evaluate_choice,     [NODE_HOISTED] = evaluate_hoisted,
        [NODE_IS_PRIME] = evaluate_is_prime, [NODE_LENGTH] = evaluate_length,
        [NODE_INDEX] = evaluate_index,       [NODE_MEMBER] = evaluate_member,
        [NODE_OVERFLOW] = evaluate_overflow, [NODE_EXISTS] = evaluate_exists,
        [NODE_CELL] = evaluate_cell,         [NODE_FOLD] = rule_evaluate_fold,
        [NODE_WORD] = rule_evaluate_word,
    };
    if (node->kind == NODE_OPERATOR)
        node->evaluate = by_operator[node->op][choose_form(node)];
    else if (node->kind == NODE_INDEX && choose_form(node) == FORM_VARIABLES)
        node->evaluate = index_of_variables;
    else
        node->evaluate =
            node->kind == NODE_LIST ? rule_list_function(node->function) : by_kind[node->kind];
}
