/* What the client can tell about a request from the core's tables. */
#include "client/request/query.h"

#include "client/request/template.h"
#include "client/util/words.h"

/* A count of moves reaches so far, and one further for each heap. */
enum {
    MOST_COUNTED = 250000
};

struct query query_read(struct span line)
{
    struct query query = {.name = syntax_next_word(&line)};
    query.verb = verb_find(query.name);
    query.rest = line = words_trim(line);
    for (struct span key, value; syntax_next_option(&line, &key, &value);)
        continue;
    query.operands = span_skip_blanks(line);
    query.options = words_trim(words_between(query.rest.start, query.operands.start));
    return query;
}

static bool is_option(struct span word)
{
    if (syntax_call_name(word).length > 0)
        return !span_is_rule(word);
    size_t letters = 0;
    while (letters < word.length && is_ascii_letter(word.start[letters]))
        letters++;
    return letters > 0 && words_start_with(span_skip(word, letters), '=');
}

void query_arrange(struct text *line)
{
    struct text front = {0};
    struct text options = {0};
    struct text operands = {0};
    struct span rest = text_span(line);
    for (struct span word; (word = syntax_next_word(&rest)).length > 0;) {
        struct text *group = front.length == 0 ? &front : &operands;
        if (is_option(word))
            group = &options;
        text_append(group, word);
        text_append_char(group, ' ');
    }
    text_append(&front, text_span(&options));
    text_append(&front, text_span(&operands));
    front.length -= front.length > 0;
    text_free(&options);
    text_free(&operands);
    text_free(line);
    *line = front;
}

struct span query_game_name(struct span game)
{
    struct span name = {game.start, 0};
    while (name.length < game.length && !is_one_of(game.start[name.length], ":("))
        name.length++;
    return name;
}

struct span query_find_game(struct span games, struct span game)
{
    for (struct span item; reply_next_item(&games, &item);)
        if (span_matches(syntax_value(item, "name"), query_game_name(game)))
            return item;
    return span_of("");
}

bool query_lacks_heaps(const struct query *query)
{
    const struct scanner game = scanner_first_game(query->operands);
    return !words_look_numeric(game.word) && span_skip_blanks(game.rest).length == 0;
}

bool query_reads_records(const struct query *query)
{
    if (!query->verb)
        return false;
    if (template_has_placeholder(query->rest))
        return true;
    switch (query->verb->operand) {
    case OPERAND_POSITION:
        return query_lacks_heaps(query);
    case OPERAND_NUMBER:
    case OPERAND_NUMBERS:
        return query->operands.length == 0;
    default:
        return false;
    }
}

/* The moves are counted by listing them, and candy may have 10^17. Nim may have one a heap. */
static size_t most_counted(const struct query *query)
{
    size_t most = MOST_COUNTED;
    for (struct span rest = query->operands; syntax_next_word(&rest).length > 0;)
        most++;
    return most;
}

void query_append_count(const struct query *query, struct text *out)
{
    text_format(out, "moves brief=yes max=%zu ", most_counted(query));
    for (struct span rest = query->options; rest.length > 0;) {
        struct span option = syntax_next_word(&rest);
        struct span value = option;
        if (span_strip(&value, "scan=") || span_strip(&value, "search=")) {
            text_append(out, option);
            text_append_char(out, ' ');
        }
    }
    struct scanner scanner = scanner_start(query->operands);
    while (scanner.kind != WORD_END && scanner.kind != WORD_TO)
        scanner_advance(&scanner);
    text_append(out, words_trim(words_between(query->operands.start, scanner.word.start)));
}

bool query_read_count(struct reply *reply, size_t *count)
{
    if (!reply->ok)
        return false;
    if (span_is(syntax_value(reply->body, "more"), "no") &&
        words_to_count(syntax_value(reply->body, "count"), count))
        return true;
    _Static_assert(MOST_COUNTED == 250000, "the message names the limit");
    *reply = (struct reply){false, span_of("limit"),
                            span_of("over 250000 moves win, which is too many for {count}")};
    return false;
}
