/* `help` and `games`: what the service tells people of itself. */
#include "base/quote.h"
#include "number/reply.h"
#include "protocol/request.h"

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
        reply_step(work, "%s: another name for %s", alias->name, alias_meaning(work, alias));
}

static void list_aliases(struct work *work, struct alias_list list)
{
    for (size_t i = 0; i < list.count; i++)
        describe_alias(work, &list.items[i]);
}

static void answer_games(struct work *work, struct request *request)
{
    for (size_t i = 0; i < game_count; i++)
        reply_step(work, "%s: %s", games[i]->usage, games[i]->summary);
    list_aliases(work, builtin_aliases);
    list_aliases(work, request->site);
}

const struct verb games_verb = {
    .name = "games",
    .summary = "the games and their rules",
    .example = "games",
    .reply = {{"items", MEMBER_ITEMS}},
    .answer = answer_games,
};

static void summarise_verb(struct work *work, const struct verb *verb)
{
    static const char *const operands[] = {
        [OPERAND_NONE] = "",         [OPERAND_POSITION] = "POSITION", [OPERAND_GAME] = "GAME",
        [OPERAND_NUMBER] = "NUMBER", [OPERAND_NUMBERS] = "NUMBER...", [OPERAND_WORD] = "WORD",
    };
    const char *operand = operands[verb->operand];
    if (verb->operand_is_optional)
        operand = work_format(work, "[%s]", operand);
    reply_step(work, "%s%s%s: %s", verb->name, *operand ? " " : "", operand, verb->summary);
}

static void describe_option(struct work *work, const struct verb_option *option)
{
    reply_step(work, "%s%s%s: %s", option->name, verb_option_sign(option), option->values,
               option->summary);
}

static bool help_on_verb(struct work *work, struct span word)
{
    const struct verb *verb = verb_find(word);
    if (!verb)
        return false;
    summarise_verb(work, verb);
    for (size_t i = 0; verb->options[i]; i++)
        describe_option(work, verb->options[i]);
    reply_step(work, "example: %s", verb->example);
    return true;
}

static bool help_on_game(struct work *work, struct alias_list site, struct span word)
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

static bool help_on_topic(struct work *work, struct span word)
{
    struct span ignored;
    span_cut(word, '=', &word, &ignored);
    const struct verb_option *option = verb_find_option(NULL, word);
    if (option) {
        describe_option(work, option);
        return true;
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
    for (size_t i = 0; i < VERB_COUNT; i++)
        suggestion_consider(&suggestion, verbs[i]->name);
    suggest_games(&suggestion, site);
    for (size_t i = 0; i < topic_count; i++)
        suggestion_consider(&suggestion, topics[i].name);
    for (size_t i = 0; i < VERB_COUNT; i++)
        request_suggest_options(&suggestion, verbs[i]);
    work_fail(work, ERROR_UNKNOWN, "there is no help on %s: %s", quote(word).string,
              suggestion_hint(work, &suggestion, "help"));
}

static void answer_help(struct work *work, struct request *request)
{
    const struct span word = syntax_next_word(&request->rest);
    request_expect_end(work, request);
    if (word.length == 0) {
        for (size_t i = 0; i < VERB_COUNT; i++)
            summarise_verb(work, verbs[i]);
        reply_step(work, "WORD is a verb, a game, an option");
        for (size_t i = 0; i < topic_count; i++)
            reply_format(work, "%s '%s'", i + 1 < topic_count ? "," : " or", topics[i].name);
        return;
    }
    /* A site's name may be a verb's too. */
    const bool is_game = help_on_game(work, request->site, word);
    if (!help_on_verb(work, word) && !is_game && !help_on_topic(work, word))
        fail_no_help(work, request->site, word);
}

const struct verb help_verb = {
    .name = "help",
    .summary = "the verbs, or more about one word",
    .example = "help moves",
    .operand = OPERAND_WORD,
    .operand_is_optional = true,
    .reply = {{"items", MEMBER_ITEMS}},
    .answer = answer_help,
};
