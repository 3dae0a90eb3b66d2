/* What the client can tell about a request from the core's tables. */
#include "client/request/query.h"

/* A count of moves reaches so far, and one further for each heap. */
#define MOST_COUNTED 250000

struct query query_read(struct span line)
{
    struct query query = {.name = syntax_next_word(&line)};
    query.verb = verb_find(query.name);
    const char *start = line.start;
    for (struct span key, value; syntax_next_option(&line, &key, &value);)
        continue;
    query.operands = words_trim(line);
    query.options = words_trim(words_between(start, line.start));
    return query;
}

/* A stream may rewrite each of its requests, so this is done without the cost of printf. */
struct span query_write(const struct query *query)
{
    struct text *line = pool_text();
    text_append(line, query->name);
    words_join(line, " ", query->options);
    words_join(line, " ", query->operands);
    return text_span(line);
}

void query_set(struct query *query, const char *key, const char *value)
{
    const struct span all = query->options;
    const struct span old = syntax_value(all, key);
    struct text *options = pool_text();
    if (old.length > 0) {
        text_append(options, words_between(all.start, old.start));
        text_append_string(options, value);
        text_append(options, words_between(words_end(old), words_end(all)));
    } else {
        text_append(options, all);
        words_join(options, " ", span_of(key));
        text_append_char(options, '=');
        text_append_string(options, value);
    }
    query->options = text_span(options);
}

const char *query_budget(const struct query *query)
{
    const char *budget = "";
    for (struct span rest = query->options, key, value; syntax_next_option(&rest, &key, &value);)
        if (words_include("scan search", key))
            budget = pool_format("%s %.*s=%.*s", budget, SPAN(key), SPAN(value));
    return budget;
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

struct span query_arrange(struct span line)
{
    struct text *options = pool_text();
    struct text *others = pool_text();
    for (struct span word; (word = syntax_next_word(&line)).length > 0;)
        text_format(is_option(word) ? options : others, " %.*s", SPAN(word));
    struct span rest = text_span(others);
    const struct span verb = syntax_next_word(&rest);
    return words_trim(pool_span("%.*s%.*s%.*s", SPAN(verb), SPAN(text_span(options)), SPAN(rest)));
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
    const enum operand operand = query->verb->operand;
    if (operand == OPERAND_NUMBER || operand == OPERAND_NUMBERS)
        return query->operands.length == 0;
    const struct scanner game = scanner_first_game(query->operands);
    return operand == OPERAND_POSITION && !words_look_numeric(game.word) && game.rest.length == 0;
}

/* The moves are counted by listing them. Candy may have 10^17, and nim may have one a heap. */
struct span query_count_moves(struct span request)
{
    struct query query = query_read(request);
    size_t most = MOST_COUNTED;
    struct scanner scanner = scanner_start(query.operands);
    for (; scanner.kind != WORD_END && scanner.kind != WORD_TO; scanner_advance(&scanner))
        most++;
    query.name = span_of("moves");
    query.options = pool_span("brief=yes max=%zu%s", most, query_budget(&query));
    query.operands = words_trim(words_between(query.operands.start, scanner.word.start));
    return query_write(&query);
}

bool query_read_count(struct reply *reply, size_t *count)
{
    if (!reply->ok)
        return false;
    if (span_is(syntax_value(reply->body, "more"), "no") &&
        words_to_count(syntax_value(reply->body, "count"), count))
        return true;
    const char *cause =
        pool_format("over %d moves win, which is too many for {count}", MOST_COUNTED);
    *reply = (struct reply){false, span_of("limit"), span_of(cause)};
    return false;
}
