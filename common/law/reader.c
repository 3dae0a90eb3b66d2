/* Reads a state's outcome or value off a law, and shares what is derived from a rule. */
#include "law/reader.h"

#include <stdalign.h>
#include <sys/param.h>

#include "law/translate.h"

enum {
    LONG_DIGITS = 5000,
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

void *block_add(struct block *block, const void *bytes, size_t size)
{
    char *place = block->start ? block->start + block->size : NULL;
    if (place && size > 0)
        memcpy(place, bytes, size);
    block->size += roundup(size, alignof(uint64_t));
    return place;
}

struct automaton block_add_automaton(struct block *block, const struct automaton *a)
{
    struct automaton copy = *a;
    copy.next = block_add(block, a->next, (size_t)a->states * a->letters * sizeof *a->next);
    copy.outputs = block_add(block, a->outputs, a->states * sizeof *a->outputs);
    return copy;
}

struct building {
    struct span text;
    struct derivation *derivation;
    struct table *table;
};

static void fill_block(struct work *work, void *argument)
{
    const struct building *building = argument;
    struct derivation *derivation = building->derivation;
    derivation->work_out(&(struct law_reader){.work = work, .text = building->text}, derivation);
    struct block block = {0};
    derivation->store(&block, derivation);
    block = (struct block){table_reserve(work, building->table, block.size, 1), 0};
    derivation->store(&block, derivation);
    table_publish(building->table, block.size);
}

static void build_block(struct work *work, struct table *table, void *building)
{
    if (table_peek(table).length == 0)
        work_apart(work, fill_block, building);
}

const void *reader_derive(struct law_reader *reader, struct derivation *derivation, bool may_build)
{
    struct work *work = reader->work;
    struct cell_list key = {0};
    cell_list_add(work, &key, derivation->variant);
    cell_list_add_bytes(work, &key, reader->text.start, reader->text.length);
    struct table *table =
        table_open(work, derivation->kind, key.items, key.count * sizeof *key.items);
    while (may_build && table_peek(table).length == 0)
        table_build(work, table, build_block, &(struct building){reader->text, derivation, table});
    const struct table_view view = table_peek(table);
    return view.length > 0 ? view.items : NULL;
}
