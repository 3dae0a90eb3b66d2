/*
 * Runs a block of turns of a loop with the vector evaluator, a lane for each turn.
 *
 * It speculates on the loop's filters and `let`s, and on its result, for all the lanes at once.
 * Only if none of that faults does it hand over any move. Where it meets an inner loop, or a clause
 * that makes lists, the scalar evaluator goes on from there with each lane that is left.
 */
#include "rule/program.h"

#include <sys/param.h>

enum {
    MOST_CACHED_TURNS = 1 << 22,
    STEPS_PER_BLOCK = 20,
    STEPS_PER_CACHE = 50,
};

/* What a block has computed, and has yet to act on. */
struct outcome {
    struct rule_block block;
    const struct rule_node *clause; /* the first that it has not run */
    bool is_evaluated;              /* that is the last clause, and `columns` are its operands */
    bool is_last;                   /* the loop's `while` failed after these lanes */
    struct rule_column columns[RULE_MOST_COLUMNS];
    struct rule_mask mask;
};

void rule_assign_items(struct rule_machine *machine, struct rule_block *block,
                       const struct rule_node *loop, struct rule_column items)
{
    const size_t count = (size_t)loop->number;
    block->end = loop->variable + count;
    machine->columns[loop->variable] = items;
    for (size_t i = 0; count > 1 && i < block->selected; i++)
        rule_can_unpack(machine, loop, rule_column_at(items, rule_selected_lane(block, i)));
    for (size_t field = 0; count > 1 && field < count && !machine->is_halted; field++) {
        int64_t *out = rule_buffer(machine);
        work_charge(machine->work, 2 * block->selected);
        for (size_t i = 0; i < block->selected; i++) {
            const size_t lane = rule_selected_lane(block, i);
            out[lane] = rule_list_items(machine, rule_column_at(items, lane))[field];
        }
        machine->columns[loop->variable + field] = (struct rule_column){.items = out};
    }
}

void rule_apply_clause(struct rule_machine *machine, struct rule_block *block,
                       const struct rule_node *clause)
{
    struct rule_column column;
    rule_evaluate_column(machine, block, clause->a, &column);
    if (clause->kind == NODE_IF)
        rule_select(machine, block, &column, clause->op == OP_EQUAL);
    else
        machine->columns[block->end++] = column;
}

/* Sets the loop's variables, and cuts the block short where its `while` fails. */
static void begin_block(struct rule_machine *machine, const struct rule_loop *loop, uint64_t first,
                        struct outcome *outcome)
{
    struct rule_block *block = &outcome->block;
    struct rule_column items = rule_column_from(loop->range, first);
    if (loop->node->kind == NODE_EACH) /* a copy, since the list may move */
        items.items = memcpy(rule_buffer(machine), rule_list_items(machine, loop->list) + first,
                             block->lanes * sizeof *items.items);
    rule_assign_items(machine, block, loop->node, items);
    if (!loop->condition)
        return;
    struct rule_column test;
    rule_evaluate_column(machine, block, loop->condition, &test);
    size_t lanes = 0;
    while (lanes < block->lanes && rule_column_at(test, lanes))
        lanes++;
    outcome->is_last = lanes < block->lanes;
    block->lanes = block->selected = lanes;
}

static bool is_written_out(const struct rule_node *clause)
{
    return clause->kind == NODE_PIECES && !clause->b && !clause->is_scalar;
}

/*
 * A last filter before a result that is linear becomes the batch's mask, since the columns then
 * stay progressions, which a sink reads fastest.
 */
static bool try_mask(struct rule_machine *machine, const struct rule_node *filter,
                     struct outcome *outcome)
{
    struct rule_block *block = &outcome->block;
    if (filter->kind != NODE_IF || block->selection || !is_written_out(filter->next) ||
        filter->next->may_fail)
        return false;
    struct rule_column *column = outcome->columns;
    for (const struct rule_node *word = filter->next->a; word; word = word->next, column++)
        if (!rule_progression(machine, block->first, word, column) ||
            !rule_progression_fits(*column, block->lanes))
            return false;
    struct rule_column test;
    rule_evaluate_column(machine, block, filter->a, &test);
    if (test.items)
        outcome->mask = (struct rule_mask){test.items, filter->op == OP_EQUAL};
    else
        rule_select(machine, block, &test, filter->op == OP_EQUAL);
    return outcome->is_evaluated = true;
}

static void speculate(struct rule_machine *machine, const struct rule_loop *loop,
                      struct outcome *outcome)
{
    struct rule_block *block = &outcome->block;
    const struct rule_node *clause = loop->node->next;
    for (uint64_t implied = loop->implied;
         (clause->kind == NODE_IF || clause->kind == NODE_LET) &&
         (implied % 2 || !clause->is_scalar) && block->selected > 0 && !machine->is_halted;
         implied /= 2, clause = clause->next)
        if (implied % 2 == 0 && !try_mask(machine, clause, outcome))
            rule_apply_clause(machine, block, clause);
    outcome->clause = clause;
    if (outcome->is_evaluated || block->selected == 0 ||
        !(is_written_out(clause) || (clause->kind == NODE_YIELD && !clause->is_scalar)))
        return;
    struct rule_column *column = outcome->columns;
    for (const struct rule_node *word = clause->a; word; word = word->next)
        rule_evaluate_column(machine, block, word, column++);
    outcome->is_evaluated = true;
}

static void gather(struct rule_machine *machine, struct rule_block block, struct rule_column column,
                   int64_t *out)
{
    work_charge(machine->work, block.selected / 2);
    if (block.selection && column.items)
        for (size_t i = 0; i < block.selected; i++)
            out[i] = column.items[block.selection[i]];
    else
        for (size_t i = 0; i < block.selected; i++)
            out[i] = rule_column_at(column, rule_selected_lane(&block, i));
}

static bool hand_over(struct rule_machine *machine, struct outcome *outcome)
{
    const size_t pieces = (size_t)outcome->clause->number;
    for (size_t i = 0; outcome->block.selection && i < pieces * machine->program->width; i++) {
        if (rule_column_is_uniform(outcome->columns[i]))
            continue;
        int64_t *out = rule_buffer(machine);
        gather(machine, outcome->block, outcome->columns[i], out);
        outcome->columns[i] = (struct rule_column){.items = out};
    }
    return rule_add_batch(machine, &(struct rule_batch){.columns = outcome->columns,
                                                        .pieces = pieces,
                                                        .copies = 1,
                                                        .lanes = outcome->block.selected,
                                                        .mask = outcome->mask});
}

/* Returns false as rule_run_clauses() does. */
static bool act(struct rule_machine *machine, struct outcome *outcome)
{
    const struct rule_block *block = &outcome->block;
    const struct rule_node *clause = outcome->clause;
    if (block->selected == 0)
        return true;
    if (outcome->is_evaluated && clause->kind == NODE_PIECES)
        return hand_over(machine, outcome);
    if (outcome->is_evaluated) {
        int64_t *out = rule_extend(machine, &machine->pending, block->selected);
        if (out)
            gather(machine, *block, outcome->columns[0], out);
        rule_keep_lists(machine, (size_t)clause->number, clause->variable);
        return out;
    }
    for (size_t i = 0; i < block->selected; i++) {
        rule_load_lane(machine, block, rule_selected_lane(block, i));
        if (!rule_run_clauses(machine, clause))
            return false;
        machine->lists.count = machine->frames[block->first].kept;
    }
    return true;
}

enum rule_flow rule_run_block(struct rule_machine *machine, const struct rule_loop *loop,
                              uint64_t first, uint64_t lanes)
{
    const bool was_speculating = machine->is_speculating;
    const size_t buffers = machine->buffers_used;
    struct outcome outcome;
    outcome.block =
        (struct rule_block){.first = loop->node->variable, .lanes = lanes, .selected = lanes};
    outcome.is_evaluated = outcome.is_last = false;
    outcome.mask = (struct rule_mask){0};
    work_charge(machine->work, STEPS_PER_BLOCK);
    machine->is_speculating = true;
    begin_block(machine, loop, first, &outcome);
    speculate(machine, loop, &outcome);
    machine->is_speculating = was_speculating;
    enum rule_flow flow = outcome.is_last ? FLOW_BREAK : FLOW_ON;
    if (machine->is_halted) {
        /* Only the outermost speculation is run again, or nested ones would take ever longer. */
        flow = was_speculating ? FLOW_STOP : FLOW_AGAIN;
        machine->is_halted = was_speculating;
    } else if (!act(machine, &outcome)) {
        flow = FLOW_STOP;
    }
    machine->buffers_used = buffers;
    return flow;
}

/* Tests the range's numbers that the cache has not seen, up to so many turns from its start. */
static void extend_cache(struct rule_machine *machine, const struct rule_node *loop,
                         const struct rule_node *filter, uint64_t turns)
{
    struct rule_cache *cache = &machine->caches[filter->number];
    const struct rule_column range = {.first = loop->a->number, .step = loop->c->number};
    const size_t buffers = machine->buffers_used;
    for (; cache->tested < turns && !machine->is_halted; machine->buffers_used = buffers) {
        const size_t lanes = MIN(turns - cache->tested, RULE_BLOCK);
        const struct rule_column numbers = rule_column_from(range, cache->tested);
        struct rule_block block = {loop->variable, loop->variable + 1, lanes, NULL, lanes};
        machine->columns[loop->variable] = numbers;
        rule_apply_clause(machine, &block, filter);
        machine->lists.count = machine->frames[loop->variable].kept;
        int64_t *out =
            machine->is_halted ? NULL : rule_extend(machine, &cache->passing, block.selected + 1);
        for (size_t i = 0; out && i < block.selected; i++)
            out[i] = rule_column_at(numbers, rule_selected_lane(&block, i));
        cache->passing.count -= out != NULL;
        cache->tested += out ? lanes : 0;
    }
}

void rule_use_cached_filter(struct rule_machine *machine, struct rule_loop *loop)
{
    const struct rule_node *node = loop->node;
    const struct rule_node *filter = node->next;
    uint64_t bit = 1;
    for (; loop->implied & bit; bit *= 2)
        filter = filter->next;
    if (filter->kind != NODE_IF || filter->uses != 1ULL << node->variable || loop->condition ||
        node->a->kind != NODE_CONSTANT || node->c->kind != NODE_CONSTANT || loop->turns == 0 ||
        loop->range.step != node->c->number || loop->range.step < 0)
        return;
    const int64_t last = rule_column_at(loop->range, loop->turns - 1);
    const uint64_t turns = rule_count_turns(machine, node->a->number, last, loop->range.step);
    if (turns > MOST_CACHED_TURNS)
        return;
    extend_cache(machine, node, filter, turns);
    if (machine->is_halted)
        return;
    const struct rule_numbers *passing = &machine->caches[filter->number].passing;
    const size_t start = rule_count_below(passing->items, passing->count, loop->range.first);
    size_t end = rule_count_below(passing->items, passing->count, last);
    end += end < passing->count && passing->items[end] == last;
    work_charge(machine->work, STEPS_PER_CACHE);
    loop->range.items = passing->items + start;
    loop->turns = end - start;
    loop->implied |= bit;
}
