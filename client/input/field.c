/* One field that should be a number, as spreadsheets and data tools write it. */
#include "client/input/field.h"

#include <unistr.h>

#include "client/input/fold.h"

/* A double holds so many digits. A longer number that has been one may have lost its end. */
#define EXACT_DIGITS 15

void field_append_tidied(struct text *out, struct span field, bool decimal_comma)
{
    if (field.length > 1 && span_strip(&field, "'") && words_end_with(field, '\''))
        field.length--;
    struct span rest = field;
    const struct span whole = words_take_digits(&rest);
    const bool has_point = span_strip(&rest, ".") || (decimal_comma && span_strip(&rest, ","));
    struct span fraction = has_point ? words_take_digits(&rest) : span_of("");
    /* The exponent says how many digits of the fraction belong to the number. Zeros may follow. */
    size_t shift = rest.length == 0 && fraction.length > 0 ? 0 : SIZE_MAX;
    if (span_strip(&rest, "e+") || span_strip(&rest, "e"))
        shift = words_count_or_max(rest);
    while (fraction.length > shift && words_end_with(fraction, '0'))
        fraction.length--;
    const bool is_exact = whole.length > 0 && fraction.length == shift &&
                          whole.length + shift <= EXACT_DIGITS && !field_is_grouped(field, ".,");
    text_append(out, is_exact ? whole : field);
    if (is_exact)
        text_append(out, fraction);
}

/* A blank that may group digits has been folded to a mark of its own. */
static bool take_mark(struct span *rest, const char *marks)
{
    const bool has_mark = rest->length > 0 && is_one_of(rest->start[0], marks);
    *rest = span_skip(*rest, has_mark);
    return has_mark || span_strip(rest, FOLD_GROUP_SPACE);
}

bool field_is_grouped(struct span field, const char *marks)
{
    struct span first = words_take_digits(&field);
    if (first.length < 1 || first.length > 3 || first.start[0] == '0')
        return false;
    while (take_mark(&field, marks)) {
        size_t length = words_take_digits(&field).length;
        if (length == 3 && field.length == 0)
            return true;
        /* In India, 1,00,000. */
        if (length != 3 && !(length == 2 && span_count_digits(field) == 0 && first.length < 3 &&
                             words_start_with(field, ',')))
            return false;
    }
    return false;
}

bool field_has_padded_group(struct span line)
{
    bool may_lead = false;
    for (struct span cell; line.length > 0;) {
        syntax_cut(line, ',', &cell, &line);
        bool short_number = cell.length <= 3 && words_are_digits(cell);
        if (short_number && cell.length == 3 && cell.start[0] == '0' && may_lead)
            return true;
        may_lead = short_number && cell.start[0] != '0';
    }
    return false;
}

bool field_starts_with_failure(struct span text)
{
    size_t length = 1;
    while (length < text.length && is_one_of(text.start[length], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        length++;
    return length > 1 && length < text.length && text.start[0] == '#' &&
           is_one_of(text.start[length], "/!?");
}

bool field_is_missing(struct span field)
{
    /* Python writes None for a missing value, and grundy writes none for no heaps. */
    return span_is(field, "nan") || span_is(field, "inf") || span_is(field, "n/a") ||
           span_equals(field, span_of("NA")) || span_is(field, "null") ||
           span_equals(field, span_of("None")) || field_starts_with_failure(field);
}

static const char *find_cause(struct span field)
{
    struct span rest = field;
    const bool starts_with_digits = words_take_digits(&rest).length > 0;
    if (rest.length == 0)
        return NULL;
    if (span_strip(&rest, ".") || span_strip(&rest, ","))
        words_take_digits(&rest);
    if (starts_with_digits && span_strip(&rest, "e+") && words_are_digits(rest))
        return "may be rounded, as spreadsheets do; format the column as text, and enter every "
               "digit";
    if (field_is_grouped(field, ",.'"))
        return "may have thousands separators; write its digits alone";
    if (starts_with_digits && span_holds(field, ','))
        return "has a comma, on a line that separates its fields otherwise; remove the comma, or "
               "name the separator with --separator";
    if (field_is_missing(field) || field.start[0] == '#')
        return "stands for a missing value; fill it in";
    if (u8_check((const uint8_t *)field.start, field.length) || span_holds(field, '\0'))
        return FIELD_NOT_TEXT;
    return NULL;
}

const char *field_diagnose(struct span field)
{
    const char *cause = find_cause(field);
    return cause ? pool_format("%s %s", quote(field).string, cause) : NULL;
}
