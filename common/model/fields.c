/* Converts states between the solver's numbers and the language's values. */
#include "model/fields.h"

#include <inttypes.h>

enum {
    SHOWN_ITEMS = 12,
    SHOWN_LETTERS = 40,
};

size_t shape_fields(const struct shape *shape, struct field fields[RULE_MOST_WIDTH])
{
    size_t count = 0;
    for (struct span names = span_of(shape->names), name; names.length > 0; count++) {
        span_cut(names, ',', &name, &names);
        fields[count] = (struct field){.name = name, .kind = shape->kinds[count]};
    }
    return count;
}

struct value field_value(struct arena *arena, const struct rules *rules, size_t field,
                         struct number number)
{
    if (!shape_interns(rules->shape, field))
        return value_of_number(arena, number);
    size_t count = 0;
    const int64_t *words = rules->shape->items(rules, number, &count);
    struct value *items = arena_allocate(arena, count, sizeof *items);
    work_charge(arena->work, count);
    for (size_t i = 0; i < count; i++)
        items[i] = value_of_word(words[i]);
    return value_of_items(items, count);
}

struct number field_number(struct arena *arena, const struct rules *rules, size_t field,
                           struct value value)
{
    struct work *work = arena->work;
    if (!shape_interns(rules->shape, field))
        return value_number(work, value);
    const size_t count = value_length(value);
    int64_t *words = arena_allocate(arena, count, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = shape_item(work, value_number(work, value.items[i]));
    return rules->shape->intern(rules, field, words, count);
}

void fields_of_state(struct arena *arena, const struct part *state, struct value *fields)
{
    const struct shape *shape = state->rules->shape;
    const size_t count = state->count * state->width;
    struct value *values = fields;
    if (shape_heaps_are_one_list(shape)) {
        values = arena_allocate(arena, count, sizeof *values);
        fields[0] = value_of_items(values, count);
    }
    for (size_t i = 0; i < count; i++)
        values[i] = field_value(arena, state->rules, i, state->heaps[i]);
    if (shape->has_limit && state->width == 1) { /* an opening may take all but one token */
        const struct number heap = state->heaps[0];
        fields[1] =
            value_of_number(arena, number_is(heap, 0) ? heap : number_previous(arena->work, heap));
    }
}

struct part state_of_fields(struct arena *arena, const struct rules *rules,
                            const struct value *fields, size_t given)
{
    const struct shape *shape = rules->shape;
    const bool is_list = shape_heaps_are_one_list(shape);
    const struct value *values = is_list ? fields->items : fields;
    const size_t count = is_list ? value_length(*fields) : given;
    struct number *numbers = arena_allocate(arena, count + shape->width, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = field_number(arena, rules, i, values[i]);
    if (shape->width == 1 && !shape->complete)
        return (struct part){rules, numbers, count, 1};
    if (shape->complete)
        shape->complete(arena->work, rules, numbers, given);
    return (struct part){rules, numbers, 1, shape->complete ? shape->width : given};
}

static const char *sequence_brief(struct work *work, const struct rules *rules, size_t field,
                                  struct number sequence)
{
    const bool is_string = rules->shape->kinds[field] == FIELD_STRING;
    const size_t most = is_string ? SHOWN_LETTERS : SHOWN_ITEMS;
    size_t count = 0;
    const int64_t *items = rules->shape->items(rules, sequence, &count);
    const char *text = "";
    for (size_t i = 0; i < count && i < most; i++)
        text = is_string ? work_format(work, "%s%c", text, (char)items[i])
                         : work_format(work, "%s%s%" PRId64, text, i > 0 ? "," : "", items[i]);
    return is_string ? work_format(work, "\"%s\"%s", text, count > most ? "..." : "")
                     : work_format(work, "[%s%s]", text, count > most ? ",..." : "");
}

const char *heap_brief(struct work *work, const struct rules *rules, const struct number *heap,
                       size_t width)
{
    const char *text = "";
    for (size_t i = 0; i < width; i++)
        text = work_format(work, "%s%s%s", text, i > 0 ? "/" : "",
                           shape_interns(rules->shape, i) ? sequence_brief(work, rules, i, heap[i])
                                                          : number_brief(work, heap[i]));
    return text;
}
