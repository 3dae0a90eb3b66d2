/* The FORMAT of --record. */
#include "client/request/format.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/quote.h"
#include "client/util/console.h"
#include "client/util/words.h"

bool format_find(const struct format *format, struct span name, size_t *field)
{
    /* Letter case counts: a problem's statement may use both n and N. */
    for (size_t i = 0; i < format->count; i++)
        if (format->fields[i].name.length == name.length &&
            !memcmp(format->fields[i].name.start, name.start, name.length)) {
            *field = i;
            return true;
        }
    return false;
}

static bool is_name(struct span name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!isalnum((unsigned char)name.start[i]) && name.start[i] != '_')
            return false;
    return name.length > 0 && !ascii_is_digit(name.start[0]);
}

static bool read_length(struct format *format, struct format_field *field, struct span length)
{
    if (words_to_count(length, &field->members) && field->members > 0)
        return true;
    field->has_length = format_find(format, length, &field->length_field);
    if (!field->has_length || format->fields[field->length_field].has_length ||
        format->fields[field->length_field].members != 1)
        return complain("--record: the length %s of %s must be an earlier field of one number",
                        quote(length).string, quote(field->name).string);
    format->fields[field->length_field].is_length = true;
    return true;
}

static bool read_field(struct format *format, struct span word)
{
    struct format_field field = {.members = 1};
    struct span length;
    size_t earlier = 0;
    bool is_list = span_cut(word, '*', &field.name, &length);
    if (!is_name(field.name))
        return complain("--record: %s is not NAME or NAME*LENGTH", quote(word).string);
    if (format_find(format, field.name, &earlier))
        return complain("--record: two fields are named %s", quote(field.name).string);
    if (is_list && !read_length(format, &field, length))
        return false;
    format->fields = reallocate(format->fields, format->count + 1, sizeof field);
    format->fields[format->count++] = field;
    return true;
}

bool format_read(struct format *format, const char *text)
{
    struct span rest = span_of(text);
    for (struct span word; (word = span_next_word(&rest)).length > 0;)
        if (!read_field(format, word))
            return false;
    return format->count > 0 || complain("--record needs fields, as in 'n m set*m'");
}

void format_free(struct format *format)
{
    free(format->fields);
}
