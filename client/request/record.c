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

bool record_format_spells(const struct record_format *format, size_t field, struct span name)
{
    struct span known = format->fields[field].name;
    return known.length == name.length && !memcmp(known.start, name.start, name.length);
}

bool record_format_find(const struct record_format *format, struct span name, size_t *field)
{
    bool found = false;
    for (size_t i = 0; i < format->count; i++)
        if (span_matches(format->fields[i].name, name) &&
            (!found || record_format_spells(format, i, name))) {
            *field = i;
            found = true;
        }
    return found;
}

static bool is_name(struct span name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!is_ascii_letter(name.start[i]) && !is_one_of(name.start[i], "_0123456789"))
            return false;
    return name.length > 0 && !ascii_is_digit(name.start[0]);
}

/* The NAME of (NAME-K) or (NAME+K). Any other length is given back whole. */
static struct span take_offset(struct span length, int64_t *offset)
{
    struct span inside = length;
    if (!span_strip(&inside, "(") || !words_end_with(inside, ')'))
        return length;
    inside.length--;
    struct span name;
    struct span digits;
    size_t number = 0;
    bool less = span_cut(inside, '-', &name, &digits);
    if (!(less || span_cut(inside, '+', &name, &digits)) || !words_to_count(digits, &number))
        return length;
    *offset = less ? -(int64_t)number : (int64_t)number;
    return name;
}

static bool read_factor(struct record_format *format, struct named_field *field, struct span length,
                        const char *option)
{
    size_t number = 0;
    if (words_to_count(length, &number) && number > 0)
        return !__builtin_mul_overflow(field->members, number, &field->members) ||
               complain("%s: %s is too long", option, quote(field->name).string);
    struct length_factor factor = {0};
    if (!record_format_find(format, take_offset(length, &factor.offset), &factor.field) ||
        named_field_is_list(&format->fields[factor.field]))
        return complain("%s: the length %s of %s must be an earlier field of one number, written "
                        "as in a*n, a*(n-1) or a*(n+1)",
                        option, quote(length).string, quote(field->name).string);
    if (field->factor_count == MOST_FACTORS)
        return complain("%s: %s has more than %d lengths", option, quote(field->name).string,
                        MOST_FACTORS);
    field->factors[field->factor_count++] = factor;
    format->fields[factor.field].is_length = true;
    return true;
}

static bool read_field(struct record_format *format, struct span word, const char *option)
{
    struct named_field field = {.members = 1};
    struct span rest;
    size_t earlier = 0;
    bool has_factor = span_cut(word, '*', &field.name, &rest);
    if (!is_name(field.name))
        return complain("%s: %s is not NAME or NAME*LENGTH", option, quote(word).string);
    if (record_format_find(format, field.name, &earlier) &&
        record_format_spells(format, earlier, field.name))
        return complain("%s: two fields are named %s", option, quote(field.name).string);
    for (struct span length; has_factor;) {
        has_factor = span_cut(rest, '*', &length, &rest);
        if (!read_factor(format, &field, length, option))
            return false;
    }
    format->fields = reallocate(format->fields, format->count + 1, sizeof field);
    format->fields[format->count++] = field;
    return true;
}

static bool read_fields(struct record_format *format, const char *text, const char *option)
{
    size_t known = format->count;
    struct span rest = span_of(text);
    for (struct span word; (word = span_next_word(&rest)).length > 0;)
        if (!read_field(format, word, option))
            return false;
    return format->count > known || complain("%s needs fields, as in 'n m set*m'", option);
}

bool record_format_read(struct record_format *format, const char *head, const char *record)
{
    *format = (struct record_format){0};
    if (head && !read_fields(format, head, "--head"))
        return false;
    format->head_count = format->count;
    return !record || read_fields(format, record, "--record");
}

void record_format_free(struct record_format *format)
{
    free(format->fields);
    text_free(&format->head);
}

struct record_builder record_builder_make(const struct record_format *format)
{
    return (struct record_builder){format, .lengths = allocate(format->count + 1, sizeof(size_t)),
                                   .in_head = format->head_count > 0};
}

void record_builder_free(struct record_builder *builder)
{
    free(builder->lengths);
    text_free(&builder->fields);
}

/* SIZE_MAX if a factor is below 0, or the product overflows. */
static size_t length_of(const struct record_builder *builder, const struct named_field *field)
{
    size_t length = field->members;
    for (size_t i = 0; i < field->factor_count; i++) {
        const struct length_factor *factor = &field->factors[i];
        int64_t value = (int64_t)builder->lengths[factor->field] + factor->offset;
        if (value < 0)
            return SIZE_MAX;
        if (__builtin_mul_overflow(length, value, &length))
            length = SIZE_MAX;
    }
    return length;
}

/* Moves on to the first field that takes a number. Each that is passed ends in a space. */
static void start_field(struct record_builder *builder, size_t index)
{
    const struct record_format *format = builder->format;
    size_t end = builder->in_head ? format->head_count : format->count;
    for (builder->field = index; builder->field < end; builder->field++) {
        builder->missing = length_of(builder, &format->fields[builder->field]);
        if (builder->missing > 0)
            return;
        text_append_char(&builder->fields, ' ');
    }
}

enum built record_builder_add(struct record_builder *builder, struct span number, size_t line)
{
    if (builder->missing == 0) {
        builder->fields.length = 0;
        builder->line = line;
        start_field(builder, builder->in_head ? 0 : builder->format->head_count);
        if (builder->missing == 0)
            return BUILT_NOTHING;
        if (builder->missing == SIZE_MAX)
            return BUILT_BAD_LIST;
    }
    text_append(&builder->fields, number);
    if (builder->format->fields[builder->field].is_length &&
        !words_to_count(number, &builder->lengths[builder->field]))
        return BUILT_BAD_LENGTH;
    text_append_char(&builder->fields, --builder->missing > 0 ? MEMBER_JOINT : ' ');
    if (builder->missing == 0)
        start_field(builder, builder->field + 1);
    if (builder->missing > 0)
        return builder->missing == SIZE_MAX ? BUILT_BAD_LIST : BUILT_PART;
    builder->fields.length--;
    enum built built = builder->in_head ? BUILT_HEAD : BUILT_WHOLE;
    builder->in_head = false;
    return built;
}
