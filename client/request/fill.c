/* Writes the value of a placeholder, in the form that its place needs. */
#include "client/request/arithmetic.h"
#include "client/request/template.h"
#include "client/util/words.h"
#include "syntax/words.h"

static const char *const joints[] = {
    [PLACE_HEAPS] = " ", [PLACE_PARAMETER] = ",",   [PLACE_LIST] = ",",       [PLACE_OPERAND] = ",",
    [PLACE_STRING] = "", [PLACE_STRINGS] = "\",\"", [PLACE_STATES] = "\" \"",
};

/* One member of a placeholder's field, in one record. */
struct filling {
    const struct segment *segment;
    struct span fields;
    struct span member;
};

size_t template_field_of(const struct segment *segment)
{
    return segment->is_named ? segment->format->columns->items[segment->field].place
                             : segment->field;
}

/* The format's own field for the segment, or NULL if that is a cell of a row. */
static const struct named_field *named_field_of(const struct segment *segment)
{
    const struct record_format *format = segment->format;
    size_t field = segment->field + (segment->slot == SLOT_HEAD ? 0 : format->head_count);
    return field < format->count ? &format->fields[field] : NULL;
}

static bool look_up_field(void *context, struct span name, mpz_t value)
{
    const struct filling *filling = context;
    const struct record_format *format = filling->segment->format;
    size_t field = 0;
    if (!record_format_find(format, name, &field)) {
        while (format->columns->items[field].name.start != name.start)
            field++;
        if (field == filling->segment->field && filling->segment->is_named)
            return arithmetic_read_integer(filling->member, value);
        field = format->head_count + format->columns->items[field].place;
    } else if (&format->fields[field] == named_field_of(filling->segment)) {
        return arithmetic_read_integer(filling->member, value);
    }
    return arithmetic_read_integer(field < format->head_count
                                       ? text_span(&format->fields[field].value)
                                       : record_field(filling->fields, field - format->head_count),
                                   value);
}

static bool compute(struct filling *filling, struct text *result)
{
    mpz_t value;
    mpz_init(value);
    bool sound = arithmetic_read_sum(
        &(struct arithmetic){filling->segment->text, look_up_field, filling}, value);
    text_force_room(result, mpz_sizeinbase(value, 10) + 2);
    filling->member = span_of(mpz_get_str(result->bytes, 10, value));
    mpz_clear(value);
    return sound;
}

/* In a rule, n%{m} must not become n%10^9+7. */
static bool append_member(struct filling filling, struct text *out)
{
    const struct segment *segment = filling.segment;
    struct text result = {0};
    bool sound = !segment->computes || compute(&filling, &result);
    struct span member = filling.member;
    size_t number = SIZE_MAX - 1;
    if (segment->place == PLACE_OPERAND)
        words_to_count(member, &number);
    if (segment->place == PLACE_OPERAND &&
        (!words_are_digits(member) || number < segment->least_plain))
        text_format(out, "(%.*s)", SPAN(member));
    else
        text_append(out, member);
    if (segment->computes)
        text_free(&result);
    return sound && (segment->place < PLACE_STRING || !span_holds(filling.member, '"'));
}

/* The brackets of inner lists are kept only where a list is wanted. */
static bool append_field(const struct segment *segment, struct span field, struct span fields,
                         struct text *out)
{
    const struct named_field *named = named_field_of(segment);
    bool is_cell = !named;
    bool is_nested = named && named->depth > 1;
    bool sound = true;
    const char *joint = "";
    for (struct span member; field.length > 0;) {
        (is_cell ? syntax_cut : span_cut)(field, MEMBER_JOINT, &member, &field);
        bool opens = is_nested && span_is(member, "[");
        bool closes = is_nested && span_is(member, "]");
        if ((opens || closes) && segment->place != PLACE_LIST)
            continue;
        text_append_string(out, closes ? "" : joint);
        if (opens || closes)
            text_append(out, member);
        else
            sound &= append_member((struct filling){segment, fields, member}, out);
        joint = opens ? "" : joints[segment->place];
    }
    return sound;
}

bool template_append_segment(const struct segment *segment, struct span fields, size_t case_number,
                             struct text *out)
{
    if (segment->slot == SLOT_TEXT) {
        text_append(out, segment->text);
        return true;
    }
    if (segment->slot == SLOT_CASE) {
        if (case_number < segment->least_plain)
            text_format(out, "(%zu)", case_number);
        else
            text_append_word(out, case_number);
        return true;
    }
    const struct named_field *named = named_field_of(segment);
    struct span field = segment->slot == SLOT_HEAD
                            ? text_span(&named->value)
                            : record_field(fields, template_field_of(segment));
    if (segment->place == PLACE_HEAPS && !segment->computes && !span_holds(field, MEMBER_JOINT)) {
        text_append(out, field);
        return true;
    }
    /* A cell may bring brackets of its own. */
    if (!named && segment->place == PLACE_LIST && words_end_with(field, ']') &&
        span_strip(&field, "["))
        field.length--;
    return append_field(segment, field, fields, out);
}

bool template_suits(const struct template *template, struct span fields)
{
    bool sound = true;
    for (size_t i = 0; i < template->count; i++)
        if (template->segments[i].computes) {
            struct text value = {0};
            sound &= template_append_segment(&template->segments[i], fields, 0, &value);
            text_free(&value);
        }
    return sound;
}
