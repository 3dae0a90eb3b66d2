/* Adds nodes to a program, each in the form that the machine runs fastest. */
#include "rule/program.h"

#include <sys/param.h>

enum {
    MOST_NODES = 1 << 26,
    MOST_PLAIN_PIECES = 16, /* a longer list of states is made, and not read as columns */
};

/* Of the node itself, without those under it. */
static enum rule_cost own_cost(struct rule_node node)
{
    if (node.kind == NODE_OPERATOR && node.op >= OP_ADD && node.op <= OP_MULTIPLY)
        return COST_LINEAR;
    if (node.kind == NODE_OPERATOR &&
        rule_operators[node.op].steps > rule_operators[OP_DIVIDE].steps)
        return COST_HIGH;
    return node.kind > NODE_CHOICE ? COST_HIGH : COST_LOW;
}

static uint32_t append(struct rule_draft *draft, struct rule_node node)
{
    struct rule_program *program = &draft->program;
    if (program->node_count == MOST_NODES)
        work_fail(draft->work, ERROR_LIMIT, "the rule has more than %d terms", MOST_NODES);
    program->nodes = draft->nodes = work_grow(draft->work, draft->nodes, &draft->capacity,
                                              program->node_count + 1, sizeof node);
    const struct rule_node *nodes = program->nodes;
    if (node.kind >= NODE_FOLD && node.kind <= NODE_FOR) {
        node.one_lane = true;
    } else if (node.kind > NODE_VARIABLE && node.kind < NODE_PIECES) {
        node.one_lane = nodes[node.a].one_lane || nodes[node.b].one_lane || nodes[node.c].one_lane;
        node.cost = (uint8_t)MAX(own_cost(node), MAX(nodes[node.a].cost, nodes[node.b].cost));
    }
    draft->nodes[program->node_count] = node;
    return (uint32_t)program->node_count++;
}

/* Makes a NODE_LEAVE a NODE_PIECES if its states are written out, so that they can be columns. */
static struct rule_node as_pieces(const struct rule_draft *draft, struct rule_node leave)
{
    const struct rule_node *nodes = draft->nodes;
    const size_t width = draft->program.width;
    leave.one_lane = true;
    if (nodes[leave.a].kind == NODE_REPEAT) { /* the copies need not be made */
        leave.b = nodes[leave.a].b;
        leave.a = nodes[leave.a].a;
    }
    struct rule_node pieces = {
        .kind = NODE_PIECES, .one_lane = leave.b != 0, .a = leave.a, .b = leave.b};
    if (nodes[leave.a].kind != NODE_LIST || nodes[leave.a].number > MOST_PLAIN_PIECES)
        return leave;
    for (uint32_t piece = nodes[leave.a].a; piece; piece = nodes[piece].next) {
        if (width > 1 && nodes[piece].kind != NODE_LIST)
            return leave;
        uint32_t number = width > 1 ? nodes[piece].a : piece;
        for (size_t i = 0; i < width; i++, number = nodes[number].next) {
            pieces.one_lane |= nodes[number].one_lane;
            pieces.cost = MAX(pieces.cost, nodes[number].cost);
        }
    }
    return pieces;
}

static bool is_zero(const struct rule_draft *draft, uint32_t node)
{
    return draft->nodes[node].kind == NODE_CONSTANT && draft->nodes[node].number == 0;
}

/* `if a and b` is `if a if b` where b is costly, so that b sees only the lanes that pass a. */
static uint32_t add_filters(struct rule_draft *draft, struct rule_node filter)
{
    const struct rule_node test = draft->nodes[filter.a];
    const struct rule_node left = draft->nodes[test.a];
    if (test.kind != NODE_OPERATOR)
        return append(draft, filter);
    /* No filter would keep the variable of a chain in step with the lanes. */
    const bool is_chain = left.kind == NODE_OPERATOR && draft->nodes[left.b].kind == NODE_KEEP;
    if (test.op == OP_BOTH && filter.op == OP_UNEQUAL && !is_chain &&
        draft->nodes[test.b].cost == COST_HIGH) {
        filter.a = test.b;
        filter.c = add_filters(draft, filter);
        filter.a = test.a;
        return add_filters(draft, filter);
    }
    if ((test.op == OP_EQUAL || test.op == OP_UNEQUAL) &&
        (is_zero(draft, test.a) || is_zero(draft, test.b))) {
        filter.a = is_zero(draft, test.a) ? test.b : test.a;
        filter.op = test.op == filter.op ? OP_UNEQUAL : OP_EQUAL;
        return add_filters(draft, filter);
    }
    return append(draft, filter);
}

uint32_t rule_draft_add(struct rule_draft *draft, struct rule_node node)
{
    if (node.kind == NODE_IF)
        return add_filters(draft, node);
    return append(draft, node.kind == NODE_LEAVE ? as_pieces(draft, node) : node);
}
