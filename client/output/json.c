/* --json: a reply's members, as its verb lists them. A row costs no allocation. */
#include "base/quote.h"
#include "client/output/result.h"
#include "client/request/query.h"
#include "number/decimal.h"

static bool is_plain(char letter)
{
    unsigned char byte = (unsigned char)letter;
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
}

/* Appends the first character of `value`, which is not plain, and returns its length. */
static size_t append_special(struct text *out, struct span value)
{
    unsigned char byte = (unsigned char)value.start[0];
    size_t length = utf8_length(value);
    if (byte == '"' || byte == '\\')
        text_format(out, "\\%c", byte);
    else if (byte < 0x80)
        text_format(out, "\\u%04x", byte);
    else
        text_append(out, length > 0 ? (struct span){value.start, length} : span_of("\\ufffd"));
    return length > 0 ? length : 1;
}

static void append_quoted(struct text *out, struct span value)
{
    text_append_char(out, '"');
    while (value.length > 0) {
        size_t length = 0;
        while (length < value.length && is_plain(value.start[length]))
            length++;
        text_append(out, (struct span){value.start, length});
        value = span_skip(value, length > 0 ? length : append_special(out, value));
    }
    text_append_char(out, '"');
}

/* A key is NULL for an array's member or the outer object. */
static void begin_member(struct text *out, const char *key)
{
    if (out->length > 0 && !is_one_of(out->bytes[out->length - 1], "{[:\n"))
        text_append_char(out, ',');
    if (key) {
        append_quoted(out, span_of(key));
        text_append_char(out, ':');
    }
}

/* `bracket` is { or [. */
static void open_member(struct text *out, const char *key, char bracket)
{
    begin_member(out, key);
    text_append_char(out, bracket);
}

static void write_string(struct text *out, const char *key, struct span value)
{
    begin_member(out, key);
    append_quoted(out, value);
}

static void write_literal(struct text *out, const char *key, const char *literal)
{
    begin_member(out, key);
    text_append_string(out, literal);
}

/* An array of the strings that `joint` separates. */
static void write_list(struct text *out, const char *key, struct span values, char joint)
{
    open_member(out, key, '[');
    for (struct span value; values.length > 0;) {
        span_cut(values, joint, &value, &values);
        write_string(out, NULL, value);
    }
    text_append_char(out, ']');
}

static void write_move(struct text *out, const char *key, struct span item)
{
    const struct move_words move = move_words_read(item);
    if (!move_words_exist(&move)) {
        write_literal(out, key, "null");
        return;
    }
    open_member(out, key, '{');
    write_string(out, "part", move_words_place(move.part));
    write_list(out, "heap", move_words_place(move.heap), ',');
    if (move.leave.length > 0)
        write_list(out, "leave", span_is(move.leave, "none") ? span_of("") : move.leave, ',');
    else
        write_list(out, "take", move.take, ',');
    if (move.split.length > 0)
        write_list(out, "split", move.split, ',');
    if (move.to.length > 0)
        write_string(out, "to", move.to);
    text_append_char(out, '}');
}

static void write_valued_heaps(struct text *out, struct span item)
{
    const char *space = memrchr(item.start, ' ', item.length);
    const size_t length = space ? (size_t)(space - item.start) : 0;
    open_member(out, NULL, '{');
    write_list(out, "heaps", (struct span){item.start, length}, ' ');
    write_string(out, "value", span_skip_blanks(span_skip(item, length)));
    text_append_char(out, '}');
}

static void write_items(struct text *out, const struct reply_member *member, struct span items)
{
    open_member(out, member->key, '[');
    for (struct span item; reply_next_item(&items, &item);) {
        if (member->type == MEMBER_MOVES)
            write_move(out, NULL, item);
        else if (member->type == MEMBER_STARTS)
            write_list(out, NULL, item, ' ');
        else if (member->type == MEMBER_VALUES)
            write_valued_heaps(out, item);
        else
            write_string(out, NULL, item);
    }
    text_append_char(out, ']');
}

/* A key that is a word of the reply. Its value follows, with NULL for a key. */
static void write_key(struct text *out, struct span key)
{
    write_string(out, NULL, key);
    text_append_char(out, ':');
}

static void write_fields(struct text *out, struct span items)
{
    for (struct span item, name, value; reply_next_item(&items, &item);) {
        while (syntax_next_option(&item, &name, &value)) {
            write_key(out, name);
            append_quoted(out, value);
        }
    }
}

static void write_laws(struct text *out, const char *key, struct span items)
{
    open_member(out, key, '{');
    for (struct span item, name, value; reply_next_item(&items, &item);) {
        write_key(out, syntax_next_word(&item));
        text_append_char(out, '{');
        while (syntax_next_option(&item, &name, &value)) {
            write_key(out, name);
            if (span_is(name, "losing") || span_is(name, "recurrence"))
                write_list(out, NULL, value, ',');
            else
                append_quoted(out, value);
        }
        text_append_char(out, '}');
    }
    text_append_char(out, '}');
}

/* Takes a word or key=value off the body, with the joint after it, and gives the value. */
static struct span take_value(struct span *body)
{
    struct span word;
    struct span value;
    const bool has_key = span_cut(syntax_next_word(body), '=', &word, &value);
    *body = span_skip_blanks(*body);
    span_strip(body, "; ");
    return has_key ? value : word;
}

/* Takes the member's words off the body, unless they are the last. */
static void write_member(struct text *out, const struct reply_member *member, struct span *body)
{
    const char *key = member->key;
    switch (member->type) {
    case MEMBER_VERDICT:
    case MEMBER_WORD:
        write_string(out, key, take_value(body));
        break;
    case MEMBER_TRUTH:
        write_literal(out, key, span_is(take_value(body), "yes") ? "true" : "false");
        break;
    case MEMBER_TO:
        if (span_strip(body, "to ")) {
            write_string(out, key, *body);
            body->length = 0;
        }
        break;
    case MEMBER_MOVE:
        write_move(out, key, *body);
        break;
    case MEMBER_TEXT:
        if (body->length > 0)
            write_string(out, key, *body);
        break;
    case MEMBER_WORDS:
        write_list(out, key, *body, ' ');
        break;
    case MEMBER_PAIRS:
        open_member(out, key, '{');
        write_fields(out, *body);
        text_append_char(out, '}');
        break;
    case MEMBER_LAWS:
        write_laws(out, key, *body);
        break;
    case MEMBER_FIELDS:
        write_fields(out, *body);
        break;
    default:
        write_items(out, member, *body);
    }
}

static void write_body(struct text *out, struct span request, struct span body)
{
    const struct query query = query_read(request);
    if (!query.verb) { /* it is a later daemon's */
        write_items(out, &(struct reply_member){"items", MEMBER_ITEMS}, body);
        return;
    }
    const struct reply_member *member = query.verb->reply;
    if (query.verb->picks_member) {
        const struct span key = syntax_value(query.options, query.verb->picks_member->name);
        while (key.length > 0 && !span_is(key, member->key) && member[1].key)
            member++;
    }
    do
        write_member(out, member++, &body);
    while (member->key && !query.verb->picks_member);
}

void json_append_result(struct text *out, const struct result *result)
{
    open_member(out, NULL, '{');
    if (result->line > 0) {
        char space[DECIMAL_WORD_SPACE];
        write_string(out, "case", decimal_of_word(result->case_number, space));
        write_string(out, "line", decimal_of_word(result->line, space));
    }
    if (result->request.length > 0)
        write_string(out, "request", result->request);
    write_literal(out, "ok", result->reply.ok ? "true" : "false");
    if (result->reply.ok) {
        write_body(out, result->request, result->reply.body);
    } else {
        open_member(out, "error", '{');
        write_string(out, "code", result->reply.code);
        write_string(out, "message", result->reply.body);
        text_append_char(out, '}');
    }
    text_append_string(out, "}\n");
}
