/*
 * The vector evaluator's expressions. Each gives a column, with a number for each lane of a block.
 *
 * It works as a vectorised database engine does. A filter moves no data, but makes a *selection
 * vector*, the list of the lanes that still count. A cheap operator ignores that list and computes
 * all the lanes, and any other computes only the selected ones. A column that is an arithmetic
 * progression is kept as its first term and its step, so that linear arithmetic costs nothing.
 */
#include "rule/program.h"

#include <sys/param.h>

enum {
    STEPS_PER_NODE = 8,
    LANES_PER_STEP = 2, /* of a cheap operator */
    STEPS_PER_LOAD = 4,
    MOST_LIGHT_STEPS = 8,
};

static struct rule_column uniform(int64_t number)
{
    return (struct rule_column){.first = number};
}

int64_t *rule_buffer(struct rule_machine *machine)
{
    const size_t old = machine->buffer_capacity;
    if (machine->buffers_used == old) {
        machine->buffers = work_grow(machine->work, machine->buffers, &machine->buffer_capacity,
                                     old + 1, sizeof *machine->buffers);
        memset(machine->buffers + old, 0,
               (machine->buffer_capacity - old) * sizeof *machine->buffers);
    }
    int64_t **buffer = &machine->buffers[machine->buffers_used];
    if (!*buffer)
        *buffer = work_allocate_zeroed(machine->work, RULE_BLOCK, sizeof **buffer);
    machine->buffers_used++;
    return *buffer;
}

/* Pops the buffers from `base` on, but for the one that holds the column. */
static struct rule_column keep_only(struct rule_machine *machine, size_t base,
                                    struct rule_column column)
{
    const size_t used = machine->buffers_used;
    machine->buffers_used = base;
    for (size_t i = base; i < used && machine->buffers_used == base; i++) {
        int64_t *buffer = machine->buffers[i];
        if (buffer == column.items) {
            machine->buffers[i] = machine->buffers[base];
            machine->buffers[machine->buffers_used++] = buffer;
        }
    }
    return column;
}

/* Collects the truths of 64 lanes in a word before it stores any, so that no load waits for that.
 */
static inline __attribute__((always_inline)) size_t
select_lanes(int64_t *out, struct rule_block block, struct rule_column test, bool wants_zero)
{
    size_t kept = 0;
    for (size_t first = 0; first < block.selected; first += 64) {
        uint64_t passing = 0;
#pragma GCC unroll 8
        for (size_t i = MIN(first + 64, block.selected); i-- > first;)
            passing = 2 * passing + (rule_column_at(test, rule_selected_lane(&block, i)) == 0);
        if (!wants_zero)
            passing ^= UINT64_MAX >> (first + 64 - MIN(first + 64, block.selected));
        for (; passing; passing &= passing - 1)
            out[kept++] =
                (int64_t)rule_selected_lane(&block, first + (size_t)__builtin_ctzll(passing));
    }
    return kept;
}

struct rule_block rule_select(struct rule_machine *machine, const struct rule_block *block,
                              struct rule_column test, bool wants_zero)
{
    struct rule_block part = *block;
    if (rule_column_is_uniform(test)) {
        part.selected = (test.first == 0) == wants_zero ? block->selected : 0;
        return part;
    }
    int64_t *out = rule_buffer(machine);
    const struct rule_block whole = {.selected = block->selected};
    part.selected = test.items && !block->selection ? select_lanes(out, whole, test, wants_zero)
                                                    : select_lanes(out, *block, test, wants_zero);
    part.selection = part.selected == block->lanes ? NULL : out;
    work_charge(machine->work, STEPS_PER_NODE + block->selected / LANES_PER_STEP + part.selected);
    return part;
}

/* A side of `and`, `or` or a choice, which counts only where a test is 0, or only where it is not.
 */
static struct rule_column evaluate_side(struct rule_machine *machine,
                                        const struct rule_block *block,
                                        const struct rule_node *side, struct rule_column test,
                                        bool wants_zero)
{
    if (!side->may_fail && side->steps <= MOST_LIGHT_STEPS && !rule_column_is_uniform(test))
        return rule_evaluate_column(machine, block, side);
    const struct rule_block part = rule_select(machine, block, test, wants_zero);
    return part.selected ? rule_evaluate_column(machine, &part, side) : uniform(0);
}

/* Sets `a` to the result, if that can be had without a visit to each lane. */
static bool operate_on_ends(enum rule_op op, struct rule_column *a, struct rule_column b,
                            uint64_t lanes)
{
    const struct rule_operator *operation = &rule_operators[op];
    struct rule_column result = *a;
    unsigned faults = 0;
    if (a->items || b.items)
        return false;
    if (operation->trend == TREND_ORDER || (a->step == 0 && b.step == 0)) {
        result = uniform(operation->one(a->first, b.first, &faults));
        if (faults || result.first != operation->one(rule_column_at(*a, lanes - 1),
                                                     rule_column_at(b, lanes - 1), &faults))
            return false;
    } else if (!rule_operate_on_progressions(op, &result, b) ||
               !rule_progression_fits(result, lanes)) {
        return false;
    }
    *a = result;
    return true;
}

static struct rule_column operate(struct rule_machine *machine, const struct rule_block *block,
                                  const struct rule_node *node)
{
    const struct rule_operator *operation = &rule_operators[node->op];
    struct rule_column a = rule_evaluate_column(machine, block, node->a);
    const struct rule_column b =
        node->op == OP_BOTH || node->op == OP_EITHER
            ? evaluate_side(machine, block, node->b, a, node->op != OP_BOTH)
            : rule_evaluate_column(machine, block, node->b);
    if (operate_on_ends(node->op, &a, b, block->lanes))
        return a;
    int64_t *out = rule_buffer(machine);
    const bool is_dense =
        !block->selection || (operation->steps == 1 && 3 * block->selected > block->lanes);
    work_charge(machine->work,
                operation->steps * (is_dense ? block->lanes / LANES_PER_STEP : block->selected));
    unsigned faults = is_dense ? rule_operate(node->op, out, a, b, block->lanes) : 0;
    if (block->selection && (faults || !is_dense))
        faults =
            operation->block(out, &a, &b, (struct rule_lanes){block->selection, block->selected});
    machine->is_halted |= faults != 0;
    return (struct rule_column){.items = out};
}

static struct rule_column choose(struct rule_machine *machine, const struct rule_block *block,
                                 const struct rule_node *node)
{
    const struct rule_column test = rule_evaluate_column(machine, block, node->a);
    if (rule_column_is_uniform(test))
        return rule_evaluate_column(machine, block, test.first ? node->b : node->c);
    const struct rule_column yes = evaluate_side(machine, block, node->b, test, false);
    const struct rule_column no = evaluate_side(machine, block, node->c, test, true);
    int64_t *out = rule_buffer(machine);
    work_charge(machine->work, block->lanes);
    for (size_t lane = 0, lanes = block->lanes; lane < lanes; lane++) {
        const int64_t mask = -(int64_t)(rule_column_at(test, lane) != 0);
        out[lane] = (rule_column_at(yes, lane) & mask) | (rule_column_at(no, lane) & ~mask);
    }
    return (struct rule_column){.items = out};
}

static inline __attribute__((always_inline)) void
look_up_lanes(struct rule_machine *machine, struct rule_block block, enum rule_node_kind kind,
              int64_t *out, struct rule_column a, struct rule_column b)
{
    for (size_t i = 0; i < block.selected; i++) {
        const size_t lane = rule_selected_lane(&block, i);
        out[lane] = rule_look_up(machine, kind, rule_column_at(a, lane), rule_column_at(b, lane));
    }
}

static struct rule_column look_up(struct rule_machine *machine, const struct rule_block *block,
                                  const struct rule_node *node)
{
    const struct rule_column a = rule_evaluate_column(machine, block, node->a);
    const struct rule_column b = node->b ? rule_evaluate_column(machine, block, node->b) : a;
    if (machine->is_halted)
        return uniform(0);
    if (rule_column_is_uniform(a) && rule_column_is_uniform(b))
        return uniform(rule_look_up(machine, node->kind, a.first, b.first));
    int64_t *out = rule_buffer(machine);
    work_charge(machine->work, block->selected * (node->kind == NODE_MEMBER ? STEPS_PER_LOAD : 1));
    if (node->kind == NODE_IS_PRIME)
        look_up_lanes(machine, *block, NODE_IS_PRIME, out, a, uniform(0));
    else if (node->kind == NODE_INDEX)
        look_up_lanes(machine, *block, NODE_INDEX, out, a, b);
    else
        look_up_lanes(machine, *block, node->kind, out, a, b);
    return (struct rule_column){.items = out};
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
static struct rule_column evaluate_by_lane(struct rule_machine *machine,
                                           const struct rule_block *block,
                                           const struct rule_node *node)
{
    enum {
        MOST_ITEMS = 1 << 20
    };
    int64_t *out = rule_buffer(machine);
    const size_t items = machine->lists.count;
    for (size_t i = 0; i < block->selected && !machine->is_halted; i++) {
        const size_t lane = rule_selected_lane(block, i);
        work_charge(machine->work, node->steps);
        rule_load_lane(machine, block, lane);
        out[lane] = node->evaluate(machine, node);
        machine->is_halted |= machine->lists.count > items + MOST_ITEMS;
    }
    return (struct rule_column){.items = out};
}

struct rule_column rule_evaluate_column(struct rule_machine *machine,
                                        const struct rule_block *block,
                                        const struct rule_node *node)
{
    if (machine->is_halted)
        return uniform(0);
    if (rule_is_invariant(node, block->first)) {
        work_charge(machine->work, node->steps);
        return uniform(rule_evaluate(machine, node));
    }
    if (node->kind == NODE_VARIABLE)
        return machine->columns[node->variable];
    work_charge(machine->work, STEPS_PER_NODE);
    const size_t base = machine->buffers_used;
    switch (node->kind) {
    case NODE_OPERATOR:
        return keep_only(machine, base, operate(machine, block, node));
    case NODE_CHOICE:
        return keep_only(machine, base, choose(machine, block, node));
    case NODE_HOISTED:
        return rule_evaluate_column(machine, block, node->a);
    case NODE_IS_PRIME:
    case NODE_LENGTH:
    case NODE_INDEX:
    case NODE_MEMBER:
        return keep_only(machine, base, look_up(machine, block, node));
    default:
        return evaluate_by_lane(machine, block, node);
    }
}

bool rule_progression(struct rule_machine *machine, size_t first_variable,
                      const struct rule_node *node, struct rule_column *column)
{
    work_charge(machine->work, 2);
    if (node->has_loop) /* the rule may never reach it */
        return false;
    if (rule_is_invariant(node, first_variable)) {
        work_charge(machine->work, node->steps);
        *column = uniform(rule_evaluate(machine, node));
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
           rule_operate_on_progressions(node->op, column, b);
}
