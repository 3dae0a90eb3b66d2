/*
 * The interactive prompt. `NAME = GAME` names a game for one run. The daemon keeps nothing between
 * requests, so the prompt writes each name out before it asks.
 */
#include "client/prompt/prompt.h"

#include "client/play/play.h"
#include "client/request/request_template.h"

/* A later definition hides an earlier one of the same name. */
struct definition {
    struct span name;
    struct span game;
    const struct definition *earlier;
};

struct prompt {
    struct link *link;
    struct span games; /* the reply to `describe`, and an item for each name that was defined */
    const struct definition *definitions; /* the latest */
};

/* Whether the line is NAME = GAME, and not a request that starts with an option. */
static bool is_definition(struct span line, struct span *name, struct span *game)
{
    if (!span_cut(line, '=', name, game))
        return false;
    const bool has_blank = words_end_with(*name, ' ');
    struct span rest = *game = words_trim(*game);
    *name = words_trim(*name);
    syntax_next_word(&rest);
    return !span_holds(*name, ' ') && (has_blank || rest.length == 0);
}

static const struct definition *find_definition(const struct prompt *prompt, struct span name)
{
    const struct definition *definition = prompt->definitions;
    while (definition && !span_matches(definition->name, name))
        definition = definition->earlier;
    return definition;
}

static bool is_free_name(struct span games, struct span name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!is_ascii_letter(name.start[i]) &&
            (i == 0 || !is_one_of(name.start[i], "0123456789-_")))
            return false;
    return name.length > 0 && query_find_game(games, name).length == 0 && !commands_verb(name) &&
           !words_look_numeric(name) && !words_include("misere to none", name);
}

static bool define(struct prompt *prompt, struct span name, const char *const *words)
{
    const bool is_new = !find_definition(prompt, name);
    if (!words[0] || words[1])
        return complain("a name stands for one game without heaps, as in: mine = subtract:1,3,4");
    if (is_new && !is_free_name(prompt->games, name))
        return complain(
            "%s is taken, or is no name: use a letter, and then letters, digits, - or _",
            quote(name).string);
    struct span game = span_of(words[0]);
    const struct reply reply = link_describe(prompt->link, game);
    if (!reply.ok)
        return display_reply(reply);
    if (span_is_rule(game)) /* it is kept as replies will spell it */
        game = reply_item_value(reply.body, "rule");
    if (is_new)
        prompt->games = pool_span("name=%.*s ; %.*s", SPAN(name), SPAN(prompt->games));
    struct definition *definition = pool_array(1, sizeof *definition);
    *definition = (struct definition){pool_copy(name), game, prompt->definitions};
    prompt->definitions = definition;
    return true;
}

/* A reply's text, with the name in the place of each rule that has one. */
static struct span with_names(const struct prompt *prompt, struct span text)
{
    struct text *out = pool_text();
    while (text.length > 0) {
        const char *start = text.start;
        struct span word = syntax_next_word(&text);
        text_append(out, words_between(start, word.start));
        for (const struct definition *named = prompt->definitions; named && span_is_rule(word);
             named = named->earlier)
            if (span_equals(named->game, word) && find_definition(prompt, named->name) == named)
                word = named->name;
        text_append(out, word);
    }
    return text_span(out);
}

static void offer_words(void *context, struct span before, struct completions *completions)
{
    const struct prompt *prompt = context;
    struct span name;
    struct span game;
    if (is_definition(before, &name, &game) && game.length == 0)
        before = span_of("describe ");
    completion_offer(before, prompt->games, completions);
}

static bool is_game_of_strings(struct span games, struct span word)
{
    if (!span_is_rule(word))
        word = reply_item_value(query_find_game(games, word), "summary");
    return span_is_rule(word) && memmem(word.start, word.length, "string ", strlen("string "));
}

/*
 * Gives the words as a shell would give arguments, with names written out; or NULL at a fault. A
 * pasted word loses a shell's quotes, but after a game of strings, double quotes belong to the
 * position.
 */
static const char *const *split_line(const struct prompt *prompt, struct span line)
{
    const char **words = pool_array(line.length + 1, sizeof *words);
    const char *quotes = "'\"";
    for (size_t count = 0; (line = span_skip_blanks(line)).length > 0; count++) {
        struct span word;
        if (!is_one_of(line.start[0], quotes))
            word = syntax_next_word(&line);
        else if (!span_cut(span_skip(line, 1), line.start[0], &word, &line))
            return NULL;
        if (find_definition(prompt, word))
            word = find_definition(prompt, word)->game;
        if (is_game_of_strings(prompt->games, word))
            quotes = "'";
        words[count] = pool_copy(word).start;
    }
    return words;
}

static void ask(const struct prompt *prompt, struct span request, bool as_is)
{
    struct reply reply = fit_request(prompt->link, &request, as_is);
    if (reply.ok)
        reply = link_ask(prompt->link, request);
    if (reply.ok && query_read(request).verb->operand == OPERAND_POSITION)
        reply.body = with_names(prompt, reply.body);
    display_reply(reply);
}

static void show_overview(const struct prompt *prompt)
{
    for (const struct command *command = commands; command->run; command++)
        screen_say("%s: %s", command->verb.name, command->verb.summary);
    ask(prompt, span_of("help"), false);
    screen_say("NAME = GAME names a game until you leave.");
    screen_say("Tab completes a word, Up and Ctrl-R recall a line, and Ctrl-C cancels a request.");
}

/* The words are read as a command line is, for the options of play and plot. False to leave. */
static bool obey(const struct prompt *prompt, const char *const *words)
{
    struct options options;
    if (!words[0] || !options_parse(&options, words))
        return true;
    options.words = query_arrange(options.words);
    const struct query query = query_read(options.words);
    const struct command *command = commands_find(query.name);
    if (words_include("quit exit", query.name))
        return false;
    if (commands_help(&options).ok) {
        display_reply(commands_help(&options));
    } else if (options.help || words_include("help ?", options.words)) {
        show_overview(prompt);
    } else if (options.version || options.socket || options.local || options.retry != SIZE_MAX ||
               (!command && __builtin_popcount(options.given) > options.as_is)) {
        complain("such an option works only on the command line, and not at the prompt");
    } else if (command) {
        if (options_suit(&options, command->mode))
            command->run(prompt->link, &options);
    } else if (!query.verb && play_has_action(query.name)) {
        complain("%s works in a game, and none is going on; play POSITION starts one",
                 quote(query.name).string);
    } else if (commands_check_verb(query.name)) {
        ask(prompt, options.words, options.as_is);
    }
    return true;
}

enum status prompt_run(struct link *link)
{
    const struct reply games = link_describe(link, span_of(""));
    struct prompt prompt = {link, .games = games.ok ? games.body : span_of("")};
    screen_say("%s. Try: move fibonacci 85, play nim 3 4 5, plot wythoff, help, quit",
               PACKAGE_STRING);
    struct editor *editor = editor_open(offer_words, &prompt, true);
    const struct pool_block *mark = pool_mark();
    for (struct span line, name, game; editor_read(editor, "grundy> ", &line);) {
        span_strip(&line, "$ "); /* as pasted from the manual */
        span_strip(&line, "grundy ");
        const bool defines = is_definition(line, &name, &game);
        const char *const *words = split_line(&prompt, defines ? game : line);
        if (!words)
            complain("a quotation mark is not closed");
        else if (defines && define(&prompt, name, words))
            mark = pool_mark(); /* so the definition stays */
        else if (!defines && !obey(&prompt, words))
            break;
        pool_release(mark);
    }
    editor_close(editor);
    return STATUS_OK;
}
