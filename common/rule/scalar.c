/*
 * The scalar evaluator's functions for numbers. Each node points at the function that evaluates
 * it, and reads an operand that is a variable or a constant without a call.
 */
#include "rule/program.h"

#include "language/arithmetic.h"

static inline __attribute__((always_inline)) int64_t operate(struct rule_machine *machine,
                                                             const struct rule_node *node,
                                                             enum rule_op op,
                                                             operator_function *function)
{
    const int64_t a = rule_evaluate(machine, node->a);
    if (op == (a ? OP_EITHER : OP_BOTH))
        return a != 0;
    unsigned faults = 0;
    const int64_t result = function(a, rule_evaluate(machine, node->b), &faults);
    return faults ? rule_operator_fault(machine, op, faults) : result;
}

#define DEFINE_EVALUATE(constant, function, trend, steps)                                          \
    static int64_t evaluate_##function(struct rule_machine *machine, const struct rule_node *node) \
    {                                                                                              \
        return operate(machine, node, constant, function);                                         \
    }
RULE_OPERATORS(DEFINE_EVALUATE)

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

#define EVALUATE_ROW(constant, function, trend, steps) evaluate_##function,

rule_function *rule_function_of(const struct rule_node *node)
{
    static rule_function *const by_operator[OP_COUNT] = {RULE_OPERATORS(EVALUATE_ROW)};
    static rule_function *const by_kind[NODE_TYPE + 1] = {
        [NODE_CHOICE] = evaluate_choice,     [NODE_HOISTED] = evaluate_hoisted,
        [NODE_IS_PRIME] = evaluate_is_prime, [NODE_LENGTH] = evaluate_length,
        [NODE_INDEX] = evaluate_index,       [NODE_MEMBER] = evaluate_member,
        [NODE_OVERFLOW] = evaluate_overflow, [NODE_EXISTS] = evaluate_exists,
        [NODE_WORD] = rule_evaluate_word,
    };
    if (node->kind == NODE_LIST)
        return rule_list_function(node->function);
    return node->kind == NODE_OPERATOR ? by_operator[node->op] : by_kind[node->kind];
}
