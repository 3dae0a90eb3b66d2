/* The interactive prompt. */
#include "client/prompt/prompt.h"

#include <argz.h>
#include <stdlib.h>

#include "base/quote.h"
#include "client/play/play.h"
#include "client/prompt/commands.h"
#include "client/prompt/names.h"
#include "client/request/query.h"
#include "client/terminal/dialogue.h"
#include "client/terminal/editor.h"
#include "client/terminal/screen.h"
#include "client/util/words.h"

struct prompt {
    struct completer completer;
    struct dialogue dialogue;
    request_fitter *fit;
    struct text games; /* the daemon's, and those that were named here */
};

static void offer_words(const struct completer *self, struct span before,
                        struct completions *completions)
{
    const struct prompt *prompt = (const struct prompt *)self;
    struct span name;
    struct span game;
    if (names_is_definition(before, &name, &game) && game.length == 0)
        before = span_of("describe ");
    completion_offer(before, text_span(&prompt->games), completions);
}

static bool is_game_of_strings(struct span games, struct span word)
{
    if (!span_is_rule(word))
        word = reply_item_value(query_find_game(games, word), "summary");
    return span_is_rule(word) && memmem(word.start, word.length, "string ", strlen("string "));
}

/*
 * Appends each word as a C string, with names written out. A pasted word loses a shell's quotes,
 * but after a game of strings, double quotes belong to the position.
 */
static bool split_line(struct span games, struct span line, struct text *words)
{
    const char *quotes = "'\"";
    for (struct span word; (line = span_skip_blanks(line)).length > 0;) {
        if (!is_one_of(line.start[0], quotes))
            word = syntax_next_word(&line);
        else if (!span_cut(span_skip(line, 1), line.start[0], &word, &line))
            return complain("a quotation mark is not closed");
        if (is_game_of_strings(games, word))
            quotes = "'";
        text_format(words, "%.*s%c", SPAN(names_expand(games, word)), '\0');
    }
    return true;
}

static void ask(struct prompt *prompt, struct span request)
{
    struct dialogue *dialogue = &prompt->dialogue;
    if (!dialogue_ask(dialogue, "%.*s", SPAN(request)))
        return;
    struct text body = {0};
    if (query_read(request).verb->operand == OPERAND_POSITION) {
        names_shorten(text_span(&prompt->games), dialogue->reply.body, &body);
        dialogue->reply.body = text_span(&body);
    }
    dialogue_show(dialogue);
    text_free(&body);
}

static void show_overview(struct prompt *prompt)
{
    for (size_t i = 0; i < commands_count; i++)
        screen_say("%s: %s", commands[i].verb.name, commands[i].verb.summary);
    ask(prompt, span_of("help"));
    screen_say("NAME = GAME names a game until you leave.");
    screen_say("Tab completes a word, Up and Ctrl-R recall a line, and Ctrl-C cancels a request.");
}

/* Returns false to leave. */
static bool obey_options(struct prompt *prompt, struct options *options)
{
    struct link *link = prompt->dialogue.link;
    query_arrange(&options->words);
    const struct query query = query_read(text_span(&options->words));
    const bool wants_help = options->help || query.verb == &help_verb || span_is(query.name, "?");
    const struct command *command =
        commands_find(query.verb == &help_verb ? query.rest : query.name);
    if (query.verb == &quit_verb || span_is(query.name, "exit"))
        return false;
    if (wants_help && command) {
        const struct reply help = commands_help(command);
        display_reply(&help);
    } else if (wants_help && (options->help || query.rest.length == 0)) {
        show_overview(prompt);
    } else if (options->version || options->socket || options->local ||
               options_has(options, "--retry") ||
               (!command && __builtin_popcountll(options->given) > options->as_is)) {
        complain("such an option works only on the command line, and not at the prompt");
    } else if (command) {
        if (options_suit(options, command->mode) && prompt->fit(link, options) == STATUS_OK)
            command->run(link, options, query_read(text_span(&options->words)).rest);
    } else if (!query.verb && play_has_action(query.name)) {
        complain("%s works in a game, and none is going on; play POSITION starts one",
                 quote(query.name).string);
    } else if (commands_check_verb(query.name) && prompt->fit(link, options) == STATUS_OK) {
        ask(prompt, text_span(&options->words));
    }
    return true;
}

/* The words are read as a command line is, so that the options of play and plot work here too. */
static bool obey_words(struct prompt *prompt, struct span words)
{
    const size_t count = 1 + argz_count(words.start, words.length);
    char **arguments = allocate(count + 1, sizeof *arguments);
    argz_extract(words.start, words.length, arguments + 1);
    struct options options;
    const bool goes_on =
        !options_parse(&options, (int)count, arguments) || obey_options(prompt, &options);
    options_free(&options);
    free(arguments);
    return goes_on;
}

static bool obey(struct prompt *prompt, struct span line)
{
    span_strip(&line, "$ "); /* as pasted from the manual */
    span_strip(&line, "grundy ");
    struct span name;
    struct span game;
    const bool defines = names_is_definition(line, &name, &game);
    struct text words = {0};
    bool goes_on = true;
    const bool is_split = split_line(text_span(&prompt->games), defines ? game : line, &words);
    if (is_split && !defines && words.length > 0)
        goes_on = obey_words(prompt, text_span(&words));
    else if (is_split && defines && argz_count(words.bytes, words.length) == 1)
        names_define(&prompt->dialogue, &prompt->games, name, span_of(words.bytes));
    else if (is_split && defines)
        complain("a name stands for one game without heaps, as in: mine = subtract:1,3,4");
    text_free(&words);
    return goes_on;
}

enum status prompt_run(struct link *link, request_fitter *fit)
{
    struct prompt prompt = {.completer = {offer_words}, .dialogue = {.link = link}, .fit = fit};
    link_list_games(link, &prompt.games);
    screen_say("%s. Try: move fibonacci 85, play nim 3 4 5, plot wythoff, help, quit",
               PACKAGE_STRING);

    struct editor *editor = editor_open(&prompt.completer, true);
    for (struct span line; editor_read(editor, "grundy> ", &line) && obey(&prompt, line);)
        ;
    editor_close(editor);

    text_free(&prompt.games);
    return STATUS_OK;
}
