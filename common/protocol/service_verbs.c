/* The verbs that ask about the service itself. */
#include "base/quote.h"
#include "number/reply.h"
#include "protocol/answers.h"

enum {
    PROTOCOL_VERSION = 1,
};

static const struct {
    const char *name;
    const char *text;
} topics[] = {
    {"positions",
     "a position is a game and its heaps, as in 'nim 3 4 5' ; join several with ' + ', "
     "as in 'nim 2 + kayles 4' ; N: the player to move wins ; P: the player to move "
     "loses"},
    {"misere", "with 'misere' before a position, the player who cannot move wins ; example: "
               "classify misere nim 1 1"},
    {"numbers", "a number is decimal, of any size, and _ may group its digits ; shorthands: 1e9, "
                "10^100, and F300 for a Fibonacci number ; a shorthand may end in +K or -K, as in "
                "2^64-1"},
};

static const size_t topic_count = sizeof topics / sizeof *topics;

static void describe_alias(struct work *work, const struct game_alias *alias)
{
    if (alias->summary)
        reply_step(work, "%s: %s (%s)", alias->name, alias->summary, alias->meaning);
    else
        reply_step(work, "%s: another name for %s", alias->name, alias->meaning);
}

static void list_aliases(struct work *work, struct alias_list list)
{
    for (size_t i = 0; i < list.count; i++)
        describe_alias(work, &list.items[i]);
}

void answer_games(struct work *work, struct request *request)
{
    request_expect_end(work, request);
    for (size_t i = 0; i < game_count; i++)
        reply_step(work, "%s: %s", games[i]->usage, games[i]->summary);
    list_aliases(work, builtin_aliases);
    list_aliases(work, request->site);
}

static const char *operand_usage(enum operand operand)
{
    static const char *const usages[] = {
        [OPERAND_NONE] = "",          [OPERAND_POSITION] = " POSITION", [OPERAND_GAME] = " GAME",
        [OPERAND_NUMBER] = " NUMBER", [OPERAND_NUMBERS] = " NUMBER...", [OPERAND_WORD] = " [WORD]",
    };
    return usages[operand];
}

static void summarise_verb(struct work *work, const struct verb *verb)
{
    reply_step(work, "%s%s: %s", verb->name, operand_usage(verb->operand), verb->summary);
}

static void describe_option(struct work *work, const struct option_info *option)
{
    reply_step(work, "%s=%s: %s", option->name, option->values, option->summary);
}

static bool help_verb(struct work *work, struct span word)
{
    const enum verb_id id = verb_find(word);
    if (id == VERB_NONE)
        return false;
    summarise_verb(work, &verbs[id]);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (verbs[id].options >> i & 1)
            describe_option(work, &verb_options[i]);
    reply_step(work, "example: %s", verbs[id].example);
    return true;
}

static bool help_game(struct work *work, struct alias_list site, struct span word)
{
    const struct game_alias *alias = alias_find(site, word);
    if (!alias)
        alias = alias_find(builtin_aliases, word);
    const struct game *game = game_find(alias ? span_of(alias->meaning) : word);
    if (!game)
        return false;
    if (alias)
        describe_alias(work, alias);
    reply_step(work, "%s", game->usage);
    reply_step(work, "%s", game->summary);
    reply_step(work, "move: %s", game->move_help);
    return true;
}

static bool help_topic(struct work *work, struct span word)
{
    struct span ignored;
    span_cut(word, '=', &word, &ignored);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (span_is(word, verb_options[i].name)) {
            describe_option(work, &verb_options[i]);
            return true;
        }
    }
    for (size_t i = 0; i < topic_count; i++) {
        if (span_is(word, topics[i].name)) {
            reply_format(work, " %s", topics[i].text);
            return true;
        }
    }
    return false;
}

static noreturn void fail_no_help(struct work *work, struct alias_list site, struct span word)
{
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < VERB_NONE; i++)
        suggestion_consider(&suggestion, verbs[i].name);
    suggest_games(&suggestion, site);
    for (size_t i = 0; i < topic_count; i++)
        suggestion_consider(&suggestion, topics[i].name);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        suggestion_consider(&suggestion, verb_options[i].name);
    work_fail(work, ERROR_UNKNOWN, "there is no help on %s: %s", quote(word).string,
              suggestion_hint(work, &suggestion, "help"));
}

void answer_help(struct work *work, struct request *request)
{
    const struct span word = span_next_word(&request->rest);
    request_expect_end(work, request);
    if (word.length == 0) {
        for (size_t i = 0; i < VERB_NONE; i++)
            summarise_verb(work, &verbs[i]);
        reply_step(work, "WORD is a verb, a game, an option");
        for (size_t i = 0; i < topic_count; i++)
            reply_format(work, "%s '%s'", i + 1 < topic_count ? "," : " or", topics[i].name);
    } else if (!help_verb(work, word) && !help_game(work, request->site, word) &&
               !help_topic(work, word)) {
        fail_no_help(work, request->site, word);
    }
}

void answer_version(struct work *work, struct request *request)
{
    request_expect_end(work, request);
    reply_format(work, " grundy=%s protocol=%d", PACKAGE_VERSION, PROTOCOL_VERSION);
}

void answer_ping(struct work *work, struct request *request)
{
    request_expect_end(work, request);
    reply_string(work, " pong");
}

/* The figures are the daemon's, so it writes the reply. */
void answer_stats(struct work *work, struct request *request)
{
    request_expect_end(work, request);
}

void answer_quit(struct work *work, struct request *request)
{
    request_expect_end(work, request);
    reply_string(work, " bye");
}
