/* Records, and the FORMAT that lays them out. */
#include "client/request/record.h"

#include <stdlib.h>

#include "base/quote.h"
#include "client/util/console.h"
#include "client/util/words.h"

struct span record_field(struct span fields, size_t index)
{
    struct span field;
    do
        span_cut(fields, ' ', &field, &fields);
    while (index-- > 0 && (fields.length > 0 || field.length > 0));
    return field;
}

bool record_format_find(const struct record_format *format, struct span name, size_t *field)
{
    /* Letter case counts: a problem's statement may use both n and N. */
    for (*field = 0; *field < format->count; ++*field) {
        struct span known = format->fields[*field].name;
        if (known.length == name.length && !memcmp(known.start, name.start, name.length))
            return true;
    }
    return false;
}

static bool is_name(struct span name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!is_ascii_letter(name.start[i]) && !is_one_of(name.start[i], "_0123456789"))
            return false;
    return name.length > 0 && !ascii_is_digit(name.start[0]);
}

static bool read_length(struct record_format *format, struct named_field *field, struct span length)
{
    if (words_to_count(length, &field->members) && field->members > 0)
        return true;
    field->has_length = record_format_find(format, length, &field->length_field);
    if (!field->has_length || format->fields[field->length_field].has_length ||
        format->fields[field->length_field].members != 1)
        return complain("--record: the length %s of %s must be an earlier field of one number",
                        quote(length).string, quote(field->name).string);
    format->fields[field->length_field].is_length = true;
    return true;
}

static bool read_field(struct record_format *format, struct span word)
{
    struct named_field field = {.members = 1};
    struct span length;
    size_t earlier = 0;
    bool is_list = span_cut(word, '*', &field.name, &length);
    if (!is_name(field.name))
        return complain("--record: %s is not NAME or NAME*LENGTH", quote(word).string);
    if (record_format_find(format, field.name, &earlier))
        return complain("--record: two fields are named %s", quote(field.name).string);
    if (is_list && !read_length(format, &field, length))
        return false;
    format->fields = reallocate(format->fields, format->count + 1, sizeof field);
    format->fields[format->count++] = field;
    return true;
}

bool record_format_read(struct record_format *format, const char *text)
{
    struct span rest = span_of(text);
    for (struct span word; (word = span_next_word(&rest)).length > 0;)
        if (!read_field(format, word))
            return false;
    return format->count > 0 || complain("--record needs fields, as in 'n m set*m'");
}

void record_format_free(struct record_format *format)
{
    free(format->fields);
}

struct record_builder record_builder_make(const struct record_format *format)
{
    return (struct record_builder){format, .lengths = allocate(format->count + 1, sizeof(size_t))};
}

void record_builder_free(struct record_builder *builder)
{
    free(builder->lengths);
    text_free(&builder->fields);
}

static void start_field(struct record_builder *builder, size_t index)
{
    const struct named_field *field = &builder->format->fields[index];
    builder->field = index;
    builder->missing = field->has_length ? builder->lengths[field->length_field] : field->members;
}

enum built record_builder_add(struct record_builder *builder, struct span number, size_t line)
{
    if (builder->missing == 0) {
        builder->fields.length = 0;
        builder->line = line;
        start_field(builder, 0);
    }
    text_append(&builder->fields, number);
    if (builder->format->fields[builder->field].is_length &&
        !words_to_count(number, &builder->lengths[builder->field]))
        return BUILT_BAD_LENGTH;
    if (--builder->missing > 0)
        text_append_char(&builder->fields, MEMBER_JOINT);
    /* A list of no numbers is passed over. */
    while (builder->missing == 0 && builder->field + 1 < builder->format->count) {
        text_append_char(&builder->fields, ' ');
        start_field(builder, builder->field + 1);
    }
    return builder->missing > 0 ? BUILT_PART : BUILT_WHOLE;
}
