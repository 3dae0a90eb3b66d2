/*
 * Runs short loops in all the lanes of a block at once, as a graphics processor runs a program.
 *
 * A loop takes as many turns as its longest lane needs. A lane that has no such turn, or fails a
 * filter, is not live in it. This has two uses. With a lane for each of many states, each result
 * that some lanes reach is a *row* of moves. Within any block, a sum or an `any` over a short loop
 * collects a number for each lane.
 *
 * It gives up on a loop with too many turns, since one lane at a time is then the quicker way.
 */
#include "rule/program.h"

enum {
    MOST_TURNS = 512, /* of all the loops of a state's moves */
    SPARE_TURNS = 32, /* a fold may take these, and one for each live lane */
    STEPS_PER_TURN = 10,
};

struct lockstep {
    struct rule_machine *machine;
    uint64_t turns_left;
    bool has_given_up; /* it halted the machine, although nothing was at fault */

    /* Of a fold. */
    enum rule_op op;
    int64_t *results;
    struct rule_mask unreached; /* the lanes that have not yet come to the last clause */
};

static void run_clauses(struct lockstep *run, struct rule_block *block,
                        const struct rule_node *clause);

static void give_up(struct lockstep *run)
{
    run->has_given_up |= !run->machine->is_halted;
    run->machine->is_halted = true;
}

/* Runs the body of a loop with these items, and drops the lanes in which its `while` fails. */
static void run_turn(struct lockstep *run, struct rule_block *block, const struct rule_node *loop,
                     struct rule_column items)
{
    struct rule_machine *machine = run->machine;
    work_charge(machine->work, STEPS_PER_TURN);
    if (run->turns_left-- == 0)
        give_up(run);
    if (run->op == OP_EITHER)
        rule_mask_keep(&block->mask, &run->unreached, true);
    if (machine->is_halted || block->mask.live == 0)
        return;
    machine->columns[loop->variable] = items;
    rule_assign_items(machine, block, loop);
    if (loop->d) {
        rule_evaluate_column(machine, block, loop->d, &items);
        rule_select(machine, block, &items, false);
    }
    struct rule_block body = *block;
    run_clauses(run, &body, loop->next);
}

/* Keeps the lanes in which `column op number` holds. */
static void keep_if(struct rule_machine *machine, struct rule_block *block,
                    struct rule_column column, enum rule_op op, int64_t number)
{
    const size_t base = machine->buffers_used;
    rule_combine(machine, block, op, &column, &(struct rule_column){.first = number}, base,
                 &column);
    rule_select(machine, block, &column, false);
    machine->buffers_used = base;
}

/* Whether a loop goes on. It pops the buffers of the turn before. */
static bool goes_on(struct rule_machine *machine, const struct rule_block *block, size_t base)
{
    machine->buffers_used = base;
    return block->mask.live > 0 && !machine->is_halted;
}

static void run_range(struct lockstep *run, struct rule_block *block, const struct rule_node *loop)
{
    struct rule_machine *machine = run->machine;
    struct rule_column from;
    struct rule_column room = {0};
    struct rule_column step;
    rule_evaluate_column(machine, block, loop->a, &from);
    rule_evaluate_column(machine, block, loop->c, &step);
    if (!rule_column_is_uniform(step) || step.first == 0)
        give_up(run);
    if (loop->b) {
        const size_t base = machine->buffers_used;
        rule_evaluate_column(machine, block, loop->b, &room);
        rule_combine(machine, block, OP_SUBTRACT, &room, &from, base, &room);
    }
    struct rule_column offset = {0};
    for (const size_t base = machine->buffers_used; goes_on(machine, block, base);) {
        if (loop->b)
            keep_if(machine, block, room, step.first > 0 ? OP_AT_LEAST : OP_AT_MOST, offset.first);
        struct rule_column items;
        rule_combine(machine, block, OP_ADD, &from, &offset, base, &items);
        run_turn(run, block, loop, items);
        machine->is_halted |= __builtin_add_overflow(offset.first, step.first, &offset.first);
    }
}

/* In `for m in [n-1, n/2]`, each item is a column as it stands, so no lane needs a list. */
static void run_written_list(struct lockstep *run, const struct rule_block *block,
                             const struct rule_node *loop)
{
    struct rule_machine *machine = run->machine;
    const size_t base = machine->buffers_used;
    for (const struct rule_node *item = loop->a->a; item && goes_on(machine, block, base);
         item = item->next) {
        struct rule_block turn = *block; /* the list has all its items, even where `any` ends */
        struct rule_column items;
        rule_evaluate_column(machine, block, item, &items);
        run_turn(run, &turn, loop, items);
    }
}

/* At least the largest of the live numbers; or negative, if one of them is. */
static int64_t bits_in(struct rule_column column, const struct rule_mask *mask)
{
    const int64_t ends = column.items ? -1 : column.first | rule_column_at(column, mask->lanes - 1);
    int64_t bits = MAX(ends, 0);
    for (struct rule_cursor at = rule_live(mask); ends < 0 && rule_advance(&at);)
        bits |= rule_column_at(column, at.lane);
    return bits;
}

/* `for d in digits(n)` needs no list. It has a turn for each power of ten, from the largest. */
static void run_digits(struct lockstep *run, const struct rule_block *block,
                       const struct rule_node *loop)
{
    struct rule_machine *machine = run->machine;
    struct rule_column number;
    rule_evaluate_column(machine, block, loop->a->a, &number);
    const int64_t bits = bits_in(number, &block->mask);
    machine->is_halted |= bits < 0;
    struct rule_column power = {.first = 1};
    while (power.first <= bits / 10)
        power.first *= 10;
    for (const size_t base = machine->buffers_used;
         power.first > 0 && goes_on(machine, block, base); power.first /= 10) {
        struct rule_block turn = *block;
        struct rule_column digit = number;
        if (power.first > 1) {
            keep_if(machine, &turn, number, OP_AT_LEAST, power.first);
            rule_combine(machine, block, OP_DIVIDE, &number, &power, base, &digit);
        }
        rule_combine(machine, block, OP_MODULO, &digit, &(struct rule_column){.first = 10}, base,
                     &digit);
        run_turn(run, &turn, loop, digit);
    }
}

/* Drops the lanes whose list has no such item, and gives the item of the others. */
static struct rule_column take_items(struct rule_machine *machine, struct rule_mask *mask,
                                     struct rule_column lists, size_t index)
{
    if (rule_column_is_uniform(lists) && index < rule_list_length(lists.first))
        return (struct rule_column){.first = rule_list_items(machine, lists.first)[index]};
    if (rule_column_is_uniform(lists))
        *mask = (struct rule_mask){.lanes = mask->lanes};
    int64_t *items = rule_buffer(machine);
    work_charge(machine->work, 2 * mask->live);
    for (struct rule_cursor at = rule_live(mask); rule_advance(&at);) {
        const int64_t list = rule_column_at(lists, at.lane);
        if (index < rule_list_length(list))
            items[at.lane] = rule_list_items(machine, list)[index];
        else
            rule_mask_drop(mask, at.lane);
    }
    return (struct rule_column){.items = items};
}

static void run_list(struct lockstep *run, struct rule_block *block, const struct rule_node *loop)
{
    struct rule_machine *machine = run->machine;
    struct rule_column lists;
    rule_evaluate_column(machine, block, loop->a, &lists);
    for (size_t index = 0, base = machine->buffers_used; goes_on(machine, block, base); index++)
        run_turn(run, block, loop, take_items(machine, &block->mask, lists, index));
}

static void add_row(struct rule_machine *machine, const struct rule_block *block,
                    const struct rule_node *result)
{
    struct rule_column columns[RULE_MOST_COLUMNS];
    struct rule_column *column = columns;
    for (const struct rule_node *word = result->a; word; word = word->next)
        rule_evaluate_column(machine, block, word, column++);
    const struct rule_batch row = rule_batch_of(block, result, columns);
    machine->is_halted = machine->is_halted || !machine->sink->take(machine->sink, &row);
}

static void fold_items(struct lockstep *run, const struct rule_block *block,
                       const struct rule_node *item)
{
    const struct rule_column results = {.items = run->results};
    const size_t base = run->machine->buffers_used;
    struct rule_column items;
    rule_evaluate_column(run->machine, block, item, &items);
    rule_combine(run->machine, block, run->op, &items, &results, base, &items);
    work_charge(run->machine->work, block->mask.lanes / 2);
    int64_t *merged = rule_buffer(run->machine);
    rule_blend(merged, &block->mask, &items, &results);
    memcpy(run->results, merged, block->mask.lanes * sizeof *merged);
}

static void run_clauses(struct lockstep *run, struct rule_block *block,
                        const struct rule_node *clause)
{
    struct rule_machine *machine = run->machine;
    for (; block->mask.live > 0 && (clause->kind == NODE_IF || clause->kind == NODE_LET);
         clause = clause->next)
        rule_apply_clause(machine, block, clause);
    if (block->mask.live == 0 || machine->is_halted)
        return;
    if (clause->kind == NODE_RANGE || clause->kind == NODE_EACH)
        rule_enter_loop(machine, clause->variable);
    if (clause->kind == NODE_RANGE)
        run_range(run, block, clause);
    else if (clause->kind == NODE_EACH && rule_is_call(clause->a, EXPRESSION_ITEMS))
        run_written_list(run, block, clause);
    else if (clause->kind == NODE_EACH && rule_is_call(clause->a, EXPRESSION_DIGITS))
        run_digits(run, block, clause);
    else if (clause->kind == NODE_EACH)
        run_list(run, block, clause);
    else if (clause->kind == NODE_PIECES && !clause->b)
        add_row(machine, block, clause);
    else if (clause->kind == NODE_YIELD && run->results)
        fold_items(run, block, clause->a);
    else
        machine->is_halted |= clause->kind != NODE_FOUND;
    if (clause->kind == NODE_YIELD || clause->kind == NODE_FOUND)
        rule_mask_keep(&run->unreached, &block->mask, false);
}

/* Prepares the run of a NODE_EXISTS or a NODE_FOLD. */
static struct lockstep begin_fold(struct rule_machine *machine, const struct rule_block *block,
                                  const struct rule_node *node)
{
    return (struct lockstep){.machine = machine,
                             .turns_left = SPARE_TURNS + block->mask.live,
                             .op = node->op,
                             .unreached = block->mask};
}

/* Returns false if it gave up. The machine is then as it was before. */
static bool run_fold(struct lockstep *run, const struct rule_block *block,
                     const struct rule_node *node)
{
    struct rule_machine *machine = run->machine;
    struct rule_block lanes = *block;
    const size_t base = machine->buffers_used;
    run_clauses(run, &lanes, node->a);
    machine->buffers_used = base;
    machine->is_halted &= !run->has_given_up;
    return !run->has_given_up;
}

void rule_select_in_lockstep(struct rule_machine *machine, struct rule_block *block,
                             const struct rule_node *exists, bool wants_none)
{
    struct lockstep run = begin_fold(machine, block, exists);
    if (run_fold(&run, block, exists)) {
        rule_mask_keep(&block->mask, &run.unreached, wants_none);
        return;
    }
    struct rule_column found;
    rule_evaluate_by_lane(machine, block, exists, &found);
    rule_select(machine, block, &found, wants_none);
    machine->buffers_used--;
}

OUT_OF_LINE void rule_fold_in_lockstep(struct rule_machine *machine, const struct rule_block *block,
                                       const struct rule_node *node, struct rule_column *column)
{
    const bool is_extreme = node->op == OP_MIN || node->op == OP_MAX;
    const int64_t extreme = node->op == OP_MIN ? INT64_MAX : INT64_MIN;
    const struct rule_column start = {.first = is_extreme ? extreme : 0};
    struct lockstep run = begin_fold(machine, block, node);
    run.results = rule_buffer(machine);
    work_charge(machine->work, block->mask.lanes / 2);
    if (node->kind == NODE_FOLD)
        rule_blend(run.results, &block->mask, &start, &start);
    if (!run_fold(&run, block, node)) {
        rule_evaluate_by_lane(machine, block, node, column);
        return;
    }
    if (node->kind == NODE_EXISTS)
        rule_blend(run.results, &run.unreached, &start, &(struct rule_column){.first = 1});
    machine->is_halted |= is_extreme && run.unreached.live > 0; /* the list is empty there */
    *column = (struct rule_column){.items = run.results};
}

bool rule_run_states(struct rule_machine *machine, const struct rule_column *states, size_t lanes,
                     struct rule_sink *sink)
{
    const struct rule_program *program = machine->program;
    for (size_t i = 0; i < program->width; i++)
        if (program->kinds[i] != FIELD_NUMBER || !machine->columns)
            return false;
    machine->lists.count = machine->pending.count = 0;
    machine->sink = sink;
    machine->is_halted = false;
    machine->is_speculating = true;
    memcpy(machine->columns, states, program->width * sizeof *states);
    struct lockstep run = {.machine = machine, .turns_left = MOST_TURNS};
    for (const struct rule_node *move = program->moves; move && !machine->is_halted;
         move = move->next) {
        struct rule_block block = {.end = program->width};
        rule_mask_fill(&block.mask, lanes);
        machine->buffers_used = 0;
        run_clauses(&run, &block, move->a);
    }
    return !machine->is_halted;
}
