/* Completes requests and command lines. */
#include "client/prompt/prompt.h"

#include <histedit.h>

#include "client/prompt/commands.h"
#include "client/request/query.h"
#include "client/util/options.h"
#include "client/util/words.h"

static void offer_word(struct completions *completions, const char *word, const char *summary)
{
    completions_offer(completions, span_of(word), span_of(""), span_of(summary));
}

/* Offers `stem` and each word of a list such as "yes|no". A lone "N" is no list. */
static void offer_values(struct completions *completions, const char *stem, const char *list)
{
    struct span rest = span_of(strchr(list, '|') ? list : "");
    for (struct span value; rest.length > 0;) {
        span_cut(rest, '|', &value, &rest);
        completions_offer(completions, span_of(stem), value, span_of(""));
    }
}

static void offer_verbs(struct completions *completions)
{
    for (size_t i = 0; i < VERB_COUNT; i++)
        offer_word(completions, verbs[i]->name, verbs[i]->summary);
    for (size_t i = 0; i < commands_count; i++)
        offer_word(completions, commands[i].verb.name, commands[i].verb.summary);
}

/* A game that needs a parameter is offered with the mark that opens it. */
static void offer_games(struct completions *completions, struct span games)
{
    for (struct span game; reply_next_item(&games, &game);) {
        const struct span parameter = syntax_value(game, "parameter");
        const char *mark = span_is(parameter, "rule") ? "(" : "";
        completions_offer(completions, syntax_value(game, "name"),
                          span_of(span_is(parameter, "required") ? ":" : mark),
                          reply_item_value(game, "summary"));
    }
}

/* The options that the verb takes and has not been given: their names, and then their values. */
static void offer_options(struct completions *completions, const struct verb *verb,
                          struct span given)
{
    struct text key = {0};
    for (size_t i = 0; verb->options[i]; i++) {
        key.length = 0;
        text_format(&key, "%s%c%c", verb->options[i]->name,
                    *verb_option_sign(verb->options[i]) ? '=' : '(', '\0');
        if (syntax_value(given, verb->options[i]->name).length > 0)
            continue;
        if (span_holds(completions->start, '='))
            offer_values(completions, key.bytes, verb->options[i]->values);
        else
            offer_word(completions, key.bytes, verb->options[i]->summary);
    }
    text_free(&key);
}

/* The kind of the last word. Before the first, a position is to start, as after `to`. */
static enum word_kind last_kind(struct span operands)
{
    enum word_kind last = WORD_TO;
    for (struct scanner at = scanner_start(operands); at.kind != WORD_END; scanner_advance(&at))
        last = at.kind;
    return last;
}

static void offer_operands(struct completions *completions, const struct verb *verb,
                           struct span operands, struct span games)
{
    const enum word_kind last = last_kind(operands);
    if (verb->operand == OPERAND_WORD && operands.length == 0) {
        offer_verbs(completions);
        offer_games(completions, games);
    } else if (verb->operand == OPERAND_POSITION || verb->operand == OPERAND_GAME) {
        if (last == WORD_TO || last == WORD_MISERE || last == WORD_PLUS)
            offer_games(completions, games);
        if (last == WORD_TO)
            offer_word(completions, "misere", "the player who cannot move wins");
    }
}

void completion_offer(struct span before, struct span games, struct completions *completions)
{
    const struct query query = query_read(before);
    const struct verb *verb = commands_verb(query.name);
    if (query.name.length == 0)
        offer_verbs(completions);
    if (!verb)
        return;
    offer_operands(completions, verb, query.operands, games);
    if (query.operands.length == 0)
        offer_options(completions, verb, query.options);
}

static const struct client_option *find_flag(struct span word)
{
    for (size_t i = 0; i < options_count; i++) {
        const struct client_option *flag = &options_table[i];
        if (span_is(word, flag->name) ||
            (word.length == 2 && word.start[0] == '-' && word.start[1] == flag->letter))
            return flag;
    }
    return NULL;
}

static void offer_argument(struct completions *completions, const struct client_option *flag,
                           const char *stem)
{
    completions->wants_file = flag->argument == ARGUMENT_PATH;
    if (flag->argument == ARGUMENT_CHOICE)
        offer_values(completions, stem, flag->value);
    for (size_t i = 0; flag->argument == ARGUMENT_LIMIT && i < LIMIT_COUNT; i++) {
        struct text name = {0};
        text_format(&name, "%s=", limit_settings[i].name);
        completions_offer(completions, span_of(stem), text_span(&name), span_of(""));
        text_free(&name);
    }
}

/* The flags that go with the verb, or the value in a --name=VALUE. */
static void offer_flags(struct completions *completions, struct span verb)
{
    const struct command *command = commands_find(verb);
    unsigned modes = verb.length == 0 ? ~0U : MODE_SINGLE | MODE_RECORDS;
    if (command)
        modes = command->mode;
    for (size_t i = 0; i < options_count; i++)
        if (options_table[i].modes & modes)
            offer_word(completions, options_table[i].name, options_table[i].summary);

    struct span name;
    struct span value;
    if (span_cut(completions->start, '=', &name, &value) && find_flag(name)) {
        struct text stem = {0};
        text_format(&stem, "%s=%c", find_flag(name)->name, '\0');
        offer_argument(completions, find_flag(name), stem.bytes);
        text_free(&stem);
    }
}

static void complete_arguments(const char *const *words, size_t count,
                               struct completions *completions)
{
    static const struct client_option redirection = {.argument = ARGUMENT_PATH};
    const struct client_option *waiting = NULL; /* for its argument */
    struct text request = {0};
    struct text games = {0};
    struct link *link = link_open(&(struct options){.local = true, .limits = default_limits});
    link_list_games(link, &games);
    link_close(link);
    for (size_t i = 0; i < count; i++) {
        if (waiting && waiting->argument != ARGUMENT_NONE)
            waiting = NULL;
        else if (is_one_of(words[i][0], "<>"))
            waiting = words[i][strspn(words[i], "<>")] ? NULL : &redirection;
        else if (words[i][0] == '-')
            waiting = find_flag(span_of(words[i]));
        else
            text_format(&request, "%s ", words[i]);
    }
    if (waiting && waiting->argument != ARGUMENT_NONE)
        offer_argument(completions, waiting, "");
    else if (words_start_with(completions->start, '-'))
        offer_flags(completions, query_read(text_span(&request)).name);
    else
        completion_offer(text_span(&request), text_span(&games), completions);
    text_free(&games);
    text_free(&request);
}

enum status completion_print(const char *line)
{
    struct completions completions = {0};
    Tokenizer *tokenizer = tok_init(NULL);
    const char **words = NULL;
    int count = 0;
    /* With a mark at its end, the line has a last word even if none of it has been typed. */
    struct text marked = {0};
    text_format(&marked, "%s.%c", line, '\0');
    const int open_quote = tok_str(tokenizer, marked.bytes, &count, &words);
    if (open_quote != 0)
        tok_str(tokenizer, open_quote == 1 ? "'" : "\"", &count, &words);
    /* A line end stops the tokenizer short of the mark. */
    if (count > 1 && words_end_with(span_of(words[count - 1]), '.')) {
        completions.start = (struct span){words[count - 1], strlen(words[count - 1]) - 1};
        complete_arguments(words + 1, (size_t)count - 2, &completions);
    }
    /* Within quotes stands a file's name, or else text such as a rule, which has no choices. */
    if (open_quote == 0)
        console_write(text_span(&completions.lines));
    text_free(&completions.lines);
    text_free(&marked);
    tok_end(tokenizer);
    return completions.wants_file ? STATUS_NEGATIVE : STATUS_OK;
}
