/* The verbs that the client answers itself. */
#include "client/prompt/prompt.h"

#include "base/suggest.h"
#include "client/play/play.h"
#include "client/plot/plot.h"
#include "games/registry.h"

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
        .help = "usage: plot [-o FILE.svg] [from=N] [upto=N] [of=values|losing] [misere] GAME ; "
                "draws a game's losing positions, or the Grundy values of one heap ; "
                "from=N, upto=N: the range of the heap, or of the second pile ; "
                "-o FILE.svg: writes SVG, to standard output if the file is - ; "
                "example: plot upto=40 wythoff",
        .run = plot_run,
    },
    {.run = NULL},
};

const struct command *commands_find(struct span word)
{
    for (const struct command *command = commands; command->run; command++)
        if (span_is(word, command->verb.name))
            return command;
    return NULL;
}

struct reply commands_help(const struct options *options)
{
    const struct query query = query_read(options->words);
    const bool is_asked = query.verb == &help_verb || options->help;
    const struct command *topic =
        commands_find(query.verb == &help_verb ? query.operands : query.name);
    return (struct reply){is_asked && topic, span_of(""), span_of(topic ? topic->help : "")};
}

const struct verb *commands_verb(struct span word)
{
    const struct command *command = commands_find(word);
    return command ? &command->verb : verb_find(word);
}

bool commands_check_verb(struct span word)
{
    if (commands_verb(word))
        return true;
    if (syntax_is_misere(word) || game_find(word))
        return complain("a verb comes before %s, such as classify, move, explain or play",
                        quote(word).string);
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < VERB_COUNT; i++)
        suggestion_consider(&suggestion, verbs[i]->name);
    for (const struct command *command = commands; command->run; command++)
        suggestion_consider(&suggestion, command->verb.name);
    if (suggestion_is_close(&suggestion))
        return complain("unknown verb %s; did you mean %s?", quote(word).string, suggestion.name);
    return complain("unknown verb %s; grundy help lists them", quote(word).string);
}
