/* Runs the clauses of moves and comprehensions: loops in blocks, filters, and their results. */
#include "rule/program.h"

#include <sys/param.h>

enum {
    MOVES_PER_INTERVAL = 4,
    STEPS_PER_CLAUSE = 8,
    STEPS_PER_MOVE = 40, /* that are allowed on average: a usual move takes from 1 to 30 */
};

/* A `for` that is being run. */
struct rule_loop {
    const struct rule_node *node;
    size_t slot;
    struct rule_column range; /* with a step of 0, its first is a list */
};

/* A move may be a long computation, and an interval one that no window can slide to. */
static void watch_steps(const struct rule_machine *machine)
{
    if ((work_steps(machine->work) - machine->first_step) / STEPS_PER_MOVE > machine->most_moves)
        rule_fail_budget(machine->work, machine->most_moves, "moves' worth of arithmetic");
}

/* for a, b in pairs */
static void unpack(struct rule_machine *machine, const struct rule_node *loop, const int64_t *items)
{
    for (size_t lane = 0; lane < machine->lanes; lane++)
        if (rule_list_length(items[lane]) != loop->b)
            rule_fail(machine, ERROR_INVALID, "gives %u names to a list of %zu", loop->b,
                      rule_list_length(items[lane]));
    for (size_t i = 0; i < loop->b; i++) {
        int64_t *out = rule_buffer(machine, (size_t)loop->number + i);
        for (size_t lane = 0; lane < machine->lanes; lane++)
            out[lane] = rule_list_items(machine, items[lane])[i];
        rule_assign(machine, (size_t)loop->number + i, (struct rule_column){.items = out});
    }
}

static void set_variables(struct rule_machine *machine, const struct rule_loop *loop,
                          uint64_t first)
{
    const size_t variable = (size_t)loop->node->number;
    struct rule_column column = loop->range;
    if (column.step == 0)
        column.items = rule_list_items(machine, column.first);
    column = rule_column_from(column, first);
    if (loop->node->b > 1 && column.items)
        unpack(machine, loop->node, column.items);
    else
        rule_assign(machine, variable, column);
}

/* Runs some turns of a loop. If that spoils the block, it has had no effect. */
static bool try_block(struct rule_machine *machine, const struct rule_loop *loop, uint64_t first,
                      uint64_t lanes)
{
    machine->lanes = lanes;
    machine->first_variable = (size_t)loop->node->number;
    set_variables(machine, loop, first);
    rule_run_clauses(machine, loop->node->c, loop->slot);
    const bool is_sound = !machine->spoilt;
    machine->lanes = 1;
    machine->spoilt = machine->is_whole = false;
    return is_sound;
}

/* Halves a spoilt block until its lanes agree on what to skip, or one lane has a true fault. */
static void run_block(struct rule_machine *machine, const struct rule_loop *loop, uint64_t first,
                      uint64_t lanes)
{
    if (machine->stopped || try_block(machine, loop, first, lanes))
        return;
    run_block(machine, loop, first, lanes / 2);
    run_block(machine, loop, first + lanes / 2, lanes - lanes / 2);
}

/* Sets the loop's range, and says how many turns it has. */
static uint64_t open_loop(struct rule_machine *machine, struct rule_loop *loop)
{
    const struct rule_node *source = &machine->program->nodes[loop->node->a];
    if (source->kind != NODE_RANGE) {
        loop->range.first = rule_evaluate_one(machine, loop->node->a, loop->slot);
        return rule_list_length(loop->range.first);
    }
    const int64_t from = loop->range.first = rule_evaluate_one(machine, source->a, loop->slot);
    const int64_t to = rule_evaluate_one(machine, source->b, loop->slot);
    const int64_t step = loop->range.step = rule_evaluate_one(machine, source->c, loop->slot);
    if (step == 0)
        rule_fail(machine, ERROR_INVALID, "has a range with the step 0");
    if (step > 0 ? to < from : from < to)
        return 0;
    const uint64_t distance = (uint64_t)to - (uint64_t)from;
    const uint64_t steps = step > 0 ? distance / (uint64_t)step : -distance / -(uint64_t)step;
    if (steps == UINT64_MAX)
        rule_fail(machine, ERROR_LIMIT, "has a range of 2^64 numbers");
    return steps + 1;
}

/*
 * A range is first tried whole. If its results are progressions, they are found at no cost for
 * each lane, and they pay for their own moves.
 */
static void run_loop(struct rule_machine *machine, const struct rule_node *node, size_t slot)
{
    struct rule_loop loop = {.node = node, .slot = slot};
    const uint64_t turns = open_loop(machine, &loop);
    const uint64_t most = machine->program->nodes[node->c].one_lane ? 1 : RULE_BLOCK;
    machine->loops++;
    machine->is_whole = most > 1 && turns > 1 && loop.range.step != 0;
    if (!machine->is_whole || !try_block(machine, &loop, 0, turns)) {
        rule_spend(machine, turns);
        for (uint64_t first = 0; first < turns && !machine->stopped; first += most) {
            const size_t lists = machine->lists.count;
            run_block(machine, &loop, first, MIN(most, turns - first));
            if (!node->yields_lists)
                machine->lists.count = lists;
        }
    }
    machine->loops--;
}

/* Drops the lanes that do not pass, and says whether any is left. */
static bool compact(struct rule_machine *machine, struct rule_mask mask, size_t variables,
                    size_t slot)
{
    const size_t lanes = machine->lanes;
    int64_t *chosen = rule_buffer(machine, slot);
    size_t kept = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes; lane++) {
        chosen[kept] = (int64_t)lane;
        kept += rule_mask_passes(mask, lane);
    }
    for (size_t i = machine->first_variable; i < variables && kept < lanes; i++) {
        const struct rule_column old = machine->variables[i];
        if (rule_column_is_uniform(old))
            continue;
        int64_t *out = rule_buffer(machine, i);
        for (size_t lane = 0; old.items && lane < kept; lane++)
            out[lane] = old.items[chosen[lane]];
        for (size_t lane = 0; !old.items && lane < kept; lane++)
            out[lane] = rule_column_at(old, (uint64_t)chosen[lane]);
        machine->variables[i] = (struct rule_column){.items = out};
    }
    machine->lanes = kept;
    return kept > 0;
}

static void yield(struct rule_machine *machine, const struct rule_node *node, size_t slot)
{
    const struct rule_column item = rule_evaluate(machine, node->a, slot);
    if (machine->spoilt)
        return;
    rule_spend(machine, machine->is_whole ? machine->lanes : 0);
    rule_add_pending(machine, item, machine->lanes);
}

static void reserve_columns(struct rule_machine *machine, size_t count)
{
    if (count > machine->column_capacity)
        machine->columns = work_grow(machine->work, machine->columns, &machine->column_capacity,
                                     count, sizeof *machine->columns);
}

/* Fills machine->columns from the states of a NODE_LIST, and says how many there are. */
static size_t evaluate_pieces(struct rule_machine *machine, const struct rule_node *list,
                              size_t slot)
{
    const struct rule_node *nodes = machine->program->nodes;
    const size_t width = machine->program->width;
    reserve_columns(machine, (size_t)list->number * width);
    size_t count = 0;
    for (uint32_t piece = list->a; piece; piece = nodes[piece].next) {
        uint32_t number = width > 1 ? nodes[piece].a : piece;
        for (size_t i = 0; i < width; i++, count++, number = nodes[number].next)
            machine->columns[count] = rule_evaluate(machine, number, slot + count);
    }
    return (size_t)list->number;
}

/* The same from a list that has been made. */
static size_t spread_pieces(struct rule_machine *machine, int64_t list)
{
    const size_t width = machine->program->width;
    const size_t pieces = rule_list_length(list);
    rule_spend(machine, pieces);
    work_charge(machine->work, 2 * pieces * width);
    reserve_columns(machine, pieces * width);
    for (size_t piece = 0; piece < pieces; piece++) {
        const int64_t *state = rule_list_items(machine, list) + piece;
        if (width > 1)
            state = rule_list_items(machine, *state);
        for (size_t i = 0; i < width; i++)
            machine->columns[piece * width + i] = (struct rule_column){.first = state[i]};
    }
    return pieces;
}

/* Cuts an interval down to the heaps that exist, and says how many they are. */
static uint64_t drop_negatives(struct rule_column *heaps, uint64_t lanes)
{
    const int64_t last = rule_column_at(*heaps, lanes - 1);
    const int64_t low = MAX(MIN(heaps->first, last), 0);
    const int64_t high = MAX(heaps->first, last);
    heaps->first = heaps->step > 0 ? low : high;
    return high < 0 ? 0 : (uint64_t)(high - low) + 1;
}

/* Hands over the lanes in hand, in batches of a size that the sink can bear. */
static void hand_over(struct rule_machine *machine, struct rule_batch *batch)
{
    const size_t columns = batch->pieces * machine->program->width;
    uint64_t left = machine->lanes;
    if (machine->is_whole) {
        const bool is_interval = machine->loops == 1 && columns == 1 && batch->copies == 1 &&
                                 (batch->columns->step == 1 || batch->columns->step == -1);
        if (is_interval)
            left = drop_negatives(machine->columns, left);
        rule_spend(machine, is_interval ? MOVES_PER_INTERVAL : left);
        batch->is_interval = is_interval && machine->sink->takes_intervals;
    }
    while (left > 0 && !machine->stopped) {
        batch->lanes = batch->is_interval ? left : MIN(left, RULE_BLOCK);
        machine->stopped = !machine->sink->take(machine->sink, batch);
        watch_steps(machine);
        left -= batch->lanes;
        for (size_t i = 0; left > 0 && i < columns; i++)
            machine->columns[i] = rule_column_from(machine->columns[i], batch->lanes);
    }
}

static void leave(struct rule_machine *machine, const struct rule_node *node, struct rule_mask mask,
                  size_t slot)
{
    const size_t pieces = node->kind == NODE_PIECES
                              ? evaluate_pieces(machine, &machine->program->nodes[node->a], slot)
                              : spread_pieces(machine, rule_evaluate_one(machine, node->a, slot));
    const int64_t copies =
        node->b ? rule_evaluate_one(machine, node->b, slot + pieces * machine->program->width) : 1;
    if (!machine->spoilt)
        hand_over(machine, &(struct rule_batch){.columns = machine->columns,
                                                .pieces = copies > 0 ? pieces : 0,
                                                .copies = (uint64_t)MAX(copies, 1),
                                                .mask = mask});
}

/*
 * Says whether any lane goes on to the next clause. A linear result is rather found here for all
 * the lanes, and handed over with the mask, since progressions then stay progressions.
 */
static bool filter(struct rule_machine *machine, const struct rule_node *node, size_t slot)
{
    const bool wants_zero = node->op == OP_EQUAL;
    if (machine->lanes == 1)
        return (rule_evaluate_one(machine, node->a, slot) == 0) == wants_zero;
    struct rule_column test = rule_evaluate(machine, node->a, slot);
    if (rule_column_is_uniform(test))
        return (test.first == 0) == wants_zero;
    int64_t *items = rule_buffer(machine, slot);
    if (!items)
        return false;
    for (size_t lane = 0; !test.items && lane < machine->lanes; lane++)
        items[lane] = rule_column_at(test, lane);
    const struct rule_mask mask = {test.items ? test.items : items, wants_zero};
    const struct rule_node *next = &machine->program->nodes[node->c];
    if (next->kind != NODE_PIECES || next->cost != COST_LINEAR)
        return compact(machine, mask, (size_t)node->number, slot + 1);
    leave(machine, next, mask, slot + 1);
    return false;
}

void rule_run_clauses(struct rule_machine *machine, uint32_t node, size_t slot)
{
    const struct rule_node *nodes = machine->program->nodes;
    watch_steps(machine);
    for (const struct rule_node *clause = &nodes[node]; !machine->spoilt;
         clause = &nodes[clause->c]) {
        work_charge(machine->work, STEPS_PER_CLAUSE);
        switch (clause->kind) {
        case NODE_LET:
            rule_assign(machine, (size_t)clause->number, rule_evaluate(machine, clause->a, slot));
            break;
        case NODE_IF:
            if (!filter(machine, clause, slot))
                return;
            break;
        case NODE_FOR:
            run_loop(machine, clause, slot);
            return;
        case NODE_YIELD:
            yield(machine, clause, slot);
            return;
        default:
            leave(machine, clause, (struct rule_mask){0}, slot);
            return;
        }
    }
}

/* Returns the first buffer that is no variable's. */
static size_t begin(struct rule_machine *machine, const int64_t *state)
{
    const size_t count = machine->program->variable_count;
    if (count > machine->variable_capacity)
        machine->variables =
            work_grow(machine->work, machine->variables, &machine->variable_capacity, count,
                      sizeof *machine->variables);
    for (size_t i = 0; state && i < machine->program->width; i++)
        machine->variables[i] = (struct rule_column){.first = state[i]};
    machine->state = state;
    machine->lanes = 1;
    machine->stopped = false;
    return count;
}

void rule_run_moves(struct rule_machine *machine, const int64_t *state, struct rule_sink *sink)
{
    const struct rule_program *program = machine->program;
    const size_t slot = begin(machine, state);
    machine->sink = sink;
    for (uint32_t node = program->moves; node && !machine->stopped;
         node = program->nodes[node].next) {
        machine->lists.count = 0;
        rule_spend(machine, 1);
        rule_run_clauses(machine, node, slot);
    }
}

void rule_run_defaults(struct rule_machine *machine, int64_t *state, size_t given)
{
    for (size_t i = given; i < machine->program->width; i++) {
        state[i] = -1; /* where a message stops */
        machine->lists.count = 0;
        const int64_t number =
            rule_evaluate_one(machine, machine->program->defaults[i], begin(machine, state));
        state[i] = MAX(number, 0);
    }
}

int64_t rule_run_constant(struct rule_machine *machine, uint32_t node)
{
    return rule_evaluate_one(machine, node, begin(machine, NULL));
}
