/* --json: a reply's members, as its verb lists them. A row costs no allocation. */
#include "base/quote.h"
#include "client/output/result.h"
#include "client/request/query.h"
#include "client/util/words.h"
#include "number/decimal.h"

static bool is_plain(char letter)
{
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

/* Appends the first character of `value`, which is not plain, and returns its length. */
static size_t append_special(struct text *out, struct span value)
{
    const unsigned char byte = (unsigned char)value.start[0];
    const size_t length = utf8_length(value);
    if (byte < 0x80)
        text_format(out, byte == '"' || byte == '\\' ? "\\%c" : "\\u%04x", byte);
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

/*
 * An array of what `joint` separates. As `fields`, those are a state's: a list becomes an array
 * itself, and a string loses its quotes. This is the one form of a state.
 */
static void write_array(struct text *out, const char *key, struct span values, char joint,
                        bool fields)
{
    open_member(out, key, '[');
    for (struct span value; values.length > 0;) {
        syntax_cut(values, joint, &value, &values);
        const bool is_sequence = fields && value.length > 1 && is_one_of(value.start[0], "[\"");
        const struct span inside =
            is_sequence ? (struct span){value.start + 1, value.length - 2} : value;
        if (is_sequence && value.start[0] == '[')
            write_array(out, NULL, inside, ',', false);
        else
            write_string(out, NULL, inside);
    }
    text_append_char(out, ']');
}

static void write_list(struct text *out, const char *key, struct span values)
{
    write_array(out, key, values, ',', false);
}

static void write_states(struct text *out, const char *key, struct span list)
{
    open_member(out, key, '[');
    for (struct span state; syntax_next_member(&list, &state);)
        write_array(out, NULL, state, '/', true);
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
    write_list(out, "heap", move_words_place(move.heap));
    if (move.leave.length > 0) {
        const struct span pieces = span_is(move.leave, "none") ? span_of("") : move.leave;
        write_list(out, "leave", pieces);
        write_states(out, "leave_states", pieces);
    }
    const struct {
        const char *key;
        struct span list;
    } lists[] = {
        {"take", move.take}, {"split", move.split}, {"before", move.before}, {"after", move.after}};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if (lists[i].list.length > 0)
            write_list(out, lists[i].key, lists[i].list);
    if (move.to.length > 0)
        write_string(out, "to", move.to);
    text_append_char(out, '}');
}

static void write_valued_heaps(struct text *out, struct span item)
{
    const char *space = memrchr(item.start, ' ', item.length);
    const size_t length = space ? (size_t)(space - item.start) : 0;
    open_member(out, NULL, '{');
    write_array(out, "heaps", (struct span){item.start, length}, ' ', true);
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
            write_array(out, NULL, item, ' ', true);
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

/* A member for each key=value word. A formula gives its expression, and a state its fields too. */
static void write_options(struct text *out, struct span item, bool has_lists)
{
    for (struct span name, value; syntax_next_option(&item, &name, &value);) {
        write_key(out, name);
        if (syntax_call_name(value).length > 0)
            value = words_between(value.start + name.length + 1, words_end(value) - 1);
        if (has_lists && words_include("losing recurrence next tracks", name))
            write_list(out, NULL, value);
        else
            append_quoted(out, value);
        if (has_lists && span_is(name, "losing"))
            write_states(out, "losing_states", value);
        else if (span_is(name, "at") || span_is(name, "last"))
            write_array(out, span_is(name, "at") ? "at_state" : "last_state", value, '/', true);
    }
}

static void write_fields(struct text *out, struct span items)
{
    for (struct span item; reply_next_item(&items, &item);)
        write_options(out, item, false);
}

static void write_pattern(struct text *out, const char *key, struct span items)
{
    write_literal(out, "proved", "false");
    open_member(out, key, '{');
    for (struct span item; reply_next_item(&items, &item);) {
        write_key(out, syntax_next_word(&item));
        text_append_char(out, '{');
        write_options(out, item, true);
        text_append_char(out, '}');
    }
    text_append_char(out, '}');
}

/* Takes the next item off `items` if it starts in that way. */
static bool take_item(struct span *items, const char *start, struct span *item)
{
    struct span rest = *items;
    return span_strip(&rest, start) && reply_next_item(items, item);
}

static void write_law(struct text *out, const char *key, struct span items)
{
    struct span item = span_of("");
    reply_next_item(&items, &item);
    write_string(out, key, syntax_next_word(&item));
    do
        write_options(out, item, true);
    while (take_item(&items, "loses(", &item) || take_item(&items, "value(", &item));
    open_member(out, "automata", '[');
    while (reply_next_item(&items, &item)) {
        open_member(out, NULL, '{');
        write_string(out, "of", syntax_next_word(&item));
        write_options(out, item, true);
        open_member(out, "table", '[');
        while (take_item(&items, "state=", &item)) {
            open_member(out, NULL, '{');
            write_options(out, item, true);
            text_append_char(out, '}');
        }
        text_append_string(out, "]}");
    }
    text_append_char(out, ']');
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
        write_array(out, key, *body, ' ', false);
        break;
    case MEMBER_PAIRS:
        open_member(out, key, '{');
        write_fields(out, *body);
        text_append_char(out, '}');
        break;
    case MEMBER_LAWS:
        write_pattern(out, key, *body);
        break;
    case MEMBER_LAW:
        write_law(out, key, *body);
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
    if (!query.verb)
        return;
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
