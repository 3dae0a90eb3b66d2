/* Reads a request's verb and its key=value options. */
#include "protocol/request.h"

#include "base/quote.h"
#include "number/numeral.h"
#include "tables/table.h"

static noreturn void fail_unknown_verb(struct work *work, const struct request *request,
                                       struct span word)
{
    if (game_find(word) || alias_find(request->site, word) || syntax_is_misere(word))
        work_fail(work, ERROR_UNKNOWN,
                  "%s is no verb: put one such as 'classify' or 'move' before the position",
                  quote(word).string);
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < VERB_COUNT; i++)
        suggestion_consider(&suggestion, verbs[i]->name);
    work_fail(work, ERROR_UNKNOWN, "no verb is called %s: %s", quote(word).string,
              suggestion_hint(work, &suggestion, "help"));
}

void request_suggest_options(struct suggestion *suggestion, const struct verb *verb)
{
    for (size_t i = 0; verb->options[i]; i++)
        suggestion_consider(suggestion, verb->options[i]->name);
    suggestion_consider(suggestion, option_scan.name);
    suggestion_consider(suggestion, option_search.name);
}

static noreturn void fail_unknown_option(struct work *work, const struct verb *verb,
                                         struct span key)
{
    struct suggestion suggestion = {.word = key};
    request_suggest_options(&suggestion, verb);
    if (suggestion_is_close(&suggestion))
        work_fail(work, ERROR_SYNTAX, "%s is no option of '%s': did you mean %s=?",
                  quote(key).string, verb->name, suggestion.name);
    const char *usage = "";
    for (const struct verb_option *const *option = verb->options; *option; option++)
        usage = work_format(work, "%s %s%s%s", usage, (*option)->name, verb_option_sign(*option),
                            (*option)->values);
    work_fail(work, ERROR_SYNTAX, "%s is no option of '%s', which takes%s", quote(key).string,
              verb->name, *usage ? usage : " none of its own");
}

static bool read_option(struct work *work, struct request *request)
{
    struct span rest = request->rest;
    struct span key;
    struct span value;
    if (!syntax_next_option(&rest, &key, &value))
        return false;
    if (request->verb->operand == OPERAND_WORD && value.length == 0)
        return false; /* it is the operand, as in `help max=` */
    const struct verb_option *option = verb_find_option(request->verb, key);
    if (!option)
        fail_unknown_option(work, request->verb, key);
    if (option_is_given(request, option))
        work_fail(work, ERROR_SYNTAX, "%s%s is given twice", option->name,
                  verb_option_sign(option));
    if (!*verb_option_sign(option) && value.start != key.start)
        work_fail(work, ERROR_SYNTAX, "this option is written %s%s, without =", option->name,
                  option->values);
    if (value.length == 0)
        work_fail(work, ERROR_SYNTAX, "%s= has no value: write %s=%s, without spaces", option->name,
                  option->name, option->values);
    request->given[request->given_count++] = (struct given_option){option, value};
    request->rest = rest;
    return true;
}

void request_read(struct work *work, struct request *request)
{
    const struct span word = syntax_next_word(&request->rest);
    request->place = verb_place(word);
    request->verb = verbs[request->place];
    if (!request->verb)
        fail_unknown_verb(work, request, word);
    request->given_count = 0;
    while (read_option(work, request))
        continue;
    work->tables->scan = option_positive(work, request, &option_scan, 0).word;
    search_budget_set(work, option_positive(work, request, &option_search, 0).word);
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
              quote(word).string, request->verb->example);
}

void request_fail_missing(struct work *work, const struct request *request, const char *operand)
{
    const struct verb *verb = request->verb;
    work_fail(work, ERROR_SYNTAX, "'%s' needs %s, as in '%s'", verb->name, operand, verb->example);
}

FLAT const struct position *request_position(struct work *work, struct request *request)
{
    const struct position *position = operands_position(work, request->site, &request->rest);
    if (!position)
        request_fail_missing(work, request, "a position");
    request_expect_end(work, request);
    return position;
}

const struct rules *request_game(struct work *work, struct request *request)
{
    const struct rules *game = operands_game(work, request->site, &request->rest);
    if (!game)
        request_fail_missing(work, request, "a game");
    request_expect_end(work, request);
    return game;
}

struct number option_number(struct work *work, const struct request *request,
                            const struct verb_option *option, uint64_t fallback)
{
    return option_is_given(request, option) ? numeral_read(work, option_value(request, option))
                                            : number_of(fallback);
}

struct number option_positive(struct work *work, const struct request *request,
                              const struct verb_option *option, uint64_t fallback)
{
    if (!option_is_given(request, option))
        return number_of(fallback);
    const struct number number = numeral_read(work, option_value(request, option));
    if (number_is(number, 0))
        work_fail(work, ERROR_SYNTAX, "%s= must be at least 1", option->name);
    return number;
}

size_t option_choice(struct work *work, const struct request *request,
                     const struct verb_option *option)
{
    if (!option_is_given(request, option))
        return 0;
    struct span words = span_of(option->values);
    for (size_t place = 0; words.length > 0; place++) {
        struct span word;
        span_cut(words, '|', &word, &words);
        if (span_matches(word, option_value(request, option)))
            return place;
    }
    work_fail(work, ERROR_SYNTAX, "%s= takes %s, not %s", option->name, option->values,
              quote(option_value(request, option)).string);
}

struct number_list option_list(struct work *work, const struct request *request,
                               const struct verb_option *option)
{
    struct number_list list = {0};
    if (!option_is_given(request, option))
        return list;
    struct span rest = option_value(request, option);
    for (bool more = true; more;) {
        struct span word;
        more = span_cut(rest, ',', &word, &rest);
        number_list_add(work, &list, numeral_read(work, word));
    }
    return list;
}
