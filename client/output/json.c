/* --json: a reply's members, as its verb lists them. */
#include "client/output/printer.h"

#include "number/decimal.h"

static bool is_plain(char letter)
{
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

static void append_quoted(struct text *out, struct span value)
{
    text_append_char(out, '"');
    while (value.length > 0) {
        size_t length = 0;
        while (length < value.length && is_plain(value.start[length]))
            length++;
        text_append(out, (struct span){value.start, length});
        value = span_skip(value, length);
        if (value.length == 0)
            break;
        const unsigned char byte = (unsigned char)value.start[0];
        length = utf8_length(value);
        if (byte < 0x80)
            text_format(out, byte == '"' || byte == '\\' ? "\\%c" : "\\u%04x", byte);
        else
            text_append(out, length > 0 ? (struct span){value.start, length} : span_of("\\ufffd"));
        value = span_skip(value, MAX(length, 1));
    }
    text_append_char(out, '"');
}

/*
 * Starts a member with these bytes: a bracket, a literal, or none before a string. The key is NULL
 * for an item of an array, and for the outer object.
 */
static void begin(struct text *out, const char *key, const char *bytes)
{
    if (out->length > 0 && !is_one_of(out->bytes[out->length - 1], "{[:\n"))
        text_append_char(out, ',');
    if (key) {
        append_quoted(out, span_of(key));
        text_append_char(out, ':');
    }
    text_append_string(out, bytes);
}

static void write_string(struct text *out, const char *key, struct span value)
{
    begin(out, key, "");
    append_quoted(out, value);
}

typedef void value_writer(struct text *out, const char *key, struct span value);

/* An array of what `next` takes off the values, one by one. */
static void write_array(struct text *out, const char *key, struct span values,
                        bool (*next)(struct span *rest, struct span *value), value_writer *write)
{
    begin(out, key, "[");
    for (struct span value; next(&values, &value);)
        write(out, NULL, value);
    text_append_char(out, ']');
}

static bool next_word(struct span *rest, struct span *word)
{
    return (*word = syntax_next_word(rest)).length > 0;
}

static void write_list(struct text *out, const char *key, struct span values)
{
    write_array(out, key, values, syntax_next_member, write_string);
}

/* A list becomes an array, and a string loses its own quotes. */
static void write_field(struct text *out, const char *key, struct span field)
{
    if (syntax_open_field(&field) == '[')
        write_list(out, key, field);
    else
        write_string(out, key, field);
}

static void write_state(struct text *out, const char *key, struct span state)
{
    write_array(out, key, state, syntax_next_field, write_field);
}

/* A start has blanks between its fields. */
static void write_start(struct text *out, const char *key, struct span start)
{
    write_array(out, key, start, next_word, write_field);
}

static void write_move(struct text *out, const char *key, struct span item)
{
    const struct move_words move = move_words_read(item);
    begin(out, key, move_words_exist(&move) ? "{" : "null");
    if (!move_words_exist(&move))
        return;
    write_string(out, "part", move_words_place(move.part));
    write_list(out, "heap", move_words_place(move.heap));
    if (move.leave.length > 0) {
        const struct span pieces = span_is(move.leave, "none") ? span_of("") : move.leave;
        write_list(out, "leave", pieces);
        write_array(out, "leave_states", pieces, syntax_next_member, write_state);
    }
    static const char *const keys[] = {"take", "split", "before", "after"};
    const struct span lists[] = {move.take, move.split, move.before, move.after};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if (lists[i].length > 0)
            write_list(out, keys[i], lists[i]);
    if (move.to.length > 0)
        write_string(out, "to", move.to);
    text_append_char(out, '}');
}

static void write_valued_start(struct text *out, const char *key, struct span item)
{
    const char *space = memrchr(item.start, ' ', item.length);
    const size_t length = space ? (size_t)(space - item.start) : 0;
    begin(out, key, "{");
    write_start(out, "heaps", (struct span){item.start, length});
    write_string(out, "value", span_skip_blanks(span_skip(item, length)));
    text_append_char(out, '}');
}

/* A member for each key=value word. A formula gives its expression, and a state its fields too. */
static void write_options(struct text *out, struct span item, bool has_lists)
{
    for (struct span name, value; syntax_next_option(&item, &name, &value);) {
        if (syntax_call_name(value).length > 0)
            value = words_between(value.start + name.length + 1, words_end(value) - 1);
        const bool is_list = has_lists && words_include("losing recurrence next tracks", name);
        value_writer *write = is_list ? write_list : write_string;
        write(out, pool_copy(name).start, value);
        if (is_list && span_is(name, "losing"))
            write_array(out, "losing_states", value, syntax_next_member, write_state);
        else if (words_include("at last", name))
            write_state(out, pool_format("%.*s_state", SPAN(name)), value);
    }
}

static void write_object(struct text *out, const char *key, struct span item)
{
    begin(out, key, "{");
    write_options(out, item, true);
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
    begin(out, "automata", "[");
    while (reply_next_item(&items, &item)) {
        begin(out, NULL, "{");
        write_string(out, "of", syntax_next_word(&item));
        write_options(out, item, true);
        begin(out, "table", "[");
        while (take_item(&items, "state=", &item))
            write_object(out, NULL, item);
        text_append_string(out, "]}");
    }
    text_append_char(out, ']');
}

static void write_pattern(struct text *out, const char *key, struct span items)
{
    begin(out, "proved", "false");
    begin(out, key, "{");
    for (struct span item; reply_next_item(&items, &item);) {
        const struct span name = syntax_next_word(&item);
        write_object(out, pool_copy(name).start, item);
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

/* An object of the key=value words of all the items. With no key, they join the outer object. */
static void write_pairs(struct text *out, const char *key, struct span items)
{
    if (key)
        begin(out, key, "{");
    for (struct span item; reply_next_item(&items, &item);)
        write_options(out, item, false);
    text_append_string(out, key ? "}" : "");
}

/* Who writes a member that takes all the rest of the reply; or for a list, each of its items. */
static value_writer *const writers[] = {
    [MEMBER_TO] = write_string,    [MEMBER_MOVE] = write_move,
    [MEMBER_TEXT] = write_string,  [MEMBER_WORDS] = write_string,
    [MEMBER_PAIRS] = write_pairs,  [MEMBER_LAWS] = write_pattern,
    [MEMBER_LAW] = write_law,      [MEMBER_FIELDS] = write_pairs,
    [MEMBER_ITEMS] = write_string, [MEMBER_MOVES] = write_move,
    [MEMBER_STARTS] = write_start, [MEMBER_VALUES] = write_valued_start,
};

/* Takes the member's words off the body. */
static void write_member(struct text *out, const struct reply_member *member, struct span *body)
{
    const enum member_type type = member->type;
    const char *key = type == MEMBER_FIELDS ? NULL : member->key;
    if ((type == MEMBER_TO && !span_strip(body, "to ")) ||
        (type == MEMBER_TEXT && body->length == 0))
        return;
    if (type == MEMBER_VERDICT || type == MEMBER_WORD)
        write_string(out, key, take_value(body));
    else if (type == MEMBER_TRUTH)
        begin(out, key, span_is(take_value(body), "yes") ? "true" : "false");
    else if (type == MEMBER_WORDS || type >= MEMBER_ITEMS)
        write_array(out, key, *body, type == MEMBER_WORDS ? next_word : reply_next_item,
                    writers[type]);
    else
        writers[type](out, key, *body);
    if (type >= MEMBER_TO) /* it has taken all the rest */
        body->length = 0;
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
    begin(out, NULL, "{");
    if (result->line > 0) {
        char space[DECIMAL_WORD_SPACE];
        write_string(out, "case", decimal_of_word(result->case_number, space));
        write_string(out, "line", decimal_of_word(result->line, space));
    }
    if (result->request.length > 0)
        write_string(out, "request", result->request);
    begin(out, "ok", result->reply.ok ? "true" : "false");
    if (result->reply.ok) {
        write_body(out, result->request, result->reply.body);
    } else {
        begin(out, "error", "{");
        write_string(out, "code", result->reply.code);
        write_string(out, "message", result->reply.body);
        text_append_char(out, '}');
    }
    text_append_string(out, "}\n");
}
