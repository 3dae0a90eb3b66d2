/* Finds the placeholders of a text, and where each stands. */
#include "client/request/template.h"

#include <stdlib.h>

#include "base/quote.h"
#include "base/suggest.h"
#include "client/request/arithmetic.h"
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

struct template_parser {
    struct template *template;
    const struct record_format *format;
    const char *where; /* for messages */
    bool is_request;   /* which has no escapes, since one could end its line */
    struct span source;
    bool in_parameter;
    bool in_string;
    size_t rule_depth;
};

static void add(struct template *template, struct segment segment)
{
    template->segments = reallocate(template->segments, template->count + 1, sizeof segment);
    template->segments[template->count++] = segment;
    template->slots |= 1U << segment.slot;
    size_t needed = segment.is_named ? 1 : segment.field + 1;
    if (segment.slot == SLOT_FIELD && needed > template->field_count)
        template->field_count = needed;
}

/*
 * A name that no format has is a column's. Where arithmetic has several names, the segment's own
 * field is one of the record rather than of the head, and a list rather than a number.
 */
static bool use_name(void *context, struct span name, mpz_t value)
{
    struct segment *segment = context;
    const struct record_format *format = segment->format;
    size_t field = 0;
    mpz_set_ui(value, 0);
    if (record_format_find(format, name, &field)) {
        bool in_head = field < format->head_count;
        if (segment->slot == SLOT_TEXT || (segment->slot == SLOT_HEAD && !in_head) ||
            (format->fields[field].depth > 0 && (segment->slot == SLOT_HEAD || !in_head))) {
            segment->slot = in_head ? SLOT_HEAD : SLOT_FIELD;
            segment->field = in_head ? field : field - format->head_count;
            segment->is_named = false;
        }
        return true;
    }
    struct named_columns *columns = format->columns;
    if (!columns)
        return false;
    columns->items = reallocate(columns->items, columns->count + 1, sizeof *columns->items);
    columns->items[columns->count] = (struct named_column){.name = name};
    segment->slot = SLOT_FIELD;
    segment->field = columns->count++;
    segment->is_named = true;
    return true;
}

/* Numbers count the record's own fields. */
static bool find_field(struct segment *segment)
{
    size_t width = record_format_width(segment->format);
    if (words_to_count(segment->text, &segment->field)) {
        segment->slot = SLOT_FIELD;
        return segment->field-- > 0 && (width == 0 || segment->field < width);
    }
    struct arithmetic arithmetic = {segment->text, use_name, segment};
    for (size_t i = 0; i < segment->text.length; i++)
        segment->computes |= !is_name_byte(segment->text.start[i]) && segment->text.start[i] != ' ';
    mpz_t value;
    mpz_init(value);
    bool found = segment->computes
                     ? arithmetic_read_sum(&arithmetic, value) && arithmetic.rest.length == 0
                     : segment->text.length > 0 && use_name(segment, segment->text, value);
    mpz_clear(value);
    return found && segment->slot != SLOT_TEXT;
}

/* Takes a name, a number or one mark off the end of a rule's text. */
static struct span take_last_token(struct span *text)
{
    *text = words_trim(*text);
    const char *end = words_end(*text);
    while (text->length > 0 && is_name_byte(words_end(*text)[-1]))
        text->length--;
    text->length -= text->length > 0 && words_end(*text) == end;
    return words_between(words_end(*text), end);
}

/*
 * The rule language refuses some plain numbers as slips, and takes them in brackets: the 1 of 1^k,
 * the 3 of `k == 1 or 3` or of 3/4*n, and the ends of 3..1 or n-1..n-3. A filled number is never
 * a slip. Brackets are not simply always written, since a reply shows the rule.
 */
static size_t least_plain(struct span before, struct span after)
{
    struct span last = take_last_token(&before);
    struct span next = after = span_skip_blanks(after);
    next = arithmetic_take_name(&next);
    next.length += next.length == 0 && after.length > 0;
    bool is_operated = (last.length == 1 && is_one_of(last.start[0], "<>=+*/%^.")) ||
                       (next.length == 1 && is_one_of(next.start[0], "<>=!+-*/%^"));
    bool is_connected = words_include("and or & |", last) || words_include("and or & |", next);
    if (span_is(next, ".") || (is_connected && !is_operated))
        return SIZE_MAX;
    if (span_is(last, "^") || span_is(next, "^"))
        return 2;
    if (span_is(next, "/"))
        return 4;
    size_t lower = 0;
    struct span second = take_last_token(&before);
    struct span third = take_last_token(&before);
    if (span_is(last, ".") && words_to_count(third, &lower))
        return lower;
    bool is_offset = span_is(last, "-") || span_is(last, "+");
    return is_offset && (span_is(second, ".") || span_is(third, ".")) ? SIZE_MAX : 0;
}

/* Whether the text ends in the bracket of an index, as `h[` does and `in [` does not. */
static bool opens_index(struct span before)
{
    before.length--;
    char touching = words_end(before)[-1];
    return (is_name_byte(touching) || is_one_of(touching, "])")) &&
           !span_is(take_last_token(&before), "in");
}

static enum place find_place(const struct template_parser *parser, struct span before,
                             struct span after, bool is_starred)
{
    if (parser->in_string && is_starred)
        return PLACE_STATES;
    if (parser->in_string)
        return span_strip(&after, "\"]") ? PLACE_STRINGS : PLACE_STRING;
    if (words_end_with(words_trim(before), '[') && words_start_with(span_skip_blanks(after), ']') &&
        !(parser->rule_depth > 0 && opens_index(words_trim(before))))
        return PLACE_LIST;
    if (parser->rule_depth > 0)
        return PLACE_OPERAND;
    return parser->in_parameter ? PLACE_PARAMETER : PLACE_HEAPS;
}

static bool place_segment(const struct template_parser *parser, struct span written,
                          struct segment *segment)
{
    struct span before = words_between(parser->source.start, written.start);
    struct span after = words_between(words_end(written), words_end(parser->source));
    segment->place = find_place(parser, before, after, written.start[1] == '*');
    if (segment->place != PLACE_OPERAND)
        return true;
    segment->least_plain = least_plain(before, after);
    if (!is_name_byte(words_end(before)[-1]) &&
        !(after.length > 0 && (is_name_byte(after.start[0]) || after.start[0] == '{')))
        return true;
    return complain("%s touches a digit, a name or another placeholder, so the two would read as "
                    "one; write * between them for a product, or leave one out",
                    quote(written).string);
}

/* A field named Heap must not hide the slot {heap}. */
static bool read_placeholder(struct template_parser *parser, struct span written)
{
    const struct record_format *format = parser->format;
    struct span name = {written.start + 1, written.length - 2};
    if (parser->in_string && parser->rule_depth == 0)
        span_strip(&name, "*");
    struct segment segment = {SLOT_CASE, name, .format = format};
    struct suggestion suggestion = {.word = name};
    enum slot end = parser->is_request ? SLOT_COUNT : SLOT_END;
    for (; segment.slot < end && !span_is(name, slot_names[segment.slot]); segment.slot++)
        suggestion_consider(&suggestion, slot_names[segment.slot]);
    size_t field = 0;
    if (segment.slot == end ||
        (record_format_find(format, name, &field) && span_equals(format->fields[field].name, name)))
        segment.slot = SLOT_TEXT;
    if (segment.slot != SLOT_TEXT || find_field(&segment)) {
        bool sound = !parser->is_request || place_segment(parser, written, &segment);
        if (segment.is_named && !parser->is_request && suggestion_is_close(&suggestion))
            format->columns->items[segment.field].slot = suggestion.name;
        add(parser->template, segment);
        return sound;
    }
    if (parser->rule_depth > 0 && span_holds(name, ','))
        return complain("%s is no placeholder; a rule writes a list in square brackets",
                        quote(written).string);
    if (suggestion_is_close(&suggestion))
        return complain("no placeholder %s in %s; did you mean {%s}?", quote(written).string,
                        parser->where, suggestion.name);
    return complain("no placeholder %s in %s; write {1}, {2}, ..., or a name from the header, "
                    "--record or --head, perhaps with + - * as in {n-1}",
                    quote(written).string, parser->where);
}

static bool read_escape(struct template_parser *parser, struct span *rest)
{
    for (size_t i = 0; !parser->is_request && i < sizeof escapes / sizeof *escapes; i++)
        if (rest->length >= 2 && !memcmp(rest->start, escapes[i].written, 2)) {
            add(parser->template, (struct segment){.text = span_of(escapes[i].meaning)});
            *rest = span_skip(*rest, 2);
            return true;
        }
    return false;
}

static void read_plain(struct template_parser *parser, struct span *rest)
{
    size_t length = 0;
    do {
        char letter = rest->start[length];
        parser->rule_depth = syntax_rule_depth(*rest, length, parser->rule_depth);
        parser->in_string ^= letter == '"';
        if (parser->rule_depth == 0 && is_one_of(letter, ":= "))
            parser->in_parameter = letter != ' ';
    } while (++length < rest->length && !is_one_of(rest->start[length], "{}\\"));
    add(parser->template, (struct segment){.text = {rest->start, length}});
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

static bool read_segments(struct template_parser parser)
{
    for (struct span rest = parser.source; rest.length > 0;) {
        if (read_escape(&parser, &rest))
            continue;
        if (parser.is_request ? !starts_placeholder(rest) : rest.start[0] != '{') {
            read_plain(&parser, &rest);
            continue;
        }
        const char *close = memchr(rest.start, '}', rest.length);
        if (!close)
            return complain("the { of %s in %s is not closed", quote(rest).string, parser.where);
        struct span written = words_between(rest.start, close + 1);
        rest = span_skip(rest, written.length);
        if (!read_placeholder(&parser, written))
            return false;
    }
    return true;
}

bool template_read_request(struct template *template, struct span source,
                           const struct record_format *format)
{
    return read_segments(
        (struct template_parser){template, format, "the request", true, .source = source});
}

bool template_read_text(struct template *template, const char *source, const char *option,
                        const struct record_format *format)
{
    static const struct record_format no_fields;
    return read_segments((struct template_parser){template,
                                                  format && format->steps ? format : &no_fields,
                                                  option, .source = span_of(source)});
}

void template_free(struct template *template)
{
    free(template->segments);
    *template = (struct template){0};
}
