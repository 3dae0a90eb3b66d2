/* Writes the value of a placeholder, in the form that its place needs. */
#include "client/request/template.h"

#include "client/request/arithmetic.h"
#include "number/decimal.h"

static const char *const joints[] = {
    [PLACE_HEAPS] = " ", [PLACE_PARAMETER] = ",",   [PLACE_LIST] = ",",       [PLACE_OPERAND] = ",",
    [PLACE_STRING] = "", [PLACE_STRINGS] = "\",\"", [PLACE_STATES] = "\" \"",
};

/* A placeholder in one record. */
struct filling {
    const struct record_format *format;
    const struct segment *segment;
    struct span fields;
    struct span member; /* of the segment's field: the one that is being written */
};

static struct span value_of(const struct filling *filling, const struct named_field *field)
{
    const bool in_head = field < filling->format->fields + filling->format->head_count;
    return in_head ? text_span(field->value) : words_member(filling->fields, ' ', field->place);
}

static struct span look_up_field(void *context, struct span name)
{
    const struct filling *filling = context;
    const struct named_field *field =
        record_format_find(filling->format, filling->format->count, name);
    return field == &filling->format->fields[filling->segment->field] ? filling->member
                                                                      : value_of(filling, field);
}

/* Brackets keep n%{m} in a rule from becoming n%10^9+7. */
static bool append_member(struct filling *filling, struct text *out)
{
    const struct segment *segment = filling->segment;
    const struct pool_block *mark = pool_mark();
    struct span member = filling->member;
    if (segment->computes) {
        const char *value = arithmetic_evaluate(
            &(struct arithmetic){segment->text, look_up_field, .context = filling});
        member = span_of(value ? value : "");
    }
    const bool is_bracketed =
        segment->place == PLACE_OPERAND &&
        (!words_are_digits(member) || words_count_or_max(member) < segment->least_plain);
    if (is_bracketed)
        text_format(out, "(%.*s)", SPAN(member));
    else
        text_append(out, member);
    pool_release(mark);
    return (member.length > 0 || !segment->computes) &&
           (segment->place < PLACE_STRING || !span_holds(filling->member, '"'));
}

/* The brackets of inner lists are kept only where a list is wanted. */
static bool append_members(struct filling *filling, const struct named_field *field,
                           struct span members, struct text *out)
{
    const enum place place = filling->segment->place;
    const bool is_cell = !field->value;
    /* A cell may bring brackets of its own. */
    if (is_cell && place == PLACE_LIST && words_end_with(members, ']') && span_strip(&members, "["))
        members.length--;
    bool sound = true;
    for (const char *joint = ""; members.length > 0;) {
        if (is_cell)
            syntax_cut(members, MEMBER_JOINT, &filling->member, &members);
        else
            span_cut(members, MEMBER_JOINT, &filling->member, &members);
        const bool opens = field->depth > 1 && span_is(filling->member, "[");
        const bool closes = field->depth > 1 && span_is(filling->member, "]");
        if ((opens || closes) && place != PLACE_LIST)
            continue;
        text_append_string(out, closes ? "" : joint);
        if (opens || closes)
            text_append(out, filling->member);
        else
            sound &= append_member(filling, out);
        joint = opens ? "" : joints[place];
    }
    return sound;
}

bool template_append_segment(const struct template *template, const struct segment *segment,
                             struct span fields, size_t case_number, struct text *out)
{
    struct filling filling = {template->format, segment, .fields = fields};
    char space[DECIMAL_WORD_SPACE];
    struct span value = segment->text;
    if (segment->slot == SLOT_CASE) {
        filling.member = decimal_of_word(case_number, space);
        return append_member(&filling, out);
    }
    if (segment->slot != SLOT_TEXT) {
        const struct named_field *field = &template->format->fields[segment->field];
        value = value_of(&filling, field);
        if (segment->place != PLACE_HEAPS || segment->computes || span_holds(value, MEMBER_JOINT))
            return append_members(&filling, field, value, out);
    }
    text_append(out, value);
    return true;
}
