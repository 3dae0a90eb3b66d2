/* What may stand above the data. */
#include "client/input/header.h"

#include <ctype.h>

#include "client/input/field.h"
#include "client/util/words.h"
#include "games/registry.h"

static bool is_value(struct span field)
{
    return words_look_numeric(field) || field_is_missing(field);
}

/* O and l may be typed for 0 and 1: `l0` is a number gone wrong, and so is the start of `O 3`. */
static bool starts_with_typo(struct span fields)
{
    struct span first = span_next_word(&fields);
    bool has_digit = false;
    for (size_t i = 0; i < first.length; i++) {
        if (!is_one_of(first.start[i], "0123456789OolI"))
            return false;
        has_digit |= ascii_is_digit(first.start[i]);
    }
    return has_digit || words_are_digits(span_next_word(&fields));
}

static bool uses_a_value(const struct row *row, const struct layout *layout)
{
    struct span rest = row->fields;
    for (size_t index = 0; index < row->count; index++) {
        struct span field;
        span_cut(rest, ' ', &field, &rest);
        if (layout->used & field_bit(index) && is_value(field))
            return true;
    }
    return false;
}

bool header_is(const struct row *row, const struct layout *layout)
{
    struct span rest = row->fields;
    struct span first = span_next_word(&rest);
    if (is_value(first) || starts_with_typo(row->fields))
        return false;
    if (layout->has_game)
        return !game_find(first) && !uses_a_value(row, layout);
    /* Unless the first field is a heap, it may be the label of a row that has all that is picked.
     */
    return layout->numbers & field_bit(0) || row->count < layout->least ||
           !uses_a_value(row, layout);
}

char header_read_separator(struct span name)
{
    if (span_is(name, "tab") || span_is(name, "\\t"))
        return '\t';
    if (span_is(name, "space"))
        return ' ';
    if (name.length != 1 || is_one_of(name.start[0], "\"#"))
        return '\0';
    return (char)(ispunct((unsigned char)name.start[0]) || is_blank(name.start[0]) ? name.start[0]
                                                                                   : '\0');
}
