/* Finds the placeholders of a text, and where each stands. */
#include "client/request/template.h"

#include "base/suggest.h"
#include "client/request/arithmetic.h"

static const char *const slot_names[SLOT_END] = {
    [SLOT_CASE] = "case", [SLOT_COUNT] = "count",   [SLOT_PART] = "part",   [SLOT_HEAP] = "heap",
    [SLOT_TAKE] = "take", [SLOT_SPLIT] = "split",   [SLOT_LEAVE] = "leave", [SLOT_TO] = "to",
    [SLOT_LEFT] = "left", [SLOT_BEFORE] = "before", [SLOT_AFTER] = "after",
};

/* Each as it is written, and then what it means. */
static const char *const escapes[][2] = {
    {"{{", "{"}, {"}}", "}"}, {"\\n", "\n"}, {"\\t", "\t"}, {"\\\\", "\\"}};

struct template_parser {
    struct template *template;
    struct span source;
    const char *option; /* NULL for a request, which has no escapes, since one could end its line */
    const char *where;  /* for messages */
    bool in_parameter;
    bool in_string;
    size_t rule_depth;
    struct segment segment; /* the placeholder in hand */
};

static void add(struct template *template, struct segment segment)
{
    template->segments = pool_grow(template->segments, template->count, sizeof segment);
    template->segments[template->count++] = segment;
    template->slots |= 1U << segment.slot;
    template->has_strings |= segment.place >= PLACE_STRING;
}

/* Arithmetic is done for each member of one field: a list if it has one, and else the record's. */
static void use_field(struct template_parser *parser, struct named_field *field)
{
    const struct record_format *format = parser->template->format;
    struct segment *segment = &parser->segment;
    const size_t index = (size_t)(field - format->fields);
    const enum slot slot = index < format->head_count ? SLOT_HEAD : SLOT_FIELD;
    if (segment->slot == SLOT_TEXT || field->depth > 0 ||
        (slot == SLOT_FIELD && format->fields[segment->field].depth == 0)) {
        segment->slot = slot;
        segment->field = index;
    }
    parser->template->slots |= 1U << slot;
    field->is_used |= !parser->option;
    field->is_heap |= !parser->option && segment->place == PLACE_HEAPS;
}

/* A name that no format has is a column's. This gives a value, as arithmetic needs, or none. */
static struct span use_name(void *context, struct span name)
{
    struct template_parser *parser = context;
    struct record_format *format = parser->template->format;
    struct named_field *field = record_format_find(format, format->count, name);
    if (!field && format->has_rows && name.length > 0)
        field = record_format_add(format, (struct named_field){.name = name});
    if (field)
        use_field(parser, field);
    return span_of(field ? "0" : "");
}

/* Finds the fields of the placeholder in hand. A number counts those of the record. */
static bool find_fields(struct template_parser *parser)
{
    struct record_format *format = parser->template->format;
    struct segment *segment = &parser->segment;
    size_t number = 0;
    if (words_to_count(segment->text, &number)) {
        if (number > 0 && format->width == 0)
            use_field(parser, record_format_add(
                                  format, (struct named_field){span_of(""), .place = number - 1}));
        else if (number > 0 && number <= format->width)
            use_field(parser, &format->fields[format->head_count + number - 1]);
        return segment->slot != SLOT_TEXT;
    }
    for (size_t i = 0; i < segment->text.length; i++)
        segment->computes |= !is_name_byte(segment->text.start[i]) && segment->text.start[i] != ' ';
    if (!segment->computes)
        return use_name(parser, segment->text).length > 0;
    struct arithmetic sum = {segment->text, use_name, .context = parser};
    return arithmetic_evaluate(&sum) && sum.rest.length == 0 && segment->slot != SLOT_TEXT;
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
    next = words_take_name(&next);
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

/* Finds where the placeholder in hand stands. Returns false if it touches its neighbour. */
static bool place_segment(struct template_parser *parser, struct span written)
{
    struct span before = words_between(parser->source.start, written.start);
    struct span after = words_between(words_end(written), words_end(parser->source));
    parser->segment.place = find_place(parser, before, after, written.start[1] == '*');
    if (parser->segment.place != PLACE_OPERAND)
        return true;
    parser->segment.least_plain = least_plain(before, after);
    return !is_name_byte(words_end(before)[-1]) &&
           !(after.length > 0 && (is_name_byte(after.start[0]) || after.start[0] == '{'));
}

static bool read_placeholder(struct template_parser *parser, struct span written)
{
    const struct record_format *format = parser->template->format;
    struct span name = {written.start + 1, written.length - 2};
    if (parser->in_string && parser->rule_depth == 0)
        span_strip(&name, "*");
    struct suggestion suggestion = {.word = name};
    const enum slot end = parser->option ? SLOT_END : SLOT_COUNT;
    enum slot slot = SLOT_CASE;
    for (; slot < end && !span_is(name, slot_names[slot]); slot++)
        suggestion_consider(&suggestion, slot_names[slot]);
    /* A field named heap hides the slot {heap}, and one named Heap does not. */
    const struct named_field *field =
        record_format_find(format, format->head_count + format->width, name);
    const bool is_slot = slot < end && !(field && span_equals(field->name, name));
    parser->segment = (struct segment){is_slot ? slot : SLOT_TEXT, .text = name};
    if (!parser->option && !place_segment(parser, written))
        return complain("%s touches a digit, a name or another placeholder, so the two would read "
                        "as one; write * between them for a product, or leave one out",
                        quote(written).string);
    if (is_slot || find_fields(parser)) {
        if (!is_slot && parser->option && suggestion_is_close(&suggestion))
            format->fields[parser->segment.field].slot = suggestion.name;
        add(parser->template, parser->segment);
        return true;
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
    for (size_t i = 0; parser->option && i < sizeof escapes / sizeof *escapes; i++)
        if (rest->length >= 2 && !memcmp(rest->start, escapes[i][0], 2)) {
            add(parser->template, (struct segment){.text = span_of(escapes[i][1])});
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

bool template_read(struct template *template, struct span source, const char *option,
                   struct record_format *format)
{
    *template = (struct template){.format = format};
    struct template_parser parser = {template, source, option,
                                     .where = option ? option : "the request"};
    for (struct span rest = source; rest.length > 0;) {
        if (read_escape(&parser, &rest))
            continue;
        if (option ? rest.start[0] != '{' : !starts_placeholder(rest)) {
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
