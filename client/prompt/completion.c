/* Completes requests and command lines. */
#include "client/prompt/prompt.h"

#include <histedit.h>

/* Offers `stem` and each word of a list such as "yes|no". A lone "N" is no list. */
static void offer_values(struct completions *completions, const char *stem, const char *list)
{
    for (struct span rest = span_of(strchr(list, '|') ? list : ""), value; rest.length > 0;) {
        span_cut(rest, '|', &value, &rest);
        completions_offer(completions, pool_format("%s%.*s", stem, SPAN(value)), "");
    }
}

static void offer_verbs(struct completions *completions)
{
    for (size_t i = 0; i < VERB_COUNT; i++)
        completions_offer(completions, verbs[i]->name, verbs[i]->summary);
    for (const struct command *command = commands; command->run; command++)
        completions_offer(completions, command->verb.name, command->verb.summary);
}

/* A game that needs a parameter is offered with the mark that opens it. */
static void offer_games(struct completions *completions, struct span games)
{
    for (struct span game; reply_next_item(&games, &game);) {
        const struct span name = syntax_value(game, "name");
        const struct span parameter = syntax_value(game, "parameter");
        const char *mark = span_is(parameter, "rule")       ? "("
                           : span_is(parameter, "required") ? ":"
                                                            : "";
        completions_offer(completions, pool_format("%.*s%s", SPAN(name), mark),
                          pool_copy(reply_item_value(game, "summary")).start);
    }
}

/* The options that the verb takes and has not been given: their names, and then their values. */
static void offer_options(struct completions *completions, const struct verb *verb,
                          struct span given)
{
    for (const struct verb_option *const *option = verb->options; *option; option++) {
        const char *key =
            pool_format("%s%c", (*option)->name, *verb_option_sign(*option) ? '=' : '(');
        if (syntax_value(given, (*option)->name).length > 0)
            continue;
        if (span_holds(completions->start, '='))
            offer_values(completions, key, (*option)->values);
        else
            completions_offer(completions, key, (*option)->summary);
    }
}

void completion_offer(struct span before, struct span games, struct completions *completions)
{
    const struct query query = query_read(before);
    const struct verb *verb = commands_verb(query.name);
    const bool takes_topic = verb && verb->operand == OPERAND_WORD && query.operands.length == 0;
    if (query.name.length == 0 || takes_topic)
        offer_verbs(completions);
    if (!verb)
        return;
    enum word_kind last = WORD_TO; /* before the first word a position is to start, as after `to` */
    for (struct scanner at = scanner_start(query.operands); at.kind != WORD_END;
         scanner_advance(&at))
        last = at.kind;
    const bool takes_game = verb->operand == OPERAND_POSITION || verb->operand == OPERAND_GAME;
    if (takes_topic || (takes_game && last != WORD_GAME && last != WORD_HEAP))
        offer_games(completions, games);
    if (takes_game && last == WORD_TO)
        completions_offer(completions, "misere", "the player who cannot move wins");
    if (query.operands.length == 0)
        offer_options(completions, verb, query.options);
}

static void offer_argument(struct completions *completions, const struct client_option *flag,
                           const char *stem)
{
    completions->wants_file = flag->argument == ARGUMENT_PATH;
    if (flag->argument == ARGUMENT_CHOICE)
        offer_values(completions, stem, flag->value);
    for (size_t i = 0; flag->argument == ARGUMENT_LIMIT && i < LIMIT_COUNT; i++)
        completions_offer(completions, pool_format("%s%s=", stem, limit_settings[i].name), "");
}

/* The flags that go with the verb, or the value in a --name=VALUE. */
static void offer_flags(struct completions *completions, struct span verb)
{
    unsigned modes = verb_find(verb) == &law_verb ? MODE_LAW : MODE_SINGLE | MODE_RECORDS;
    if (commands_find(verb))
        modes = commands_find(verb)->mode;
    for (const struct client_option *flag = options_table; flag->name; flag++)
        if (verb.length == 0 || flag->modes & modes)
            completions_offer(completions, flag->name, flag->summary);
    struct span name;
    if (span_cut(completions->start, '=', &name, &(struct span){0}) && options_find(name))
        offer_argument(completions, options_find(name), pool_format("%.*s=", SPAN(name)));
}

static void complete_arguments(const char *const *words, size_t count,
                               struct completions *completions)
{
    static const struct client_option redirection = {.argument = ARGUMENT_PATH, .value = "FILE"};
    const struct client_option *waiting = NULL; /* for its argument, if it takes one */
    struct text *request = pool_text();
    for (size_t i = 0; i < count; i++) {
        if (waiting && waiting->value)
            waiting = NULL;
        else if (is_one_of(words[i][0], "<>"))
            waiting = words[i][strspn(words[i], "<>")] ? NULL : &redirection;
        else if (words[i][0] == '-')
            waiting = options_find(span_of(words[i]));
        else
            text_format(request, "%s ", words[i]);
    }
    struct link *link = link_open(&(struct options){.local = true, .limits = default_limits});
    if (waiting && waiting->value)
        offer_argument(completions, waiting, "");
    else if (words_start_with(completions->start, '-'))
        offer_flags(completions, query_read(text_span(request)).name);
    else
        completion_offer(text_span(request), link_describe(link, span_of("")).body, completions);
}

enum status completion_print(const char *line)
{
    struct completions completions = {.lines = pool_text()};
    Tokenizer *tokenizer = tok_init(NULL);
    const char **words = NULL;
    int count = 0;
    /* With a mark at its end, the line has a last word even if none of it has been typed. */
    const int open_quote = tok_str(tokenizer, pool_format("%s.", line), &count, &words);
    if (open_quote != 0)
        tok_str(tokenizer, open_quote == 1 ? "'" : "\"", &count, &words);
    /* A line end stops the tokenizer short of the mark. */
    if (count > 1 && words_end_with(span_of(words[count - 1]), '.')) {
        completions.start = (struct span){words[count - 1], strlen(words[count - 1]) - 1};
        complete_arguments(words + 1, (size_t)count - 2, &completions);
    }
    /* Within quotes stands a file's name, or else text such as a rule, which has no choices. */
    if (open_quote == 0)
        console_write(text_span(completions.lines));
    tok_end(tokenizer);
    return completions.wants_file ? STATUS_NEGATIVE : STATUS_OK;
}
