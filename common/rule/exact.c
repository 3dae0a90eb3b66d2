/*
 * The machine's way to the plain evaluator. A rule's arithmetic is that of the integers, so a kind
 * of move that overflows on the way, as `2**k % 3` or `n > 10^30` does, is run again there. Only a
 * state that a move leaves must fit in 64 bits.
 */
#include "rule/program.h"

#include "language/evaluator.h"

struct rule_fallback {
    const struct rule_tree *tree;
    struct evaluator evaluator;
};

static void set_fields(struct rule_machine *machine, struct evaluator *evaluator,
                       const int64_t *state)
{
    for (size_t i = 0; i < evaluator->width; i++) {
        evaluator->variables[i] = value_of_word(state[i]);
        if (machine->program->kinds[i] == FIELD_NUMBER)
            continue;
        size_t count = 0;
        const int64_t *words = rule_interned_items(&machine->interner, state[i], &count);
        struct value *items = evaluator_new_items(evaluator, count);
        for (size_t j = 0; j < count; j++)
            items[j] = value_of_word(words[j]);
        evaluator->variables[i] = value_of_items(items, count);
    }
}

void rule_fail_plainly(struct rule_machine *machine, const int64_t *state, size_t width,
                       enum error_code code, const char *problem)
{
    struct field fields[RULE_MOST_WIDTH] = {0};
    for (size_t i = 0; i < width; i++)
        fields[i].kind = machine->program->kinds[i];
    struct evaluator evaluator = evaluator_new(machine->work, "the rule", fields, width, width);
    set_fields(machine, &evaluator, state);
    evaluator_fail(&evaluator, code, "%s", problem);
}

/* The evaluator, with the fields that the machine has. The rule is read when it is first needed. */
static struct evaluator *prepare(struct rule_machine *machine)
{
    struct work *work = machine->work;
    if (!machine->fallback) {
        const struct rule_tree *tree = language_read_rule(work, machine->program->text);
        machine->fallback = work_allocate(work, 1, sizeof *machine->fallback);
        *machine->fallback = (struct rule_fallback){
            tree, evaluator_new(work, "the rule", tree->fields, 0, tree->variable_count)};
    }
    struct evaluator *evaluator = &machine->fallback->evaluator;
    arena_release(&evaluator->arena, (struct arena_mark){0});
    evaluator->width = machine->known_fields;
    set_fields(machine, evaluator, machine->state);
    machine->is_halted = machine->has_overflowed = false;
    return evaluator;
}

/* A value in the machine's own form. */
static int64_t import(struct rule_machine *machine, struct value value)
{
    if (value.big)
        rule_fault(machine, ERROR_LIMIT, "overflows: the numbers of a search go up to 2^63-1");
    if (!value.items)
        return value.word;
    const size_t length = value_length(value);
    int64_t *items = arena_allocate(&machine->fallback->evaluator.arena, length, sizeof *items);
    for (size_t i = 0; i < length; i++)
        items[i] = import(machine, value.items[i]);
    return rule_list_of(machine, items, length);
}

/* A fault in the plain evaluator fails the work at once, so no move may be kept waiting. */
static bool visit(void *context, struct value result)
{
    struct rule_machine *machine = context;
    machine->lists.count = machine->frames[0].kept;
    return rule_leave(machine, import(machine, result), 1) && rule_flush(machine);
}

bool rule_run_exactly(struct rule_machine *machine, size_t move)
{
    struct evaluator *evaluator = prepare(machine);
    struct rule_tree tree = *machine->fallback->tree;
    tree.moves += move;
    tree.move_count = 1;
    rule_enter_loop(machine, 0);
    if (rule_flush(machine))
        evaluate_moves(evaluator, &tree, visit, machine);
    return !machine->is_halted;
}

int64_t rule_default_exactly(struct rule_machine *machine)
{
    struct evaluator *evaluator = prepare(machine);
    const struct value number = evaluate(evaluator, evaluator->fields[evaluator->width].fallback);
    return number.word < 0 ? 0 : import(machine, number);
}
