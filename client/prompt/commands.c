/* The verbs that the client answers itself. */
#include "client/prompt/commands.h"

#include "base/quote.h"
#include "base/suggest.h"
#include "client/play/play.h"
#include "client/plot/plot.h"
#include "client/terminal/dialogue.h"

const struct command commands[] = {
    {
        .verb = {.name = "play",
                 .operand = OPERAND_POSITION,
                 .summary = "a game against the computer"},
        .mode = MODE_PLAY,
        .help = "usage: play [--first me|computer] POSITION ; "
                "plays any position against you, and wins whenever it can ; "
                "--first: who starts, which it otherwise asks ; "
                "in the game, type a move, or hint, why, moves, show, undo, help or quit ; "
                "example: play nim 3 4 5",
        .run = play_run,
    },
    {
        .verb = {.name = "plot",
                 .operand = OPERAND_GAME,
                 .options = {&option_from, &option_upto},
                 .summary = "a picture of a game's losing positions or Grundy values"},
        .mode = MODE_PLOT,
        .help = "usage: plot [-o FILE.svg] [from=N] [upto=N] [misere] GAME ; "
                "draws a game's losing positions, or the Grundy values of one heap ; "
                "from=N, upto=N: the range of the heap, or of the second pile ; "
                "-o FILE.svg: writes SVG, to standard output if the file is - ; "
                "example: plot upto=40 wythoff",
        .run = plot_run,
    },
};

const size_t commands_count = sizeof commands / sizeof *commands;

const struct command *commands_find(struct span word)
{
    for (size_t i = 0; i < commands_count; i++)
        if (span_is(word, commands[i].verb.name))
            return &commands[i];
    return NULL;
}

struct reply commands_help(const struct command *command)
{
    return (struct reply){.ok = true, .code = span_of(""), .body = span_of(command->help)};
}

const struct verb *commands_verb(struct span word)
{
    const struct command *command = commands_find(word);
    if (command)
        return &command->verb;
    return verb_find(word);
}

void commands_list_games(struct link *link, struct text *games)
{
    struct link *local = link ? NULL : link_open(&(struct options){.local = true});
    struct dialogue dialogue = {.link = link ? link : local};
    if (dialogue_try(&dialogue, "describe"))
        text_append(games, dialogue.reply.body);
    if (local)
        link_close(local);
}

static bool names_game(struct span word)
{
    struct span parameter;
    span_cut(word, ':', &word, &parameter);
    struct text games = {0};
    commands_list_games(NULL, &games);
    bool found = false;
    for (struct span rest = text_span(&games), game; reply_next_item(&rest, &game);)
        found |= span_matches(word, syntax_value(game, "name"));
    text_free(&games);
    return found;
}

bool commands_check_verb(struct span word)
{
    if (commands_verb(word))
        return true;
    if (scanner_start(word).kind == WORD_MISERE || span_is_rule(word) || names_game(word))
        return complain("a verb comes before %s, such as classify, move, explain or play",
                        quote(word).string);
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < VERB_COUNT; i++)
        suggestion_consider(&suggestion, verbs[i]->name);
    for (size_t i = 0; i < commands_count; i++)
        suggestion_consider(&suggestion, commands[i].verb.name);
    if (suggestion_is_close(&suggestion))
        return complain("unknown verb %s; did you mean %s?", quote(word).string, suggestion.name);
    return complain("unknown verb %s; grundy help lists them", quote(word).string);
}
