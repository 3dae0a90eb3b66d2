/*
 * Runs a block of turns of a loop with the vector evaluator, a lane for each turn.
 *
 * It speculates on the loop's filters and `let`s, and on its result, for all the lanes at once.
 * Only if none of that faults does it hand over any move. Where it meets an inner loop, or a clause
 * that makes lists, the scalar evaluator goes on from there with each lane that is left.
 */
#include "rule/program.h"

enum {
    MOST_CACHED_TURNS = 1 << 22,
    STEPS_PER_BLOCK = 15,
    STEPS_PER_CACHE = 50,
};

/* What a block has computed, and has yet to act on. */
struct speculation {
    struct rule_block block;
    const struct rule_node *clause; /* the first that it has not run */
    bool is_evaluated;              /* that is the last clause, and `columns` are its operands */
    struct rule_column columns[RULE_MOST_COLUMNS];
};

void rule_unpack_items(struct rule_machine *machine, const struct rule_block *block,
                       const struct rule_node *loop)
{
    const struct rule_column items = machine->columns[loop->variable];
    if (rule_column_is_uniform(items)) {
        for (size_t field = 0;
             field < (size_t)loop->number && rule_can_unpack(machine, loop, items.first); field++)
            machine->columns[loop->variable + field] =
                (struct rule_column){.first = rule_list_items(machine, items.first)[field]};
        return;
    }
    for (struct rule_cursor at = rule_live(&block->mask); rule_advance(&at);)
        rule_can_unpack(machine, loop, rule_column_at(items, at.lane));
    for (size_t field = 0; field < (size_t)loop->number && !machine->is_halted; field++) {
        int64_t *out = rule_buffer(machine);
        work_charge(machine->work, 2 * block->mask.live);
        for (struct rule_cursor at = rule_live(&block->mask); rule_advance(&at);)
            out[at.lane] = rule_list_items(machine, rule_column_at(items, at.lane))[field];
        machine->columns[loop->variable + field] = (struct rule_column){.items = out};
    }
}

void rule_apply_clause(struct rule_machine *machine, struct rule_block *block,
                       const struct rule_node *clause)
{
    const struct rule_node *test = clause->a;
    if (clause->kind == NODE_IF && test->kind == NODE_EXISTS && !test->is_scalar &&
        !rule_is_invariant(test, block->first)) {
        rule_select_in_lockstep(machine, block, test, clause->op == OP_EQUAL);
        return;
    }
    const size_t base = machine->buffers_used;
    struct rule_column column;
    rule_evaluate_column(machine, block, test, &column);
    if (clause->kind == NODE_LET) {
        machine->columns[block->end++] = column;
        return;
    }
    rule_select(machine, block, &column, clause->op == OP_EQUAL);
    machine->buffers_used = base;
}

/* Sets the loop's variables, and cuts the block short where its `while` fails. */
static void begin_block(struct rule_machine *machine, const struct rule_loop *loop, uint64_t first,
                        struct rule_block *block)
{
    const size_t lanes = block->mask.lanes;
    struct rule_column *items = &machine->columns[loop->node->variable];
    if (loop->node->kind == NODE_RANGE)
        *items = rule_column_from(loop->range, first);
    else if (loop->list & RULE_CONSTANT_LIST)
        items->items = rule_list_items(machine, loop->list) + first;
    else
        items->items = memcpy(rule_buffer(machine), rule_list_items(machine, loop->list) + first,
                              lanes * sizeof *items->items); /* a copy, since the list may move */
    rule_assign_items(machine, block, loop->node);
    if (!loop->condition)
        return;
    struct rule_column test;
    rule_evaluate_column(machine, block, loop->condition, &test);
    rule_select(machine, block, &test, true);
    struct rule_cursor failure = rule_live(&block->mask);
    rule_mask_fill(&block->mask, rule_advance(&failure) ? failure.lane : lanes);
}

static void speculate(struct rule_machine *machine, const struct rule_loop *loop,
                      struct speculation *found)
{
    struct rule_block *block = &found->block;
    const struct rule_node *clause = loop->node->next;
    for (uint64_t implied = loop->implied;
         (clause->kind == NODE_IF || clause->kind == NODE_LET) &&
         (implied % 2 || !clause->is_scalar) && block->mask.live > 0;
         implied /= 2, clause = clause->next)
        if (implied % 2 == 0)
            rule_apply_clause(machine, block, clause);
    found->clause = clause;
    found->is_evaluated = (clause->kind == NODE_PIECES || clause->kind == NODE_YIELD) &&
                          !clause->b && !clause->is_scalar && block->mask.live > 0;
    struct rule_column *column = found->columns;
    for (const struct rule_node *word = clause->a; found->is_evaluated && word; word = word->next)
        rule_evaluate_column(machine, block, word, column++);
}

/* Pushes a column's live lanes on a stack, and says whether there was room. */
static bool push_live(struct rule_machine *machine, struct rule_numbers *stack,
                      const struct rule_mask *mask, struct rule_column column)
{
    work_charge(machine->work, mask->live); /* first, since the stack may outlast a failure */
    int64_t *out = rule_extend(machine, stack, mask->live);
    for (struct rule_cursor at = rule_live(mask); out && rule_advance(&at);)
        *out++ = rule_column_at(column, at.lane);
    return out;
}

/* Returns false as rule_run_clauses() does. */
static bool act(struct rule_machine *machine, const struct speculation *found)
{
    const struct rule_block *block = &found->block;
    const struct rule_node *clause = found->clause;
    if (found->is_evaluated && clause->kind == NODE_PIECES) {
        const struct rule_batch batch = rule_batch_of(block, clause, found->columns);
        return rule_add_batch(machine, &batch);
    }
    if (found->is_evaluated) {
        rule_keep_lists(machine, (size_t)clause->number, clause->variable);
        return push_live(machine, &machine->pending, &block->mask, found->columns[0]);
    }
    for (struct rule_cursor at = rule_live(&block->mask); rule_advance(&at);) {
        rule_load_lane(machine, block, at.lane);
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
    struct speculation found;
    found.block.first = loop->node->variable;
    rule_mask_fill(&found.block.mask, lanes);
    work_charge(machine->work, STEPS_PER_BLOCK);
    machine->is_speculating = true;
    begin_block(machine, loop, first, &found.block);
    speculate(machine, loop, &found);
    machine->is_speculating = was_speculating;
    enum rule_flow flow = found.block.mask.lanes < lanes ? FLOW_BREAK : FLOW_ON;
    if (machine->is_halted) {
        /* Only the outermost speculation is run again, or nested ones would take ever longer. */
        flow = was_speculating ? FLOW_STOP : FLOW_AGAIN;
        machine->is_halted = was_speculating;
    } else if (!act(machine, &found)) {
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
    if (!cache->passing.items)
        rule_grow(machine, &cache->passing, 1);
    while (cache->tested < turns && !machine->is_halted) {
        const struct rule_column numbers = rule_column_from(range, cache->tested);
        struct rule_block block = {.first = loop->variable};
        rule_mask_fill(&block.mask, MIN(turns - cache->tested, RULE_BLOCK));
        machine->columns[loop->variable] = numbers;
        rule_assign_items(machine, &block, loop);
        rule_apply_clause(machine, &block, filter);
        machine->lists.count = machine->frames[loop->variable].kept;
        if (!machine->is_halted && push_live(machine, &cache->passing, &block.mask, numbers))
            cache->tested += block.mask.lanes;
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
    loop->range.items = end - start < loop->turns ? passing->items + start : NULL;
    loop->turns = end - start;
    loop->implied |= bit;
}
