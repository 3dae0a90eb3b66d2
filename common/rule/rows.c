/*
 * Runs a rule with a lane for each of many states, which suits a rule that has few moves.
 *
 * This is how a graphics processor runs a program. A loop takes as many turns as its longest lane
 * needs, and a lane that has no such turn, or fails a filter, is not selected in it. Each time that
 * some lanes reach a result, they make a *row* of moves.
 */
#include "rule/program.h"

#include <sys/param.h>

enum {
    MOST_TURNS = 4 * RULE_MOST_ROWS, /* of all the loops together */
    MOST_SPARSE_ROWS = 12, /* each costs as much as a full row, so more are slower than no rows */
    STEPS_PER_TURN = 10,
};

struct rule_row_store {
    struct rule_batch batches[RULE_MOST_ROWS];
    struct rule_column columns[RULE_MOST_ROWS][RULE_MOST_COLUMNS];
    size_t count;
    size_t sparse; /* the rows in which few lanes have a move */
    size_t turns;
};

static struct rule_mask mask_of(struct rule_machine *machine, const struct rule_block *block)
{
    if (!block->selection)
        return (struct rule_mask){0};
    work_charge(machine->work, block->selected / 2);
    int64_t *items = memset(rule_buffer(machine), 0, block->lanes * sizeof *items);
    for (size_t i = 0; i < block->selected; i++)
        items[block->selection[i]] = 1;
    return (struct rule_mask){items, false};
}

static void add_row(struct rule_machine *machine, const struct rule_block *block,
                    const struct rule_node *result, struct rule_mask mask)
{
    struct rule_row_store *rows = machine->rows;
    rows->sparse += 4 * block->selected < block->lanes;
    machine->is_halted |= rows->count == RULE_MOST_ROWS || rows->sparse > MOST_SPARSE_ROWS;
    if (machine->is_halted)
        return;
    struct rule_column *column = rows->columns[rows->count];
    rows->batches[rows->count++] = (struct rule_batch){.columns = column,
                                                       .pieces = (size_t)result->number,
                                                       .copies = 1,
                                                       .lanes = block->lanes,
                                                       .mask = mask};
    for (const struct rule_node *word = result->a; word; word = word->next)
        rule_evaluate_column(machine, block, word, column++);
}

/* The turns of a loop in each lane. */
struct lane_loop {
    const struct rule_node *node;
    struct rule_column source; /* the lists, or the ranges' first numbers */
    int64_t step;
    struct rule_column turns;
    uint64_t fewest_turns;
    uint64_t most_turns;
};

static uint64_t turns_of_lane(struct rule_machine *machine, const struct lane_loop *loop,
                              struct rule_column to, size_t lane)
{
    const int64_t source = rule_column_at(loop->source, lane);
    if (loop->node->kind == NODE_EACH)
        return rule_list_length(source);
    return rule_count_turns(machine, source, rule_column_at(to, lane), loop->step);
}

static struct lane_loop open_loop(struct rule_machine *machine, const struct rule_block *block,
                                  const struct rule_node *node)
{
    struct lane_loop loop = {.node = node, .fewest_turns = UINT64_MAX};
    rule_evaluate_column(machine, block, node->a, &loop.source);
    struct rule_column to = {0};
    if (node->kind == NODE_RANGE) {
        struct rule_column step;
        rule_evaluate_column(machine, block, node->c, &step);
        machine->is_halted |= !rule_column_is_uniform(step);
        loop.step = step.first;
        to.first = loop.step > 0 ? INT64_MAX : INT64_MIN;
        if (node->b)
            rule_evaluate_column(machine, block, node->b, &to);
    }
    if (rule_column_is_uniform(loop.source) && rule_column_is_uniform(to)) {
        loop.fewest_turns = loop.most_turns = turns_of_lane(machine, &loop, to, 0);
        return loop;
    }
    int64_t *turns = rule_buffer(machine);
    work_charge(machine->work, block->selected);
    for (size_t i = 0; i < block->selected; i++) {
        const size_t lane = rule_selected_lane(block, i);
        const uint64_t count = turns_of_lane(machine, &loop, to, lane);
        turns[lane] = (int64_t)MIN(count, INT64_MAX);
        loop.fewest_turns = MIN(loop.fewest_turns, count);
        loop.most_turns = MAX(loop.most_turns, count);
    }
    loop.turns.items = turns;
    return loop;
}

/* Drops the lanes that have no such turn, and gives the loop's item in the others. */
static struct rule_column begin_turn(struct rule_machine *machine, struct rule_block *block,
                                     const struct lane_loop *loop, uint64_t turn)
{
    const bool is_list = loop->node->kind == NODE_EACH;
    if (turn >= loop->fewest_turns) {
        int64_t *has_turn = rule_buffer(machine);
        rule_operate(OP_GREATER, has_turn, &loop->turns,
                     &(struct rule_column){.first = (int64_t)turn}, block->lanes);
        rule_select(machine, block, &(struct rule_column){.items = has_turn}, false);
    }
    struct rule_column item = loop->source;
    if (rule_column_is_uniform(item)) {
        item.first = is_list
                         ? rule_list_items(machine, item.first)[turn]
                         : rule_column_at((struct rule_column){NULL, item.first, loop->step}, turn);
        return item;
    }
    int64_t *items = rule_buffer(machine);
    work_charge(machine->work, block->selected);
    const struct rule_block lanes = *block; /* a copy, which the stores below cannot change */
    const uint64_t offset = turn * (uint64_t)loop->step;
    for (size_t i = 0; i < lanes.selected; i++) {
        const size_t lane = rule_selected_lane(&lanes, i);
        const int64_t source = rule_column_at(item, lane);
        items[lane] =
            is_list ? rule_list_items(machine, source)[turn] : (int64_t)((uint64_t)source + offset);
    }
    return (struct rule_column){.items = items};
}

static void count_turn(struct rule_machine *machine)
{
    work_charge(machine->work, STEPS_PER_TURN);
    machine->is_halted |= ++machine->rows->turns > MOST_TURNS;
}

static void run_clauses(struct rule_machine *machine, struct rule_block block,
                        const struct rule_node *clause);

/* In `for m in [n-1, n/2]`, each item is a column as it stands, so no lane needs a list. */
static void run_written_loop(struct rule_machine *machine, struct rule_block block,
                             const struct rule_node *node)
{
    rule_enter_loop(machine, node->variable);
    for (const struct rule_node *item = node->a->a; item && !machine->is_halted;
         item = item->next) {
        struct rule_block turn = block;
        struct rule_column items;
        count_turn(machine);
        rule_evaluate_column(machine, &turn, item, &items);
        rule_assign_items(machine, &turn, node, items);
        run_clauses(machine, turn, node->next);
    }
}

static void run_loop(struct rule_machine *machine, struct rule_block block,
                     const struct rule_node *node)
{
    if (node->kind == NODE_EACH && node->a->kind == NODE_LIST &&
        node->a->function == EXPRESSION_ITEMS) {
        run_written_loop(machine, block, node);
        return;
    }
    const struct lane_loop loop = open_loop(machine, &block, node);
    machine->is_halted |= !node->d && loop.most_turns > MOST_TURNS;
    rule_enter_loop(machine, node->variable);
    for (uint64_t turn = 0; turn < loop.most_turns && block.selected && !machine->is_halted;
         turn++) {
        count_turn(machine);
        const struct rule_column items = begin_turn(machine, &block, &loop, turn);
        rule_assign_items(machine, &block, node, items);
        if (node->d && block.selected) {
            struct rule_column test;
            rule_evaluate_column(machine, &block, node->d, &test);
            rule_select(machine, &block, &test, false);
        }
        run_clauses(machine, block, node->next);
    }
}

/* A last filter before a result that cannot fault is the row's mask as it stands. */
static bool is_mask(const struct rule_block *block, const struct rule_node *clause)
{
    const struct rule_node *result = clause->next;
    return clause->kind == NODE_IF && !block->selection && result->kind == NODE_PIECES &&
           !result->b && !result->may_fail;
}

static void run_clauses(struct rule_machine *machine, struct rule_block block,
                        const struct rule_node *clause)
{
    for (; clause->kind == NODE_IF || clause->kind == NODE_LET; clause = clause->next) {
        if (block.selected == 0)
            return;
        if (!is_mask(&block, clause)) {
            rule_apply_clause(machine, &block, clause);
            continue;
        }
        struct rule_column test;
        rule_evaluate_column(machine, &block, clause->a, &test);
        if (test.items) {
            add_row(machine, &block, clause->next,
                    (struct rule_mask){test.items, clause->op == OP_EQUAL});
            return;
        }
        rule_select(machine, &block, &test, clause->op == OP_EQUAL);
    }
    if (block.selected == 0 || machine->is_halted)
        return;
    if (clause->kind == NODE_RANGE || clause->kind == NODE_EACH)
        run_loop(machine, block, clause);
    else if (clause->kind == NODE_PIECES && !clause->b)
        add_row(machine, &block, clause, mask_of(machine, &block));
    else
        machine->is_halted = true;
}

bool rule_run_states(struct rule_machine *machine, const struct rule_column *states, size_t lanes,
                     struct rule_rows *rows)
{
    const struct rule_program *program = machine->program;
    for (size_t i = 0; i < program->width; i++)
        if (program->kinds[i] != FIELD_NUMBER || !machine->columns)
            return false;
    if (!machine->rows)
        machine->rows = work_allocate(machine->work, 1, sizeof *machine->rows);
    machine->rows->count = machine->rows->sparse = machine->rows->turns = 0;
    machine->lists.count = machine->pending.count = machine->buffers_used = 0;
    machine->is_halted = false;
    machine->is_speculating = true;
    memcpy(machine->columns, states, program->width * sizeof *states);
    const struct rule_block block = {.end = program->width, .lanes = lanes, .selected = lanes};
    for (const struct rule_node *move = program->moves; move && !machine->is_halted;
         move = move->next)
        run_clauses(machine, block, move->a);
    *rows = (struct rule_rows){machine->rows->batches, machine->rows->count};
    return !machine->is_halted;
}
