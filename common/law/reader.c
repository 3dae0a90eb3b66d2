/* Reads a state's outcome or value off a law, and shares what is derived from a rule. */
#include "law/reader.h"

#include <sys/param.h>

#include "law/translate.h"

enum {
    LONG_DIGITS = 5000,
    STEPS_PER_SEARCH_STEP = 60, /* so that the default search= lasts a few seconds */
};

struct written_number {
    struct number number;
    struct numeration numeration;
    struct digits digits;
};

const struct rule_tree *reader_tree(struct law_reader *reader)
{
    if (!reader->tree)
        reader->tree = language_read_rule(reader->work, reader->text);
    return reader->tree;
}

struct path_finder *reader_finder(struct law_reader *reader)
{
    if (!reader->finder)
        reader->finder = path_finder_new(reader->work);
    return reader->finder;
}

struct automata *reader_automata(struct law_reader *reader, const struct law *law,
                                 const struct linear_context *context)
{
    if (law)
        return automata_new(reader->work, law->numeration);
    if (context->refusal)
        work_fail(reader->work, ERROR_UNSUPPORTED, "%s", context->refusal);
    struct automata *automata = automata_new(
        reader->work, context->base == LINEAR_ZECKENDORF ? NUMERATION_ZECKENDORF
                                                         : NUMERATION_BASE(MAX(context->base, 2)));
    if (context->hazard && !automaton_is_empty(translate_guard(automata, context->hazard)))
        work_fail(reader->work, ERROR_UNSUPPORTED, "it may fail at some state");
    return automata;
}

static void write_field(struct law_reader *reader, size_t field, struct numeration numeration,
                        struct number n, struct digits *digits)
{
    struct work *work = reader->work;
    if (number_is_word(n) || number_digits_at_least(n) < LONG_DIGITS) {
        digits_write(work, numeration, n, digits);
        return;
    }
    if (!reader->written)
        reader->written = work_allocate_zeroed(work, RULE_MOST_WIDTH, sizeof *reader->written);
    struct written_number *written = &reader->written[field];
    if (!numeration_equals(written->numeration, numeration) ||
        !number_equal(work, written->number, n)) {
        written->number = number_of(0);
        digits_write(work, numeration, n, &written->digits);
        number_pin(n);
        *written = (struct written_number){n, numeration, written->digits};
    }
    digits_clear(work, digits, written->digits.length);
    memcpy(digits->at, written->digits.at, digits->length);
}

void reader_write_heap(struct law_reader *reader, struct numeration numeration,
                       const struct number *heap, size_t width, struct digits *digits)
{
    for (size_t i = 0; i < width; i++)
        write_field(reader, i, numeration, heap[i], &digits[i]);
}

void reader_give_value(struct law_reader *reader, const struct law *law, struct number value,
                       size_t variable, struct digits *digits, struct equation *equation)
{
    equation->outputs = UINT64_MAX;
    if (law->kind == LAW_OUTCOMES) {
        equation->outputs = OUTPUT_P | OUTPUT_UNKNOWN;
    } else if (law->kind == LAW_SMALL_VALUES) {
        equation->outputs = value.word < 64 ? UINT64_C(1) << value.word : 0;
    } else if (law->kind == LAW_VALUE_TRACK) {
        digits_write(reader->work, law->numeration, value, digits);
        equation_give(equation, variable, digits);
    } else if (value.word > 2 * (equation_length(equation) + equation->automaton->states)) {
        equation->outputs = 0; /* a weight is not that much longer than its state */
    } else {
        digits_clear(reader->work, digits, value.word + 1);
        digits->at[value.word] = 1;
        equation_give(equation, variable, digits);
    }
}

void reader_count_work(struct law_reader *reader, uint64_t since)
{
    const uint64_t steps = work_steps(reader->work) - since;
    search_budget_record(reader->work, 1 + steps / STEPS_PER_SEARCH_STEP);
}

static struct equation equation_of(struct law_reader *reader, const struct law *law,
                                   const struct number *heap)
{
    struct equation equation = {&law->automaton, law->numeration, UINT64_MAX, {0}};
    reader_write_heap(reader, law->numeration, heap, law->width, reader->fields);
    for (size_t i = 0; i < law->width; i++)
        equation_give(&equation, i, &reader->fields[i]);
    return equation;
}

bool law_loses(struct law_reader *reader, const struct law *law, const struct number *heap)
{
    struct equation equation = equation_of(reader, law, heap);
    reader_give_value(reader, law, number_of(0), law->width, &reader->value, &equation);
    return (equation_output(reader->work, &equation) & equation.outputs) != 0;
}

struct number law_value(struct law_reader *reader, const struct law *law, const struct number *heap)
{
    const struct equation equation = equation_of(reader, law, heap);
    if (law->kind == LAW_SMALL_VALUES)
        return number_of((uint64_t)__builtin_ctzll(equation_output(reader->work, &equation)));
    const bool has_value UNUSED =
        equation_least(reader_finder(reader), &equation, law->width, NULL, false, &reader->value);
    assert(has_value);
    return law->kind == LAW_WEIGHT_TRACK
               ? number_of(reader->value.length - 1)
               : digits_read(reader->work, law->numeration, &reader->value);
}

struct deriving {
    struct derivation derivation;
    struct span text;
    struct table *table; /* its state points to the result, once its length is 1 */
};

static void run_derivation(struct work *work, void *argument)
{
    const struct deriving *task = argument;
    struct law_reader reader = {.work = work, .text = task->text};
    const void **result = table_state(task->table);
    *result = task->derivation.derive(&reader, task->table, task->derivation.argument);
    table_publish(task->table, 1);
}

static void build(struct work *work, struct table *table, void *task)
{
    if (table_peek(table).length == 0)
        work_apart(work, run_derivation, task);
}

const void *reader_derive(struct law_reader *reader, struct derivation derivation)
{
    static const struct table_kind kind = {.state_size = sizeof(void *)};
    struct work *work = reader->work;
    struct cell_list key = {0};
    cell_list_add(work, &key, derivation.name);
    cell_list_add_bytes(work, &key, reader->text.start, reader->text.length);
    struct table *table = table_open(work, &kind, key.items, key.count * sizeof *key.items);
    while (derivation.derive && table_peek(table).length == 0)
        table_build(work, table, build, &(struct deriving){derivation, reader->text, table});
    return table_peek(table).length > 0 ? *(const void **)table_state(table) : NULL;
}
