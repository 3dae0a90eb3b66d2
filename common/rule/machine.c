/* Starts a run of the machine, hands its moves to the sink, and reports its faults. */
#include "rule/program.h"

enum {
    FIRST_ITEMS = 64,
    FIRST_GATHERED = 4, /* for a sink that stops early; each later batch is twice as long */
    STEPS_PER_STATE = 20,
    STEPS_PER_BATCH = 10,
};

struct rule_machine *rule_machine_new(const struct rule_program *program,
                                      struct rule_interner interner)
{
    struct work *work = interner.work;
    const size_t variables = program->variable_count;
    struct rule_machine *machine =
        work_allocate(work, 1, sizeof *machine + variables * sizeof *machine->variables);
    *machine = (struct rule_machine){
        .work = work,
        .program = program,
        .interner = {.work = work, .table = interner.table, .sequences = interner.sequences},
        .constants = program->constants,
        .frames = work_allocate_zeroed(work, variables, sizeof *machine->frames),
        .caches = work_allocate_zeroed(work, program->cache_count, sizeof *machine->caches),
        .gathered.copies = 1,
    };
    if (variables <= RULE_MOST_TRACKED)
        machine->columns = work_allocate(work, variables, sizeof *machine->columns);
    rule_grow(machine, &machine->lists, FIRST_ITEMS);
    rule_grow(machine, &machine->pending, FIRST_ITEMS);
    return machine;
}

void rule_fail_at_state(struct rule_machine *machine, const int64_t *state, enum error_code code,
                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = work_vformat(machine->work, format, arguments);
    va_end(arguments);
    rule_fail_plainly(machine, state, machine->program->width, code, problem);
}

static bool hand_over(struct rule_machine *machine, const struct rule_batch *batch)
{
    work_charge(machine->work, STEPS_PER_BATCH);
    if (!machine->is_halted)
        machine->is_halted = !machine->sink->take(machine->sink, batch);
    return !machine->is_halted;
}

bool rule_flush(struct rule_machine *machine)
{
    struct rule_batch *batch = &machine->gathered;
    if (batch->lanes == 0 || machine->is_halted)
        return !machine->is_halted;
    struct rule_column columns[RULE_MOST_COLUMNS];
    for (size_t i = 0; i < batch->pieces * machine->program->width; i++)
        columns[i] = (struct rule_column){.items = machine->gathered_words[i]};
    batch->columns = columns;
    hand_over(machine, batch);
    batch->columns = NULL;
    batch->lanes = 0;
    machine->most_gathered = MIN(2 * machine->most_gathered, RULE_GATHERED);
    return !machine->is_halted;
}

int64_t rule_fault(struct rule_machine *machine, enum error_code code, const char *format, ...)
{
    if (machine->is_speculating || !rule_flush(machine)) {
        machine->is_halted = true;
        return 0;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *problem = work_vformat(machine->work, format, arguments);
    va_end(arguments);
    rule_fail_plainly(machine, machine->state, machine->known_fields, code, problem);
}

int64_t rule_operator_fault(struct rule_machine *machine, enum rule_op op, unsigned faults)
{
    if (faults & FAULT_ZERO_DIVISOR)
        return rule_fault(machine, ERROR_INVALID, "divides by zero");
    if (faults & FAULT_OVERFLOW) {
        machine->has_overflowed |= !machine->is_speculating && !machine->is_halted;
        machine->is_halted = true;
        return 0;
    }
    if (op == OP_ISQRT)
        return rule_fault(machine, ERROR_INVALID, "takes the root of a negative number");
    return rule_fault(machine, ERROR_INVALID, "has a negative %s",
                      op == OP_POWER ? "exponent" : "shift");
}

bool rule_add_batch(struct rule_machine *machine, const struct rule_batch *batch)
{
    return rule_flush(machine) && hand_over(machine, batch);
}

/* A move that is not gathered is a batch of one lane. */
static OUT_OF_LINE bool add_alone(struct rule_machine *machine, const int64_t *words, size_t pieces,
                                  uint64_t copies)
{
    const size_t count = pieces * machine->program->width;
    machine->result = work_grow(machine->work, machine->result, &machine->result_capacity,
                                count + 1, sizeof *machine->result);
    for (size_t i = 0; i < count; i++)
        machine->result[i] = (struct rule_column){.first = words[i]};
    return rule_add_batch(
        machine, &(struct rule_batch){
                     .columns = machine->result, .pieces = pieces, .copies = copies, .lanes = 1});
}

bool rule_add_move(struct rule_machine *machine, const int64_t *words, size_t pieces,
                   int64_t copies)
{
    struct rule_batch *batch = &machine->gathered;
    const size_t count = pieces * machine->program->width;
    if (machine->is_halted)
        return false;
    if (copies != 1 || count > RULE_MOST_COLUMNS)
        return add_alone(machine, words, copies > 0 ? pieces : 0, (uint64_t)MAX(copies, 1));
    if (pieces != batch->pieces) {
        if (!rule_flush(machine))
            return false;
        if (count > machine->gathered_capacity)
            machine->gathered_words =
                work_allocate(machine->work, count, sizeof *machine->gathered_words);
        machine->gathered_capacity = MAX(machine->gathered_capacity, count);
        batch->pieces = pieces;
    }
    int64_t signs = 0;
    for (size_t i = 0; i < count; i++)
        signs |= machine->gathered_words[i][batch->lanes] = words[i];
    batch->lanes += signs >= 0;
    return batch->lanes < machine->most_gathered || rule_flush(machine);
}

/* Sets the variables of the state's first fields. A run before may have been cut short. */
static void begin(struct rule_machine *machine, const int64_t *state, size_t fields)
{
    work_charge(machine->work, STEPS_PER_STATE);
    machine->state = state;
    machine->known_fields = fields;
    machine->is_speculating = machine->is_halted = machine->has_overflowed = false;
    machine->lists.count = machine->pending.count = machine->buffers_used = 0;
    machine->gathered.lanes = 0;
    for (size_t i = 0; i < fields; i++) {
        machine->variables[i] = state[i];
        if (machine->program->kinds[i] != FIELD_NUMBER) {
            size_t count = 0;
            const int64_t *items = rule_interned_items(&machine->interner, state[i], &count);
            machine->variables[i] = rule_list_of(machine, items, count);
        }
    }
}

void rule_run_moves(struct rule_machine *machine, const int64_t *state, struct rule_sink *sink)
{
    begin(machine, state, machine->program->width);
    machine->sink = sink;
    machine->most_gathered = sink->stops_early ? FIRST_GATHERED : RULE_GATHERED;
    const size_t items = machine->lists.count;
    const struct rule_node *move = machine->program->moves;
    for (size_t i = 0; move; i++, move = move->next) {
        if (!rule_run_clauses(machine, move->a) &&
            !(machine->has_overflowed && rule_run_exactly(machine, i)))
            return;
        machine->lists.count = items;
    }
    rule_flush(machine);
}

void rule_run_defaults(struct rule_machine *machine, int64_t *state, size_t given)
{
    const struct rule_node *node = machine->program->defaults;
    for (size_t i = machine->program->start; node; i++, node = node->next) {
        if (i < given)
            continue;
        begin(machine, state, i);
        work_charge(machine->work, node->steps);
        const int64_t number = rule_evaluate(machine, node);
        state[i] = machine->has_overflowed ? rule_default_exactly(machine) : MAX(number, 0);
    }
}
