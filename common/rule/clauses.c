/*
 * Runs the clauses of moves and comprehensions with the scalar evaluator. A long loop is first
 * narrowed (ranges.c), and its turns then go to the vector evaluator in blocks (blocks.c).
 */
#include "rule/program.h"

enum {
    FEWEST_LANES = 8,     /* the scalar evaluator is quicker for a shorter loop */
    FEWEST_NARROWED = 64, /* and a shorter range is sooner run than narrowed */
    FIRST_LANES = 64,     /* in a loop that may well end early; each later block is twice as long */
    STEPS_PER_LOOP = 14,
};

static bool leave_pieces(struct rule_machine *machine, const struct rule_node *node)
{
    int64_t words[RULE_MOST_COLUMNS];
    size_t count = 0;
    for (const struct rule_node *word = node->a; word; word = word->next)
        words[count++] = rule_evaluate(machine, word);
    const int64_t copies = node->b ? rule_evaluate(machine, node->b) : 1;
    return rule_add_move(machine, words, (size_t)node->number, copies);
}

bool rule_leave(struct rule_machine *machine, int64_t states, int64_t copies)
{
    const struct rule_program *program = machine->program;
    const size_t pieces = rule_list_length(states);
    int64_t *words = rule_extend(machine, &machine->lists, pieces * program->width);
    if (machine->is_halted)
        return false;
    work_charge(machine->work, 2 * pieces * program->width);
    for (size_t piece = 0; piece < pieces; piece++) {
        const int64_t *fields = rule_list_items(machine, states) + piece;
        if (program->width > 1)
            fields = rule_list_items(machine, *fields);
        for (size_t i = 0; i < program->width; i++)
            words[piece * program->width + i] = rule_word_of(machine, program->kinds[i], fields[i]);
    }
    return rule_add_move(machine, words, pieces, copies);
}

INLINE bool yield(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t item = rule_evaluate(machine, node->a);
    int64_t *place = rule_extend(machine, &machine->pending, 1);
    if (place)
        *place = item;
    rule_keep_lists(machine, (size_t)node->number, node->variable);
    return true;
}

static bool run_loop(struct rule_machine *machine, const struct rule_node *node);

INLINE bool run_clauses(struct rule_machine *machine, const struct rule_node *clause)
{
    for (;; clause = clause->next) {
        work_charge(machine->work, clause->steps);
        if (clause->kind == NODE_IF) {
            if ((rule_evaluate(machine, clause->a) == 0) != (clause->op == OP_EQUAL))
                return true;
        } else if (clause->kind == NODE_LET) {
            machine->variables[clause->variable] = rule_evaluate(machine, clause->a);
        } else {
            break;
        }
    }
    if (clause->kind == NODE_YIELD)
        return yield(machine, clause);
    if (clause->kind == NODE_PIECES)
        return leave_pieces(machine, clause);
    if (clause->kind != NODE_LEAVE)
        return clause->kind != NODE_FOUND && run_loop(machine, clause);
    const int64_t states = rule_evaluate(machine, clause->a);
    return rule_leave(machine, states, clause->b ? rule_evaluate(machine, clause->b) : 1);
}

bool rule_run_clauses(struct rule_machine *machine, const struct rule_node *clause)
{
    return run_clauses(machine, clause) && !machine->is_halted;
}

bool rule_can_unpack(struct rule_machine *machine, const struct rule_node *loop, int64_t item)
{
    return rule_list_length(item) == (size_t)loop->number ||
           rule_fault(machine, ERROR_INVALID, "gives %zu names to a list of %zu",
                      (size_t)loop->number, rule_list_length(item));
}

static enum rule_flow run_turns(struct rule_machine *machine, const struct rule_loop *loop,
                                uint64_t first, uint64_t count)
{
    const struct rule_node *node = loop->node;
    int64_t *variables = machine->variables + node->variable;
    const struct rule_frame *frame = &machine->frames[node->variable];
    for (uint64_t turn = first; turn < first + count; turn++) {
        const int64_t item = node->kind == NODE_EACH ? rule_list_items(machine, loop->list)[turn]
                                                     : rule_column_at(loop->range, turn);
        *variables = item;
        if (node->number > 1) {
            if (!rule_can_unpack(machine, node, item))
                return FLOW_STOP;
            memcpy(variables, rule_list_items(machine, item), (size_t)node->number * sizeof item);
        }
        if (loop->condition) {
            work_charge(machine->work, loop->condition->steps);
            if (!rule_evaluate(machine, loop->condition))
                return FLOW_BREAK;
        }
        if (!run_clauses(machine, node->next) || machine->is_halted)
            return FLOW_STOP;
        machine->lists.count = frame->kept;
    }
    return FLOW_ON;
}

uint64_t rule_count_turns(struct rule_machine *machine, int64_t from, int64_t to, int64_t step)
{
    if (step == 0)
        return (uint64_t)rule_fault(machine, ERROR_INVALID, "has a range with the step 0");
    if (step > 0 ? to < from : from < to)
        return 0;
    uint64_t steps = (uint64_t)to - (uint64_t)from;
    if (step != 1)
        steps = step > 0 ? steps / (uint64_t)step : -steps / -(uint64_t)step;
    if (steps == UINT64_MAX)
        return (uint64_t)rule_operator_fault(machine, OP_ADD, FAULT_OVERFLOW);
    return steps + 1;
}

static struct rule_loop open_loop(struct rule_machine *machine, const struct rule_node *node)
{
    struct rule_loop loop = {.node = node, .condition = node->d};
    if (node->kind == NODE_EACH) {
        loop.list = rule_evaluate(machine, node->a);
        loop.turns = rule_list_length(loop.list);
        return loop;
    }
    loop.range.first = rule_evaluate(machine, node->a);
    int64_t to = node->b ? rule_evaluate(machine, node->b) : 0;
    loop.range.step = rule_evaluate(machine, node->c);
    loop.is_endless = !node->b;
    if (loop.is_endless)
        to = loop.range.step > 0 ? INT64_MAX : INT64_MIN;
    loop.turns = rule_count_turns(machine, loop.range.first, to, loop.range.step);
    return loop;
}

/* Whether the vector evaluator can do at least the first thing in each turn. */
static bool suits_blocks(const struct rule_loop *loop)
{
    const struct rule_node *body = loop->node->next;
    if (loop->turns < FEWEST_LANES || (loop->condition && loop->condition->is_scalar))
        return false;
    return loop->implied % 2 ||
           (!body->is_scalar && body->kind >= NODE_IF && body->kind <= NODE_PIECES);
}

static enum rule_flow run_blocks(struct rule_machine *machine, const struct rule_loop *loop)
{
    const struct rule_node *last = loop->node->next;
    while (last->next)
        last = last->next;
    const bool may_end_early = loop->condition || last->kind == NODE_FOUND ||
                               (last->kind != NODE_YIELD && machine->sink->stops_early);
    uint64_t most = may_end_early ? FIRST_LANES : RULE_BLOCK;
    enum rule_flow flow = FLOW_ON;
    for (uint64_t done = 0; done < loop->turns && flow == FLOW_ON;) {
        const uint64_t left = loop->turns - done;
        const uint64_t lanes = left <= MIN(2 * most, RULE_BLOCK) ? left : most; /* no short tail */
        flow = rule_run_block(machine, loop, done, lanes);
        if (flow == FLOW_AGAIN)
            flow = run_turns(machine, loop, done, lanes);
        done += lanes;
        most = MIN(2 * most, RULE_BLOCK);
    }
    return flow;
}

/* The commonest comprehension: a short one with no filter, whose items are plain arithmetic. */
static bool run_map(struct rule_machine *machine, struct rule_loop loop)
{
    const struct rule_node *item = loop.node->next->a;
    const size_t variable = loop.node->variable;
    int64_t *out = rule_extend(machine, &machine->pending, loop.turns);
    work_charge(machine->work, loop.turns * (1 + item->steps));
    if (loop.node->kind == NODE_EACH)
        loop.range.items = rule_list_items(machine, loop.list);
    for (size_t turn = 0; out && turn < loop.turns; turn++) {
        machine->variables[variable] = rule_column_at(loop.range, turn);
        out[turn] = rule_evaluate(machine, item);
    }
    return !machine->is_halted;
}

static bool run_loop(struct rule_machine *machine, const struct rule_node *node)
{
    work_charge(machine->work, STEPS_PER_LOOP);
    struct rule_loop loop = open_loop(machine, node);
    if (loop.turns > RULE_BLOCK && !machine->is_speculating)
        rule_flush(machine); /* the sink may want no more */
    if (machine->is_halted)
        return false;
    rule_enter_loop(machine, node->variable);
    if (loop.turns < 2 * FEWEST_LANES && node->is_map)
        return run_map(machine, loop);
    if (loop.turns >= FEWEST_NARROWED && node->kind == NODE_RANGE && !node->is_unrolled &&
        machine->columns)
        rule_narrow(machine, &loop);
    const enum rule_flow flow = machine->columns && suits_blocks(&loop)
                                    ? run_blocks(machine, &loop)
                                    : run_turns(machine, &loop, 0, loop.turns);
    if (flow == FLOW_ON && loop.is_endless)
        rule_operator_fault(machine, OP_ADD, FAULT_OVERFLOW);
    return flow != FLOW_STOP && !machine->is_halted;
}
