/* Completes requests and command lines. */
#include "client/prompt/completion.h"

#include <histedit.h>

#include "client/output/response.h"
#include "client/prompt/commands.h"
#include "client/request/query.h"
#include "client/util/options.h"
#include "client/util/words.h"
#include "games/registry.h"

static void offer_word(struct completions *completions, const char *word, const char *summary)
{
    completions_offer(completions, word, span_of(""), summary);
}

/* Offers `stem` and each word of a list such as "yes|no". A lone "N" is no list. */
static void offer_values(struct completions *completions, const char *stem, const char *list)
{
    struct span rest = span_of(strchr(list, '|') ? list : "");
    for (struct span value; rest.length > 0;) {
        span_cut(rest, '|', &value, &rest);
        completions_offer(completions, stem, value, "");
    }
}

static void offer_verbs(struct completions *completions)
{
    for (size_t i = 0; i < VERB_COUNT; i++)
        offer_word(completions, verbs[i]->name, verbs[i]->summary);
    for (size_t i = 0; i < commands_count; i++)
        offer_word(completions, commands[i].verb.name, commands[i].verb.summary);
}

/* A game that needs a parameter is offered with its colon. */
static void offer_games(struct completions *completions, struct span site_games)
{
    for (size_t i = 0; i < game_count; i++) {
        const bool needs_parameter = games[i]->usage[strlen(games[i]->name)] == ':';
        completions_offer(completions, games[i]->name, span_of(needs_parameter ? ":" : ""),
                          games[i]->summary);
    }
    for (size_t i = 0; i < builtin_aliases.count; i++)
        offer_word(completions, builtin_aliases.items[i].name, builtin_aliases.items[i].meaning);
    for (struct span name; (name = span_next_word(&site_games)).length > 0;)
        completions_offer(completions, "", name, "");
}

/* The options that the verb takes and has not been given: their names, and then their values. */
static void offer_options(struct completions *completions, const struct verb *verb,
                          struct span given)
{
    struct text key = {0};
    for (size_t i = 0; verb->options[i]; i++) {
        key.length = 0;
        text_format(&key, "%s=%c", verb->options[i]->name, '\0');
        if (response_value(given, key.bytes).length > 0)
            continue;
        if (span_holds(completions->start, '='))
            offer_values(completions, key.bytes, verb->options[i]->values);
        else
            offer_word(completions, key.bytes, verb->options[i]->summary);
    }
    text_free(&key);
}

static struct span last_word(struct span words)
{
    struct span last = span_of("");
    for (struct span word; (word = span_next_word(&words)).length > 0;)
        last = word;
    return last;
}

static void offer_operands(struct completions *completions, const struct verb *verb,
                           struct span operands, struct span site_games)
{
    const struct span last = last_word(operands);
    const bool starts_position = last.length == 0 || span_is(last, "to");
    if (verb->operand == OPERAND_WORD && last.length == 0) {
        offer_verbs(completions);
        offer_games(completions, site_games);
    } else if (verb->operand == OPERAND_POSITION || verb->operand == OPERAND_GAME) {
        if (starts_position || span_is(last, "misere") || span_is(last, "+"))
            offer_games(completions, site_games);
        if (starts_position)
            offer_word(completions, "misere", "the player who cannot move wins");
    }
}

void completion_offer(struct span before, struct span site_games, struct completions *completions)
{
    const struct query query = query_read(before);
    const struct verb *verb = commands_verb(query.name);
    if (query.name.length == 0)
        offer_verbs(completions);
    if (!verb)
        return;
    offer_operands(completions, verb, query.operands, site_games);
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
        completion_offer(text_span(&request), span_of(""), completions);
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
    if (tok_str(tokenizer, marked.bytes, &count, &words) != 0) {
        completions.wants_file = true; /* within quotes */
    } else if (count > 1) {
        completions.start = (struct span){words[count - 1], strlen(words[count - 1]) - 1};
        complete_arguments(words + 1, (size_t)count - 2, &completions);
    }
    console_write(text_span(&completions.lines));
    text_free(&completions.lines);
    text_free(&marked);
    tok_end(tokenizer);
    return completions.wants_file ? STATUS_NEGATIVE : STATUS_OK;
}
