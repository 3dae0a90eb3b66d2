/*
 * The vector evaluator's expressions. Each gives a column, with a number for each lane of a block.
 *
 * It works as a vectorised database engine does. A filter moves no data, but only clears bits of
 * the block's mask. A column that is an arithmetic progression is kept as its first term and its
 * step, so that linear arithmetic costs nothing.
 *
 * Columns are passed by address. To return one by value takes as long as ten lanes do.
 */
#include "rule/program.h"

enum {
    MOST_LANE_ITEMS = 1 << 20,
    STEPS_PER_NODE = 10,
    LANES_PER_STEP = 4, /* of a filter or a blend */
    STEPS_PER_LOAD = 4,
    MOST_LIGHT_STEPS = 8,
};

static void set_uniform(struct rule_column *column, int64_t number)
{
    *column = (struct rule_column){.first = number};
}

OUT_OF_LINE void rule_add_buffer(struct rule_machine *machine)
{
    machine->buffers = work_grow(machine->work, machine->buffers, &machine->buffer_capacity,
                                 machine->buffer_count + 1, sizeof *machine->buffers);
    machine->buffers[machine->buffer_count] =
        work_allocate_zeroed(machine->work, RULE_BLOCK, sizeof **machine->buffers);
    machine->buffer_count++;
}

/* Pops the buffers from `base` on, but for the one on top, which becomes the column. */
static void keep_top(struct rule_machine *machine, size_t base, struct rule_column *column)
{
    int64_t *top = machine->buffers[machine->buffers_used - 1];
    machine->buffers[machine->buffers_used - 1] = machine->buffers[base];
    machine->buffers[base] = top;
    machine->buffers_used = base + 1;
    *column = (struct rule_column){.items = top};
}

void rule_select(struct rule_machine *machine, struct rule_block *block,
                 const struct rule_column *test, bool wants_zero)
{
    work_charge(machine->work, STEPS_PER_NODE + block->mask.lanes / LANES_PER_STEP);
    rule_mask_filter(&block->mask, test, wants_zero);
}

void rule_combine(struct rule_machine *machine, const struct rule_block *block, enum rule_op op,
                  const struct rule_column *a, const struct rule_column *b, size_t base,
                  struct rule_column *result)
{
    work_charge(machine->work, STEPS_PER_NODE);
    if (!a->items && !b->items && rule_operate_on_progressions(op, result, a, b, block->mask.lanes))
        return;
    if (!rule_operate(machine->work, op, rule_buffer(machine), a, b, &block->mask))
        machine->is_halted = true;
    keep_top(machine, base, result);
}

/* A variable's column is read where it lies, since to copy one that was just stored is slow. */
INLINE const struct rule_column *operand_of(struct rule_machine *machine,
                                            const struct rule_block *block,
                                            const struct rule_node *node, struct rule_column *space)
{
    if (node->kind == NODE_VARIABLE && node->variable >= block->first && !machine->is_halted)
        return &machine->columns[node->variable];
    rule_evaluate_column(machine, block, node, space);
    return space;
}

/* The right side of `and` or `or` counts only in the lanes that the left side does not decide. */
static OUT_OF_LINE void evaluate_right_side(struct rule_machine *machine,
                                            const struct rule_block *block,
                                            const struct rule_node *node,
                                            const struct rule_column *left,
                                            struct rule_column *right)
{
    struct rule_block part = *block;
    if (node->b->may_fail || node->b->steps > MOST_LIGHT_STEPS || rule_column_is_uniform(*left))
        rule_select(machine, &part, left, node->op == OP_EITHER);
    set_uniform(right, 0);
    if (part.mask.live > 0)
        rule_evaluate_column(machine, &part, node->b, right);
}

static void operate(struct rule_machine *machine, const struct rule_block *block,
                    const struct rule_node *node, struct rule_column *column)
{
    const size_t base = machine->buffers_used;
    struct rule_column spaces[2];
    const struct rule_column *a = operand_of(machine, block, node->a, &spaces[0]);
    const struct rule_column *b = &spaces[1];
    if (node->op == OP_BOTH || node->op == OP_EITHER)
        evaluate_right_side(machine, block, node, a, &spaces[1]);
    else
        b = operand_of(machine, block, node->b, &spaces[1]);
    rule_combine(machine, block, node->op, a, b, base, column);
}

static OUT_OF_LINE void choose(struct rule_machine *machine, const struct rule_block *block,
                               const struct rule_node *node, struct rule_column *column)
{
    const size_t base = machine->buffers_used;
    struct rule_block yes = *block;
    struct rule_block no = *block;
    rule_evaluate_column(machine, block, node->a, column);
    rule_select(machine, &yes, column, false);
    rule_mask_keep(&no.mask, &yes.mask, false);
    machine->buffers_used = base;
    rule_evaluate_column(machine, yes.mask.live ? &yes : &no, yes.mask.live ? node->b : node->c,
                         column);
    if (yes.mask.live == 0 || no.mask.live == 0)
        return;
    struct rule_column other;
    rule_evaluate_column(machine, &no, node->c, &other);
    work_charge(machine->work, 2 * (STEPS_PER_NODE + block->mask.lanes / LANES_PER_STEP));
    rule_blend(rule_buffer(machine), &yes.mask, column, &other);
    keep_top(machine, base, column);
}

/* The row is the same in all the lanes, or else rises by 1. */
static void read_cells(const struct rule_machine *machine, const struct rule_node *node,
                       struct rule_column *column)
{
    const struct rule_column *row = &machine->columns[node->variable];
    const int64_t *cells = machine->constants + (node->number + row->first);
    *column =
        row->step ? (struct rule_column){.items = cells} : (struct rule_column){.first = *cells};
}

/* Reads all the lanes from the primes or from one list, and says whether each key was in range. */
INLINE bool read_table(const struct rule_machine *machine, enum rule_node_kind kind, int64_t list,
                       struct rule_column keys, size_t lanes, int64_t *restrict out)
{
    const struct factor_table factors = machine->factors;
    const int64_t *items = rule_list_items(machine, list);
    const uint64_t end = kind == NODE_INDEX ? rule_list_length(list) : factors.end;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint64_t key = (uint64_t)rule_column_at(keys, lane);
        if (key >= end)
            return false;
        out[lane] = kind == NODE_INDEX ? items[key] : factor_table_is_prime(factors, key);
    }
    return true;
}

INLINE bool read_column(const struct rule_machine *machine, enum rule_node_kind kind, int64_t list,
                        const struct rule_column *keys, size_t lanes, int64_t *out)
{
    return keys->items ? read_table(machine, kind, list, *keys, lanes, out)
                       : read_table(machine, kind, list, rule_even(*keys), lanes, out);
}

static void look_up_lanes(struct rule_machine *machine, const struct rule_mask *mask,
                          enum rule_node_kind kind, const struct rule_column *a,
                          const struct rule_column *b)
{
    int64_t *out = rule_buffer(machine);
    if (4 * mask->live > mask->lanes) {
        work_charge(machine->work, mask->lanes);
        if (kind == NODE_IS_PRIME
                ? read_column(machine, NODE_IS_PRIME, 0, a, mask->lanes, out)
                : kind == NODE_INDEX && rule_column_is_uniform(*a) &&
                      read_column(machine, NODE_INDEX, a->first, b, mask->lanes, out))
            return;
    }
    work_charge(machine->work, STEPS_PER_LOAD * mask->live);
    memset(out, 0, mask->lanes * sizeof *out);
    for (struct rule_cursor at = rule_live(mask); rule_advance(&at);)
        out[at.lane] =
            rule_look_up(machine, kind, rule_column_at(*a, at.lane), rule_column_at(*b, at.lane));
}

static OUT_OF_LINE void look_up(struct rule_machine *machine, const struct rule_block *block,
                                const struct rule_node *node, struct rule_column *column)
{
    const size_t base = machine->buffers_used;
    struct rule_column spaces[2] = {0};
    const struct rule_column *a = operand_of(machine, block, node->a, &spaces[0]);
    const struct rule_column *b =
        node->b ? operand_of(machine, block, node->b, &spaces[1]) : &spaces[1];
    work_charge(machine->work, STEPS_PER_NODE);
    if (machine->is_halted) {
        set_uniform(column, 0);
    } else if (rule_column_is_uniform(*a) && rule_column_is_uniform(*b)) {
        set_uniform(column, rule_look_up(machine, node->kind, a->first, b->first));
    } else {
        look_up_lanes(machine, &block->mask, node->kind, a, b);
        keep_top(machine, base, column);
    }
}

/* What was hoisted from a loop within the block differs from lane to lane, so its cache is void. */
void rule_load_lane(struct rule_machine *machine, const struct rule_block *block, size_t lane)
{
    work_charge(machine->work, STEPS_PER_LOAD);
    for (size_t i = block->first; i < block->end; i++) {
        machine->variables[i] = rule_column_at(machine->columns[i], lane);
        if (i > block->first)
            rule_enter_loop(machine, i);
    }
}

/* The lists that the lanes make all last until the block ends, so they must be few. */
OUT_OF_LINE void rule_evaluate_by_lane(struct rule_machine *machine, const struct rule_block *block,
                                       const struct rule_node *node, struct rule_column *column)
{
    int64_t *out = rule_buffer(machine);
    const size_t items = machine->lists.count;
    for (struct rule_cursor at = rule_live(&block->mask);
         !machine->is_halted && rule_advance(&at);) {
        work_charge(machine->work, node->steps);
        rule_load_lane(machine, block, at.lane);
        out[at.lane] = node->evaluate(machine, node);
        machine->is_halted |= machine->lists.count > items + MOST_LANE_ITEMS;
    }
    *column = (struct rule_column){.items = out};
}

FLAT void rule_evaluate_varying(struct rule_machine *machine, const struct rule_block *block,
                                const struct rule_node *node, struct rule_column *column)
{
    if (node->kind == NODE_OPERATOR)
        operate(machine, block, node, column);
    else if (node->kind == NODE_CELL)
        read_cells(machine, node, column);
    else if (node->kind == NODE_CHOICE)
        choose(machine, block, node, column);
    else if (node->kind == NODE_HOISTED)
        rule_evaluate_column(machine, block, node->a, column);
    else if (node->kind <= NODE_MEMBER)
        look_up(machine, block, node, column);
    else if (!node->is_scalar)
        rule_fold_in_lockstep(machine, block, node, column);
    else
        rule_evaluate_by_lane(machine, block, node, column);
}

bool rule_progression(struct rule_machine *machine, size_t first_variable,
                      const struct rule_node *node, struct rule_column *column)
{
    work_charge(machine->work, 2);
    if (node->has_loop) /* the rule may never reach it */
        return false;
    if (rule_is_invariant(node, first_variable)) {
        work_charge(machine->work, node->steps);
        set_uniform(column, rule_evaluate(machine, node));
        return !machine->is_halted;
    }
    if (node->kind == NODE_VARIABLE) {
        *column = machine->columns[node->variable];
        return !column->items;
    }
    struct rule_column b;
    return node->kind == NODE_OPERATOR && node->op >= OP_ADD && node->op <= OP_MULTIPLY &&
           rule_progression(machine, first_variable, node->a, column) &&
           rule_progression(machine, first_variable, node->b, &b) &&
           rule_operate_on_progressions(node->op, column, column, &b, 1);
}
