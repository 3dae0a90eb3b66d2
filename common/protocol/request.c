/* Reads a request's verb and its key=value options. */
#include "protocol/request.h"

#include "base/quote.h"
#include "number/numeral.h"
#include "solver/allowance.h"
#include "syntax/syntax.h"
#include "tables/table.h"

static noreturn void fail_unknown_verb(struct work *work, const struct request *request,
                                       struct span word)
{
    if (game_find(word) || alias_find(request->site, word) || span_is(word, "misere"))
        work_fail(work, ERROR_UNKNOWN,
                  "%s is no verb: put one such as 'classify' or 'move' before the position",
                  quote(word).string);
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < VERB_NONE; i++)
        suggestion_consider(&suggestion, verbs[i].name);
    work_fail(work, ERROR_UNKNOWN, "no verb is called %s: %s", quote(word).string,
              suggestion_hint(work, &suggestion, "help"));
}

/* The verb's options, as in "max=N brief=no|yes", without those that every verb takes. */
static const char *verb_option_usage(struct work *work, const struct verb *verb)
{
    const char *usage = "";
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (verb->options >> i & 1)
            usage = work_format(work, "%s%s%s=%s", usage, *usage ? " " : "", verb_options[i].name,
                                verb_options[i].values);
    return usage;
}

static bool takes_option(const struct verb *verb, size_t option)
{
    return verb->options >> option & 1 || option == OPTION_SCAN || option == OPTION_SEARCH;
}

static noreturn void fail_unknown_option(struct work *work, const struct verb *verb,
                                         struct span key)
{
    struct suggestion suggestion = {.word = key};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (takes_option(verb, i))
            suggestion_consider(&suggestion, verb_options[i].name);
    if (suggestion_is_close(&suggestion))
        work_fail(work, ERROR_SYNTAX, "%s is no option of '%s': did you mean %s=?",
                  quote(key).string, verb->name, suggestion.name);
    work_fail(work, ERROR_SYNTAX, "%s is no option of '%s', which takes %s", quote(key).string,
              verb->name, verb->options ? verb_option_usage(work, verb) : "none of its own");
}

static void store_option(struct work *work, struct request *request, struct span key,
                         struct span value)
{
    const struct verb *verb = &verbs[request->verb];
    size_t option = 0;
    while (option < OPTION_COUNT && !span_is(key, verb_options[option].name))
        option++;
    if (option == OPTION_COUNT || !takes_option(verb, option))
        fail_unknown_option(work, verb, key);
    const struct option_info *info = &verb_options[option];
    if (option_is_given(request, (enum option)option))
        work_fail(work, ERROR_SYNTAX, "%s= is given twice", info->name);
    if (value.length == 0)
        work_fail(work, ERROR_SYNTAX, "%s= has no value: write %s=%s, without spaces", info->name,
                  info->name, info->values);
    request->given |= 1U << option;
    request->options[option] = value;
}

static bool read_option(struct work *work, struct request *request)
{
    struct span rest = request->rest;
    struct span key;
    struct span value;
    if (!syntax_next_option(&rest, &key, &value))
        return false;
    if (request->verb == VERB_HELP && value.length == 0)
        return false; /* `help max=` asks about the option */
    store_option(work, request, key, value);
    request->rest = rest;
    return true;
}

static uint64_t read_effort(struct work *work, const struct request *request, enum option option)
{
    if (!option_is_given(request, option))
        return 0;
    const uint64_t effort = option_number(work, request, option, 0).word;
    if (effort == 0)
        work_fail(work, ERROR_SYNTAX, "%s= must be at least 1", verb_options[option].name);
    return effort;
}

void request_read(struct work *work, struct request *request)
{
    const struct span word = syntax_next_word(&request->rest);
    request->verb = verb_find(word);
    if (request->verb == VERB_NONE)
        fail_unknown_verb(work, request, word);
    request->given = 0;
    while (read_option(work, request))
        continue;
    work->tables->scan = read_effort(work, request, OPTION_SCAN);
    allowance_set(work, read_effort(work, request, OPTION_SEARCH));
}

void request_expect_end(struct work *work, struct request *request)
{
    const struct span word = syntax_next_word(&request->rest);
    if (word.length == 0)
        return;
    if (span_holds(word, '='))
        work_fail(work, ERROR_SYNTAX, "%s is out of place: options come straight after the verb",
                  quote(word).string);
    work_fail(work, ERROR_SYNTAX, "%s is a word too many: a whole request is like '%s'",
              quote(word).string, verbs[request->verb].example);
}

void request_fail_missing(struct work *work, const struct request *request, const char *operand)
{
    const struct verb *verb = &verbs[request->verb];
    work_fail(work, ERROR_SYNTAX, "'%s' needs %s, as in '%s'", verb->name, operand, verb->example);
}

struct position request_position(struct work *work, struct request *request)
{
    const struct position position = operands_position(work, request->site, &request->rest);
    if (position.count == 0)
        request_fail_missing(work, request, "a position");
    request_expect_end(work, request);
    return position;
}

struct position request_game(struct work *work, struct request *request)
{
    const struct position game = operands_game(work, request->site, &request->rest);
    if (game.count == 0)
        request_fail_missing(work, request, "a game");
    request_expect_end(work, request);
    return game;
}

struct number option_number(struct work *work, const struct request *request, enum option option,
                            uint64_t fallback)
{
    return option_is_given(request, option) ? numeral_read(work, request->options[option])
                                            : number_of(fallback);
}

size_t option_choice(struct work *work, const struct request *request, enum option option)
{
    if (!option_is_given(request, option))
        return 0;
    const struct option_info *info = &verb_options[option];
    struct span words = span_of(info->values);
    for (size_t place = 0; words.length > 0; place++) {
        struct span word;
        span_cut(words, '|', &word, &words);
        if (span_matches(word, request->options[option]))
            return place;
    }
    work_fail(work, ERROR_SYNTAX, "%s= takes %s, not %s", info->name, info->values,
              quote(request->options[option]).string);
}

struct number_list option_list(struct work *work, const struct request *request, enum option option)
{
    struct number_list list = {0};
    if (!option_is_given(request, option))
        return list;
    struct span rest = request->options[option];
    for (bool more = true; more;) {
        struct span word;
        more = span_cut(rest, ',', &word, &rest);
        number_list_add(work, &list, numeral_read(work, word));
    }
    return list;
}
