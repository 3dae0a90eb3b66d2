/* Text with placeholders in braces. */
#include "client/request/pattern.h"

#include <stdlib.h>

#include "base/quote.h"
#include "base/suggest.h"
#include "client/request/record.h"
#include "client/util/console.h"
#include "client/util/words.h"

static const char *const slot_names[SLOT_END] = {
    [SLOT_CASE] = "case",     [SLOT_COUNT] = "count", [SLOT_PART] = "part", [SLOT_HEAP] = "heap",
    [SLOT_TAKE] = "take",     [SLOT_SPLIT] = "split", [SLOT_TO] = "to",     [SLOT_LEFT] = "left",
    [SLOT_BEFORE] = "before", [SLOT_AFTER] = "after",
};

static const struct {
    const char *written;
    const char *meaning;
} escapes[] = {{"{{", "{"}, {"}}", "}"}, {"\\n", "\n"}, {"\\t", "\t"}, {"\\\\", "\\"}};

struct parser {
    struct pattern *pattern;
    const struct format *format;
    const char *place; /* for messages */
    bool is_request;   /* which has no escapes, since one could end its line */
    bool in_parameter;
};

void pattern_add(struct pattern *pattern, struct piece piece)
{
    pattern->pieces = reallocate(pattern->pieces, pattern->count + 1, sizeof piece);
    pattern->pieces[pattern->count++] = piece;
    pattern->slots |= 1U << piece.slot;
    if (piece.slot == SLOT_FIELD && piece.field >= pattern->field_count)
        pattern->field_count = piece.field + 1;
}

static bool find_field(const struct format *format, struct span name, size_t *field)
{
    if (format_find(format, name, field))
        return true;
    size_t number = 0;
    if (!words_to_count(name, &number) || number == 0 || (format->count && number > format->count))
        return false;
    *field = number - 1;
    return true;
}

static bool read_placeholder(struct parser *parser, struct span written)
{
    struct span name = {written.start + 1, written.length - 2};
    struct piece piece = {.slot = SLOT_FIELD, .in_parameter = parser->in_parameter};
    if (find_field(parser->format, name, &piece.field)) {
        pattern_add(parser->pattern, piece);
        return true;
    }
    struct suggestion suggestion = {.word = name};
    enum slot end = parser->is_request ? SLOT_COUNT : SLOT_END;
    for (piece.slot = SLOT_CASE; piece.slot < end; piece.slot++) {
        if (span_is(name, slot_names[piece.slot])) {
            pattern_add(parser->pattern, piece);
            return true;
        }
        suggestion_consider(&suggestion, slot_names[piece.slot]);
    }
    if (suggestion_is_close(&suggestion))
        return complain("no placeholder %s in %s; did you mean {%s}?", quote(written).string,
                        parser->place, suggestion.name);
    return complain("no placeholder %s in %s; fields are {1}, {2}, ... or as --record names them",
                    quote(written).string, parser->place);
}

static bool read_escape(struct parser *parser, struct span *rest)
{
    for (size_t i = 0; !parser->is_request && i < sizeof escapes / sizeof *escapes; i++)
        if (rest->length >= 2 && !memcmp(rest->start, escapes[i].written, 2)) {
            pattern_add(parser->pattern, (struct piece){.text = span_of(escapes[i].meaning)});
            *rest = span_skip(*rest, 2);
            return true;
        }
    return false;
}

static void read_plain(struct parser *parser, struct span *rest)
{
    size_t length = 0;
    do {
        if (parser->is_request && is_one_of(rest->start[length], ":= "))
            parser->in_parameter = rest->start[length] != ' ';
    } while (++length < rest->length && !is_one_of(rest->start[length], "{}\\"));
    pattern_add(parser->pattern, (struct piece){.text = {rest->start, length}});
    *rest = span_skip(*rest, length);
}

static bool read_pieces(struct parser *parser, struct span rest)
{
    while (rest.length > 0) {
        if (read_escape(parser, &rest))
            continue;
        if (rest.start[0] != '{') {
            read_plain(parser, &rest);
            continue;
        }
        const char *close = memchr(rest.start, '}', rest.length);
        if (!close)
            return complain("the { of %s in %s is not closed", quote(rest).string, parser->place);
        if (!read_placeholder(parser, words_between(rest.start, close + 1)))
            return false;
        rest = words_between(close + 1, words_end(rest));
    }
    return true;
}

bool pattern_read_request(struct pattern *pattern, struct span source, const struct format *format)
{
    return read_pieces(&(struct parser){pattern, format, "the request", true, false}, source);
}

bool pattern_read_text(struct pattern *pattern, const char *source, const char *option,
                       const struct format *format)
{
    return read_pieces(&(struct parser){pattern, format, option, false, false}, span_of(source));
}

void pattern_free(struct pattern *pattern)
{
    free(pattern->pieces);
}

static void append_field(struct span field, char joint, struct text *out)
{
    struct span member;
    while (span_cut(field, MEMBER_JOINT, &member, &field)) {
        text_append(out, member);
        text_append_char(out, joint);
    }
    text_append(out, member);
}

void piece_append(const struct piece *piece, struct span fields, size_t case_number,
                  struct text *out)
{
    if (piece->slot == SLOT_TEXT)
        text_append(out, piece->text);
    else if (piece->slot == SLOT_CASE)
        text_append_word(out, case_number);
    else
        append_field(record_field(fields, piece->field), piece->in_parameter ? ',' : ' ', out);
}
