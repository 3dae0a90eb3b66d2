/* Converts states between the solver's numbers and the language's values, and writes them. */
#include "model/fields.h"

enum {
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

OUT_OF_LINE static void write_string(struct work *work, const struct rules *rules,
                                     struct number string, enum detail detail)
{
    size_t count = 0;
    const int64_t *letters = rules->shape->items(rules, string, &count);
    const size_t shown = detail == DETAIL_WHOLE ? count : word_min(count, SHOWN_LETTERS);
    reply_string(work, "\"");
    for (size_t i = 0; i < shown; i++)
        *reply_extend(work, 1) = (char)letters[i];
    reply_string(work, shown < count ? "\"..." : "\"");
}

OUT_OF_LINE static void write_list(struct work *work, const struct rules *rules, struct number list,
                                   enum detail detail)
{
    size_t count = 0;
    const int64_t *items = rules->shape->items(rules, list, &count);
    reply_string(work, "[");
    for (size_t i = 0; i < count && reply_begin_member(work, i, ",", detail); i++)
        reply_number(work, number_of((uint64_t)items[i]));
    reply_string(work, "]");
}

void field_write(struct work *work, const struct rules *rules, size_t field, struct number number,
                 enum detail detail)
{
    if (!shape_interns(rules->shape, field))
        reply_detailed(work, number, detail);
    else if (rules->shape->kinds[field] == FIELD_STRING)
        write_string(work, rules, number, detail);
    else
        write_list(work, rules, number, detail);
}

void heap_write(struct work *work, const struct rules *rules, const struct number *heap,
                size_t width, enum detail detail)
{
    for (size_t field = 0; field < width; field++) {
        if (field > 0)
            reply_string(work, "/");
        field_write(work, rules, field, heap[field], detail);
    }
}

/* The end of the reply serves as scratch space. */
const char *heap_brief(struct work *work, const struct rules *rules, const struct number *heap,
                       size_t width)
{
    struct text *reply = work->reply;
    const size_t start = reply->length;
    heap_write(work, rules, heap, width, DETAIL_ABBREVIATED);
    const int length = (int)(reply->length - start);
    reply->length = start;
    return work_format(work, "%.*s", length, reply->bytes + start);
}
