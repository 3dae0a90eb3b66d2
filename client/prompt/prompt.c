/* The interactive prompt. */
#include "client/prompt/prompt.h"

#include <histedit.h>

#include "base/quote.h"
#include "client/play/play.h"
#include "client/prompt/commands.h"
#include "client/request/query.h"
#include "client/terminal/dialogue.h"
#include "client/terminal/editor.h"
#include "client/terminal/screen.h"
#include "client/util/words.h"
#include "protocol/core.h"

struct prompt {
    struct completer completer;
    struct dialogue dialogue;
    struct text games;
    struct text request; /* the last line, with its words in their places */
};

static void offer_words(const struct completer *self, struct span before,
                        struct completions *completions)
{
    const struct prompt *prompt = (const struct prompt *)self;
    completion_offer(before, text_span(&prompt->games), completions);
}

static void show_help(const struct command *command)
{
    const struct reply reply = commands_help(command);
    display_reply(&reply);
}

static bool is_quote(char letter)
{
    return letter == '\'' || letter == '"';
}

/* A rule gets the quotes that a shell would need, unless it is within some already. */
static void write_command_line(struct text *out, struct span line)
{
    bool quoted = false;
    text_append_string(out, "grundy ");
    for (const char *copied = line.start; line.length > 0; copied = line.start) {
        const struct span word = syntax_next_word(&line);
        const char *mark = span_is_rule(word) && !quoted ? "'" : "";
        text_format(out, "%.*s%s%.*s%s", SPAN(words_between(copied, word.start)), mark, SPAN(word),
                    mark);
        for (size_t i = 0; i < word.length; i++)
            quoted ^= is_quote(word.start[i]);
    }
    text_append_char(out, '\0');
}

/* The line is read as a shell would read it, so that the command's options work here too. */
static void run_command(struct link *link, const struct command *command, struct span line)
{
    struct text string = {0};
    write_command_line(&string, line);
    Tokenizer *tokenizer = tok_init(NULL);
    union {
        const char **split;
        char *const *parsed;
    } words;
    int count = 0;
    struct options options = {0};
    if (tok_str(tokenizer, string.bytes, &count, &words.split) != 0) {
        complain("a quotation mark is not closed");
    } else if (options_parse(&options, count, words.parsed) &&
               options_suit(&options, command->mode)) {
        query_arrange(&options.words);
        if (options.help || options.version || options.socket || options.local ||
            options_has(&options, "--retry"))
            show_help(command);
        else
            command->run(link, &options, query_read(text_span(&options.words)).rest);
    }
    options_free(&options);
    tok_end(tokenizer);
    text_free(&string);
}

static void ask(struct dialogue *dialogue, struct span line)
{
    if (commands_check_verb(query_read(line).name) && dialogue_ask(dialogue, "%.*s", SPAN(line)))
        dialogue_show(dialogue);
}

static void help(struct dialogue *dialogue, struct span line, struct span topic)
{
    const struct command *command = commands_find(topic);
    if (command) {
        show_help(command);
        return;
    }
    for (size_t i = 0; i < commands_count && topic.length == 0; i++)
        screen_say("%s: %s", commands[i].verb.name, commands[i].verb.summary);
    ask(dialogue, line);
    if (topic.length == 0)
        screen_say(
            "Tab completes a word, Up and Ctrl-R recall a line, and Ctrl-C cancels a request.");
}

/* A pasted rule comes in a shell's quotes. One within a word stays: 1'000 is not two heaps. */
static void unquote(struct span line, struct text *out)
{
    out->length = 0;
    for (size_t at = 0; at < line.length; at++) {
        const bool at_edge = at == 0 || is_blank(line.start[at - 1]) || at + 1 == line.length ||
                             is_blank(line.start[at + 1]);
        if (!at_edge || !is_quote(line.start[at]))
            text_append_char(out, line.start[at]);
    }
}

/* Returns false to leave. */
static bool obey(struct prompt *prompt, struct span line)
{
    struct dialogue *dialogue = &prompt->dialogue;
    struct text *request = &prompt->request;
    span_strip(&line, "grundy "); /* as pasted from the manual */
    if (span_is(line, "?") || span_is(line, "--help"))
        line = span_of("help");
    unquote(line, request);
    query_arrange(request);
    const struct query query = query_read(text_span(request));
    const struct command *command = commands_find(query.name);
    if (query.verb == &quit_verb || span_is(line, "exit"))
        return false;
    if (command)
        run_command(dialogue->link, command, line);
    else if (query.verb == &help_verb)
        help(dialogue, line, query.rest);
    else if (!query.verb && play_has_action(query.name))
        complain("%s works in a game, and none is going on; play POSITION starts one",
                 quote(query.name).string);
    else if (!core_is_silent(line))
        ask(dialogue, text_span(request));
    return true;
}

enum status prompt_run(struct link *link)
{
    struct prompt prompt = {.completer = {offer_words}, .dialogue = {.link = link}};
    link_list_games(link, &prompt.games);
    screen_say("%s. Try: move fibonacci 85, play nim 3 4 5, plot wythoff, help, quit",
               PACKAGE_STRING);

    struct editor *editor = editor_open(&prompt.completer, true);
    for (struct span line; editor_read(editor, "grundy> ", &line) && obey(&prompt, line);)
        ;
    editor_close(editor);

    text_free(&prompt.games);
    text_free(&prompt.request);
    return STATUS_OK;
}
