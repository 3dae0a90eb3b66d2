/*
 * The vector evaluator's expressions. Each gives a column, with a number for each lane of a block.
 *
 * It works as a vectorised database engine does. A filter moves no data, but makes a *selection
 * vector*, the list of the lanes that still count. A cheap operator ignores that list and computes
 * all the lanes, and any other computes only the selected ones. A column that is an arithmetic
 * progression is kept as its first term and its step, so that linear arithmetic costs nothing.
 *
 * Columns are passed by address. To return one by value takes as long as ten lanes do.
 */
#include "rule/program.h"

#include <sys/param.h>

enum {
    MOST_LANE_ITEMS = 1 << 20,
    STEPS_PER_NODE = 12,
    LANES_PER_STEP = 2, /* of a cheap operator */
    STEPS_PER_LOAD = 4,
    MOST_LIGHT_STEPS = 8,
};

static void set_uniform(struct rule_column *column, int64_t number)
{
    *column = (struct rule_column){.first = number};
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

/* Pops the buffers from `base` on, but for the one that holds these items. */
static void keep_only(struct rule_machine *machine, size_t base, const int64_t *items)
{
    size_t kept = base;
    for (size_t i = base; i < machine->buffers_used && kept == base; i++) {
        int64_t *buffer = machine->buffers[i];
        if (buffer == items) {
            machine->buffers[i] = machine->buffers[base];
            machine->buffers[kept++] = buffer;
        }
    }
    machine->buffers_used = kept;
}

/* It gathers the truths of 64 lanes before it stores any, so that no load waits for a store. */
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

void rule_select(struct rule_machine *machine, struct rule_block *block,
                 const struct rule_column *test, bool wants_zero)
{
    const size_t count = block->selected;
    if (rule_column_is_uniform(*test)) {
        block->selected = (test->first == 0) == wants_zero ? count : 0;
        return;
    }
    int64_t *out = rule_buffer(machine);
    block->selected =
        test->items && !block->selection
            ? select_lanes(out, (struct rule_block){.selected = count}, *test, wants_zero)
            : select_lanes(out, *block, *test, wants_zero);
    block->selection = block->selected == block->lanes ? NULL : out;
    work_charge(machine->work, STEPS_PER_NODE + count / LANES_PER_STEP + block->selected);
}

/* A side of `and`, `or` or a choice counts only where a test is 0, or only where it is not. */
static void evaluate_side(struct rule_machine *machine, const struct rule_block *block,
                          const struct rule_node *side, const struct rule_column *test,
                          bool wants_zero, struct rule_column *column)
{
    struct rule_block part = *block;
    if (side->may_fail || side->steps > MOST_LIGHT_STEPS || rule_column_is_uniform(*test))
        rule_select(machine, &part, test, wants_zero);
    if (part.selected > 0)
        rule_evaluate_column(machine, &part, side, column);
    else
        set_uniform(column, 0);
}

/* Whether one progression lies on the same side of another in all the lanes. */
static bool never_meet(struct rule_column a, struct rule_column b, uint64_t lanes)
{
    const int64_t last_a = rule_column_at(a, lanes - 1);
    const int64_t last_b = rule_column_at(b, lanes - 1);
    return a.first < b.first ? last_a < last_b : a.first > b.first && last_a > last_b;
}

/* Sets `a` to the result, if that can be had without a visit to each lane. */
static bool operate_on_ends(enum rule_op op, struct rule_column *a, const struct rule_column *b,
                            uint64_t lanes)
{
    const struct rule_operator *operation = &rule_operators[op];
    if (a->items || b->items)
        return false;
    const bool ends_decide = operation->trend == TREND_ORDER ||
                             ((op == OP_EQUAL || op == OP_UNEQUAL) && never_meet(*a, *b, lanes));
    if (!ends_decide && (a->step != 0 || b->step != 0))
        return rule_operate_on_progressions(op, a, b, lanes);
    unsigned faults = 0;
    const int64_t first = operation->one(a->first, b->first, &faults);
    if (faults || first != operation->one(rule_column_at(*a, lanes - 1),
                                          rule_column_at(*b, lanes - 1), &faults))
        return false;
    set_uniform(a, first);
    return true;
}

static void operate(struct rule_machine *machine, const struct rule_block *block,
                    const struct rule_node *node, struct rule_column *a)
{
    const struct rule_operator *operation = &rule_operators[node->op];
    struct rule_column b;
    rule_evaluate_column(machine, block, node->a, a);
    if (node->op == OP_BOTH || node->op == OP_EITHER)
        evaluate_side(machine, block, node->b, a, node->op == OP_EITHER, &b);
    else
        rule_evaluate_column(machine, block, node->b, &b);
    if (operate_on_ends(node->op, a, &b, block->lanes))
        return;
    int64_t *out = rule_buffer(machine);
    const bool is_dense =
        !block->selection || (operation->steps == 1 && 3 * block->selected > block->lanes);
    const size_t count = is_dense ? block->lanes : block->selected;
    work_charge(machine->work, (operation->steps + 1) * count / LANES_PER_STEP);
    unsigned faults = is_dense ? rule_operate(node->op, out, a, &b, block->lanes) : 0;
    if (block->selection && (faults || !is_dense))
        faults =
            operation->block(out, a, &b, (struct rule_lanes){block->selection, block->selected});
    machine->is_halted |= faults != 0;
    *a = (struct rule_column){.items = out};
}

static void choose(struct rule_machine *machine, const struct rule_block *block,
                   const struct rule_node *node, struct rule_column *column)
{
    struct rule_column test;
    struct rule_column yes;
    struct rule_column no;
    rule_evaluate_column(machine, block, node->a, &test);
    if (rule_column_is_uniform(test)) {
        rule_evaluate_column(machine, block, test.first ? node->b : node->c, column);
        return;
    }
    evaluate_side(machine, block, node->b, &test, false, &yes);
    evaluate_side(machine, block, node->c, &test, true, &no);
    int64_t *out = rule_buffer(machine);
    work_charge(machine->work, block->lanes);
    for (size_t lane = 0, lanes = block->lanes; lane < lanes; lane++) {
        const int64_t mask = -(int64_t)(rule_column_at(test, lane) != 0);
        out[lane] = (rule_column_at(yes, lane) & mask) | (rule_column_at(no, lane) & ~mask);
    }
    *column = (struct rule_column){.items = out};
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

static void look_up(struct rule_machine *machine, const struct rule_block *block,
                    const struct rule_node *node, struct rule_column *a)
{
    struct rule_column b = {0};
    rule_evaluate_column(machine, block, node->a, a);
    if (node->b)
        rule_evaluate_column(machine, block, node->b, &b);
    if (machine->is_halted)
        return;
    if (rule_column_is_uniform(*a) && rule_column_is_uniform(b)) {
        set_uniform(a, rule_look_up(machine, node->kind, a->first, b.first));
        return;
    }
    int64_t *out = rule_buffer(machine);
    work_charge(machine->work, block->selected * (node->kind == NODE_MEMBER ? STEPS_PER_LOAD : 1));
    if (node->kind == NODE_IS_PRIME)
        look_up_lanes(machine, *block, NODE_IS_PRIME, out, *a, b);
    else if (node->kind == NODE_INDEX && rule_column_is_uniform(*a))
        look_up_lanes(machine, *block, NODE_INDEX, out, (struct rule_column){.first = a->first}, b);
    else
        look_up_lanes(machine, *block, node->kind, out, *a, b);
    *a = (struct rule_column){.items = out};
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
static const int64_t *evaluate_by_lane(struct rule_machine *machine, const struct rule_block *block,
                                       const struct rule_node *node)
{
    int64_t *out = rule_buffer(machine);
    const size_t items = machine->lists.count;
    for (size_t i = 0; i < block->selected && !machine->is_halted; i++) {
        const size_t lane = rule_selected_lane(block, i);
        work_charge(machine->work, node->steps);
        rule_load_lane(machine, block, lane);
        out[lane] = node->evaluate(machine, node);
        machine->is_halted |= machine->lists.count > items + MOST_LANE_ITEMS;
    }
    return out;
}

static OUT_OF_LINE void evaluate_varying(struct rule_machine *machine,
                                         const struct rule_block *block,
                                         const struct rule_node *node, struct rule_column *column)
{
    const size_t base = machine->buffers_used;
    work_charge(machine->work, STEPS_PER_NODE);
    if (node->kind == NODE_OPERATOR)
        operate(machine, block, node, column);
    else if (node->kind == NODE_CHOICE)
        choose(machine, block, node, column);
    else if (node->kind == NODE_HOISTED)
        rule_evaluate_column(machine, block, node->a, column);
    else if (node->kind <= NODE_MEMBER)
        look_up(machine, block, node, column);
    else
        *column = (struct rule_column){.items = evaluate_by_lane(machine, block, node)};
    keep_only(machine, base, column->items);
}

void rule_evaluate_column(struct rule_machine *machine, const struct rule_block *block,
                          const struct rule_node *node, struct rule_column *column)
{
    if (machine->is_halted) {
        set_uniform(column, 0);
    } else if (rule_is_invariant(node, block->first)) {
        work_charge(machine->work, node->steps);
        set_uniform(column, rule_evaluate(machine, node));
    } else if (node->kind == NODE_VARIABLE) {
        *column = machine->columns[node->variable];
    } else {
        evaluate_varying(machine, block, node, column);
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
           rule_operate_on_progressions(node->op, column, &b, 1);
}
