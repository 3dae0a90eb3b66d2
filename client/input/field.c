/* One field that should be a number, as spreadsheets and data tools write it. */
#include "client/input/field.h"

#include <unistr.h>

#include "client/input/fold.h"

/* A double holds so many digits. A longer number that has been one may have lost its end. */
#define EXACT_DIGITS 15

struct decimal {
    struct span whole;
    struct span fraction;
    struct span exponent;
    bool plus; /* the exponent has a sign */
};

static bool read_decimal(struct span field, bool decimal_comma, struct decimal *decimal)
{
    *decimal = (struct decimal){.whole = words_take_digits(&field), .fraction = span_of("")};
    if (span_strip(&field, ".") || (decimal_comma && span_strip(&field, ",")))
        decimal->fraction = words_take_digits(&field);
    if (span_strip(&field, "e")) {
        decimal->plus = span_strip(&field, "+");
        decimal->exponent = words_take_digits(&field);
        if (decimal->exponent.length == 0)
            return false;
    }
    return decimal->whole.length > 0 && field.length == 0;
}

/* Whether every digit of a whole number is written out. `shift` gets how many follow the point. */
static bool is_exact(const struct decimal *decimal, size_t *shift)
{
    *shift = 0;
    if (decimal->exponent.length > 0 ? !words_to_count(decimal->exponent, shift)
                                     : decimal->fraction.length == 0)
        return false;
    if (*shift > decimal->fraction.length || decimal->whole.length + *shift > EXACT_DIGITS)
        return false;
    for (size_t i = *shift; i < decimal->fraction.length; i++)
        if (decimal->fraction.start[i] != '0')
            return false;
    return true;
}

void field_append_tidied(struct text *out, struct span field, bool decimal_comma)
{
    if (field.length > 1 && span_strip(&field, "'") && words_end_with(field, '\''))
        field.length--;
    struct decimal decimal;
    size_t shift = 0;
    if (read_decimal(field, decimal_comma, &decimal) && is_exact(&decimal, &shift) &&
        !field_is_grouped(field, ".,")) {
        text_append(out, decimal.whole);
        text_append(out, (struct span){decimal.fraction.start, shift});
    } else {
        text_append(out, field);
    }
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
    struct decimal decimal;
    if (span_count_digits(field) == field.length)
        return NULL;
    if (read_decimal(field, true, &decimal) && decimal.plus)
        return "may be rounded, as spreadsheets do; format the column as text, and enter every "
               "digit";
    if (field_is_grouped(field, ",.'"))
        return "may have thousands separators; write its digits alone";
    if (span_holds(field, ',') && ascii_is_digit(field.start[0]))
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
