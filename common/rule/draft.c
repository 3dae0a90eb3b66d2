/*
 * Keeps the nodes and the constant lists of a program while it is compiled, and analyses each node.
 *
 * An expression that does not change in a loop is hoisted. It is cached when it is first needed,
 * and not computed before the loop, where it might fault although the rule never reaches it.
 */
#include "rule/draft.h"

enum {
    STEPS_TO_COMPILE = 60, /* a node */
    STEPS_PER_NODE = 1,
    STEPS_PER_LIST = 8,
    STEPS_PER_SEARCH = 6,
    LEAST_HOISTED_STEPS = 4, /* a single cheap operator is as quick as its cache */
    MOST_CONSTANTS = 1 << 30,
};

#define PAST_64_BITS (-1) /* in place of a constant list */

static bool is_constant_from(const struct rule_node *node, int64_t least)
{
    return node->kind == NODE_CONSTANT && node->number >= least;
}

/* Of the node itself, and not of its operands. */
static bool may_fail(const struct rule_node *node)
{
    if (node->kind != NODE_OPERATOR)
        return node->kind == NODE_INDEX || (node->kind >= NODE_EXISTS && node->kind <= NODE_LIST);
    if (node->op == OP_DIVIDE || node->op == OP_MODULO)
        return !is_constant_from(node->b, 1);
    if (node->op == OP_POWER || node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT)
        return !is_constant_from(node->b, 0);
    return node->op == OP_ISQRT;
}

static uint64_t own_steps(const struct rule_node *node)
{
    if (node->kind == NODE_OPERATOR)
        return STEPS_PER_NODE + rule_operators[node->op].steps;
    if (node->kind == NODE_MEMBER || node->kind == NODE_IS_PRIME)
        return STEPS_PER_SEARCH;
    if ((node->kind >= NODE_EXISTS && node->kind <= NODE_LIST) || node->kind == NODE_PIECES)
        return STEPS_PER_LIST;
    return node->kind <= NODE_VARIABLE ? 0 : 2 * STEPS_PER_NODE;
}

static bool is_clause(const struct rule_node *node)
{
    return node->kind >= NODE_RANGE;
}

/* lockstep.c goes through such a list without making it. */
static bool is_lockstep_source(const struct rule_node *list)
{
    if (!rule_is_call(list, EXPRESSION_ITEMS) && !rule_is_call(list, EXPRESSION_DIGITS))
        return false;
    const struct rule_node *item = list->a;
    while (item && !item->is_scalar)
        item = item->next;
    return !item;
}

/* Sums up what is known of a node's operands. Clauses charge for themselves as they run. */
static void analyse(const struct draft *draft, struct rule_node *node)
{
    rule_set_function(node);
    node->steps = own_steps(node);
    node->may_fail = may_fail(node);
    node->is_scalar = node->kind >= NODE_OVERFLOW && node->kind <= NODE_LIST;
    node->makes_lists = node->kind >= NODE_EXISTS && node->kind <= NODE_LIST;
    const bool reads_variable = node->kind == NODE_VARIABLE || node->kind == NODE_CELL;
    node->uses = reads_variable && is_tracked(draft) ? 1ULL << node->variable : 0;
    const struct rule_node *const operands[] = {node->a, node->b, node->c, node->d};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++) {
        for (const struct rule_node *operand = operands[i]; operand; operand = operand->next) {
            node->steps += is_clause(operand) ? 0 : operand->steps;
            node->has_loop |=
                operand->has_loop || operand->kind == NODE_RANGE || operand->kind == NODE_EACH;
            node->makes_lists |= operand->makes_lists;
            node->may_fail |= operand->may_fail;
            node->is_scalar |= operand->is_scalar;
            node->uses |= operand->uses;
        }
    }
    if (is_tracked(draft) && node->a && is_clause(node->a))
        node->uses &= (1ULL << node->a->variable) - 1;
    if (node->kind == NODE_EACH && is_lockstep_source(node->a))
        node->is_scalar = false;
    if (node->kind == NODE_HOISTED) {
        node->steps = own_steps(node);
        node->is_scalar = false;
    }
}

struct rule_node *rule_draft_add(struct draft *draft, struct rule_node model)
{
    work_charge(draft->work, STEPS_TO_COMPILE);
    struct rule_node *node = work_allocate(draft->work, 1, sizeof *node);
    *node = model;
    analyse(draft, node);
    node->serial = draft->node_count++;
    draft->nodes = work_grow(draft->work, draft->nodes, &draft->node_capacity, draft->node_count,
                             sizeof *draft->nodes);
    return draft->nodes[node->serial] = node;
}

static struct rule_node *add_number(struct draft *draft, int64_t number)
{
    return rule_draft_add(draft, (struct rule_node){.kind = NODE_CONSTANT, .number = number});
}

void rule_draft_hoist(struct draft *draft, struct rule_node *node, uint64_t loops)
{
    if (node->kind == NODE_HOISTED || is_clause(node) || node->steps < LEAST_HOISTED_STEPS)
        return;
    const int used = node->uses ? 64 - __builtin_clzll(node->uses) : 0;
    const uint64_t idle = loops >> used << used;
    struct rule_node *const operands[] = {node->a, node->b, node->c, node->d};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++)
        for (struct rule_node *operand = operands[i]; operand; operand = operand->next)
            rule_draft_hoist(draft, operand, loops & ~idle);
    if (idle && node->kind != NODE_WORD) {
        struct rule_node *inner = rule_draft_add(draft, *node);
        *node = (struct rule_node){.kind = NODE_HOISTED,
                                   .a = inner,
                                   .b = add_number(draft, (int64_t)draft->scope),
                                   .number = (int64_t)draft->cache_count++,
                                   .variable = (size_t)__builtin_ctzll(idle),
                                   .next = node->next,
                                   .is_from_end = node->is_from_end,
                                   .serial = node->serial};
        inner->next = NULL;
    }
    analyse(draft, node);
}

/* Adds room for some numbers, and says where it starts. */
static size_t extend(const struct draft *draft, struct rule_numbers *numbers, size_t more)
{
    if (numbers->count + more > MOST_CONSTANTS)
        work_fail_memory(draft->work, SIZE_MAX);
    work_charge(draft->work, STEPS_PER_SEARCH * more);
    numbers->items = work_grow(draft->work, numbers->items, &numbers->capacity,
                               numbers->count + more + 1, sizeof *numbers->items);
    numbers->count += more;
    return numbers->count - more;
}

static int64_t place_list(struct draft *draft, struct value list);

static int64_t copy_list(struct draft *draft, struct value list)
{
    const size_t place = extend(draft, &draft->constants, value_length(list));
    for (size_t i = 0; i < value_length(list); i++) {
        const struct value item = list.items[i];
        const int64_t word = item.items ? place_list(draft, item) : item.word;
        if (item.big || (item.items && word == PAST_64_BITS))
            return PAST_64_BITS;
        draft->constants.items[place + i] = word;
    }
    return rule_list_at(place, value_length(list)) | RULE_CONSTANT_LIST;
}

/* Puts a list among the program's constants, unless it is there already. */
static int64_t place_list(struct draft *draft, struct value list)
{
    const uint64_t address = (uintptr_t)list.items;
    const uint32_t key[] = {(uint32_t)address, (uint32_t)(address >> 32), (uint32_t)list.word};
    const size_t id = interner_add(draft->work, &draft->known_lists,
                                   (struct cell_span){key, sizeof key / sizeof *key});
    if (id == draft->placed.count) {
        extend(draft, &draft->placed, 1);
        const int64_t copy = copy_list(draft, list);
        draft->placed.items[id] = copy;
    }
    return draft->placed.items[id];
}

struct rule_node *rule_draft_constant(struct draft *draft, struct value value)
{
    const int64_t word = value.items ? place_list(draft, value) : value.word;
    if (value.big || (value.items && word == PAST_64_BITS))
        return rule_draft_add(draft, (struct rule_node){.kind = NODE_OVERFLOW});
    return add_number(draft, word);
}

struct rule_node *rule_draft_sorted(struct draft *draft, struct value list)
{
    const int64_t copy = copy_list(draft, list);
    rule_sort_numbers(draft->work, draft->constants.items + (copy >> 32), value_length(list));
    return add_number(draft, copy);
}

static struct rule_node *moved(const struct rule_node *node, struct rule_node *copies)
{
    return node ? &copies[node->serial] : NULL;
}

void rule_draft_install(struct draft *draft, struct table *table, struct rule_program *program)
{
    extend(draft, &draft->constants, 0); /* so that its items are not NULL */
    const size_t node_bytes = draft->node_count * sizeof(struct rule_node);
    const size_t constant_bytes = draft->constants.count * sizeof *program->constants;
    const size_t name_bytes = strlen(program->names) + 1;
    struct rule_node *nodes =
        table_resize(draft->work, table, NULL,
                     node_bytes + constant_bytes + name_bytes + program->text.length, 1);
    for (size_t i = 0; i < draft->node_count; i++) {
        struct rule_node *node = memcpy(&nodes[i], draft->nodes[i], sizeof *node);
        struct rule_node **const links[] = {&node->a, &node->b, &node->c, &node->d, &node->next};
        for (size_t j = 0; j < sizeof links / sizeof *links; j++)
            *links[j] = moved(*links[j], nodes);
    }
    char *rest = (char *)nodes + node_bytes;
    program->defaults = moved(program->defaults, nodes);
    program->moves = moved(program->moves, nodes);
    program->constants = memcpy(rest, draft->constants.items, constant_bytes);
    program->names = memcpy(rest + constant_bytes, program->names, name_bytes);
    program->text.start =
        memcpy(rest + constant_bytes + name_bytes, program->text.start, program->text.length);
    program->cache_count = draft->cache_count;
}
