/* Text with placeholders in braces. */
#include "client/request/template.h"

#include <stdlib.h>

#include "base/quote.h"
#include "base/suggest.h"
#include "client/util/console.h"
#include "client/util/words.h"
#include "syntax/syntax.h"

static const char *const slot_names[SLOT_END] = {
    [SLOT_CASE] = "case", [SLOT_COUNT] = "count",   [SLOT_PART] = "part",   [SLOT_HEAP] = "heap",
    [SLOT_TAKE] = "take", [SLOT_SPLIT] = "split",   [SLOT_LEAVE] = "leave", [SLOT_TO] = "to",
    [SLOT_LEFT] = "left", [SLOT_BEFORE] = "before", [SLOT_AFTER] = "after",
};

static const struct {
    const char *written;
    const char *meaning;
} escapes[] = {{"{{", "{"}, {"}}", "}"}, {"\\n", "\n"}, {"\\t", "\t"}, {"\\\\", "\\"}};

struct parser {
    struct template *template;
    const struct record_format *format;
    const char *place; /* for messages */
    bool is_request;   /* which has no escapes, since one could end its line */
    bool in_parameter;
    size_t rule_depth;
};

void template_add(struct template *template, struct segment segment)
{
    template->segments = reallocate(template->segments, template->count + 1, sizeof segment);
    template->segments[template->count++] = segment;
    template->slots |= 1U << segment.slot;
    if (segment.slot == SLOT_FIELD && segment.field >= template->field_count)
        template->field_count = segment.field + 1;
}

/* Numbers count the record's own fields. A field named Heap must not hide the slot {heap}. */
static bool find_field(const struct record_format *format, struct span name, bool is_slot,
                       struct segment *segment)
{
    size_t number = 0;
    if (record_format_find(format, name, &number) &&
        (!is_slot || record_format_spells(format, number, name))) {
        bool in_head = number < format->head_count;
        segment->slot = in_head ? SLOT_HEAD : SLOT_FIELD;
        segment->field = in_head ? number : number - format->head_count;
        segment->head = &format->head;
        return true;
    }
    size_t width = record_format_width(format);
    if (!words_to_count(name, &number) || number == 0 || (width > 0 && number > width))
        return false;
    segment->slot = SLOT_FIELD;
    segment->field = number - 1;
    return true;
}

static bool read_placeholder(struct parser *parser, struct span written, struct span rest)
{
    struct span name = {written.start + 1, written.length - 2};
    bool in_rule = parser->rule_depth > 0;
    struct segment segment = {
        .slot = SLOT_CASE,
        .in_parameter = parser->in_parameter || in_rule,
        .is_operand = in_rule && !(written.start[-1] == '[' && words_start_with(rest, ']'))};
    struct suggestion suggestion = {.word = name};
    enum slot end = parser->is_request ? SLOT_COUNT : SLOT_END;
    for (; segment.slot < end && !span_is(name, slot_names[segment.slot]); segment.slot++)
        suggestion_consider(&suggestion, slot_names[segment.slot]);
    bool is_slot = segment.slot < end;
    if (find_field(parser->format, name, is_slot, &segment) || is_slot) {
        template_add(parser->template, segment);
        return true;
    }
    if (in_rule && span_holds(name, ','))
        return complain("%s is no placeholder; a rule writes a list in square brackets",
                        quote(written).string);
    if (suggestion_is_close(&suggestion))
        return complain("no placeholder %s in %s; did you mean {%s}?", quote(written).string,
                        parser->place, suggestion.name);
    return complain(
        "no placeholder %s in %s; fields are {1}, {2}, ... or as --record and --head name them",
        quote(written).string, parser->place);
}

static bool read_escape(struct parser *parser, struct span *rest)
{
    for (size_t i = 0; !parser->is_request && i < sizeof escapes / sizeof *escapes; i++)
        if (rest->length >= 2 && !memcmp(rest->start, escapes[i].written, 2)) {
            template_add(parser->template, (struct segment){.text = span_of(escapes[i].meaning)});
            *rest = span_skip(*rest, 2);
            return true;
        }
    return false;
}

static void read_plain(struct parser *parser, struct span *rest)
{
    size_t length = 0;
    do {
        if (parser->is_request)
            parser->rule_depth = syntax_rule_depth(*rest, length, parser->rule_depth);
        if (parser->is_request && parser->rule_depth == 0 && is_one_of(rest->start[length], ":= "))
            parser->in_parameter = rest->start[length] != ' ';
    } while (++length < rest->length && !is_one_of(rest->start[length], "{}\\"));
    template_add(parser->template, (struct segment){.text = {rest->start, length}});
    *rest = span_skip(*rest, length);
}

static bool starts_placeholder(struct span text)
{
    if (!span_strip(&text, "{"))
        return false;
    size_t digits = span_count_digits(text);
    return digits == 0 || digits == text.length ||
           !is_one_of(ascii_lower(text.start[digits]), ",-^e");
}

bool template_has_placeholder(struct span request)
{
    while (request.length > 0 && !starts_placeholder(request))
        request = span_skip(request, 1);
    return request.length > 0;
}

static bool read_segments(struct parser *parser, struct span rest)
{
    while (rest.length > 0) {
        if (read_escape(parser, &rest))
            continue;
        if (parser->is_request ? !starts_placeholder(rest) : rest.start[0] != '{') {
            read_plain(parser, &rest);
            continue;
        }
        const char *close = memchr(rest.start, '}', rest.length);
        if (!close)
            return complain("the { of %s in %s is not closed", quote(rest).string, parser->place);
        struct span written = words_between(rest.start, close + 1);
        rest = span_skip(rest, written.length);
        if (!read_placeholder(parser, written, rest))
            return false;
    }
    return true;
}

bool template_read_request(struct template *template, struct span source,
                           const struct record_format *format)
{
    return read_segments(&(struct parser){template, format, "the request", .is_request = true},
                         source);
}

bool template_read_text(struct template *template, const char *source, const char *option,
                        const struct record_format *format)
{
    return read_segments(&(struct parser){template, format, option, .is_request = false},
                         span_of(source));
}

void template_free(struct template *template)
{
    free(template->segments);
}

/* In a rule, n%{m} must not become n%10^9+7. */
static void append_field(const struct segment *segment, struct span field, struct text *out)
{
    for (bool more = field.length > 0; more;) {
        struct span member;
        more = span_cut(field, MEMBER_JOINT, &member, &field);
        if (segment->is_operand && !words_are_digits(member))
            text_format(out, "(%.*s)", (int)member.length, member.start);
        else
            text_append(out, member);
        if (more)
            text_append_char(out, segment->in_parameter ? ',' : ' ');
    }
}

void template_append_segment(const struct segment *segment, struct span fields, size_t case_number,
                             struct text *out)
{
    if (segment->slot == SLOT_HEAD)
        fields = text_span(segment->head);
    if (segment->slot == SLOT_TEXT)
        text_append(out, segment->text);
    else if (segment->slot == SLOT_CASE)
        text_append_word(out, case_number);
    else
        append_field(segment, record_field(fields, segment->field), out);
}
