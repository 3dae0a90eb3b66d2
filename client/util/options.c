/*
 * The command line: the table of options, its parser and --help. getopt cannot serve, since words
 * of a request may start with a dash.
 */
#include "client/util/options.h"

#include "base/quote.h"
#include "base/suggest.h"
#include "client/util/console.h"
#include "client/util/words.h"
#include "protocol/verbs.h"
#include "syntax/words.h"

#define AT(member) offsetof(struct options, member)

enum {
    DEFAULT_RETRY_SECONDS = 10,
    STREAMS = MODE_RECORDS | MODE_LINES,
    SCRIPTED = MODE_SINGLE | STREAMS,
    ANYWHERE = SCRIPTED | MODE_PROMPT | MODE_PLAY | MODE_PLOT,
};

const struct client_option options_table[] = {
    {"--win", 0, ARGUMENT_TEXT, "TEXT", AT(win), SCRIPTED, "print TEXT for a win"},
    {"--lose", 0, ARGUMENT_TEXT, "TEXT", AT(lose), SCRIPTED, "and TEXT for a loss"},
    {"--each", 0, ARGUMENT_TEXT, "TEXT", AT(each), MODE_SINGLE | MODE_RECORDS, "and for each move"},
    {"--json", 0, ARGUMENT_NONE, NULL, AT(json), SCRIPTED, "print JSON objects"},
    {"--quiet", 'q', ARGUMENT_NONE, NULL, AT(quiet), SCRIPTED, "exit 0 (win) or 1"},
    {"--output", 'o', ARGUMENT_PATH, "FILE", AT(output), MODE_PLOT, "plot, law: write it"},
    {"--first", 0, ARGUMENT_CHOICE, "me|computer", AT(first), MODE_PLAY, "play: who starts"},
    {"--socket", 's', ARGUMENT_PATH, "PATH", AT(socket), ANYWHERE, "or tcp:HOST:PORT"},
    {"--local", 0, ARGUMENT_NONE, NULL, AT(local), ANYWHERE, "use no daemon"},
    {"--limit", 0, ARGUMENT_LIMIT, "NAME=N", AT(limits), ANYWHERE, "as memory_mib=8000"},
    {"--retry", 0, ARGUMENT_COUNT, "SECONDS", AT(retry), ANYWHERE, "wait for the daemon"},
    {"--input", 'i', ARGUMENT_PATH, "FILE", AT(input), STREAMS, "read FILE"},
    {"--skip", 0, ARGUMENT_COUNT, "N", AT(skip), STREAMS, "ignore N lines"},
    {"--count-line", 0, ARGUMENT_NONE, NULL, AT(count_line), MODE_RECORDS, "a count comes first"},
    {"--no-count-line", 0, ARGUMENT_NONE, NULL, AT(no_count_line), MODE_RECORDS,
     "no count comes first"},
    {"--until", 0, ARGUMENT_TEXT, "RECORD", AT(until), MODE_RECORDS, "stop at it, as '0 0'"},
    {"--sized", 0, ARGUMENT_NONE, NULL, AT(sized), MODE_RECORDS, "n, and then n heaps"},
    {"--head", 0, ARGUMENT_TEXT, "FORMAT", AT(head), MODE_RECORDS, "fields above them all"},
    {"--record", 0, ARGUMENT_TEXT, "FORMAT", AT(record), MODE_RECORDS, "such as 'n m set*m'"},
    {"--records", 0, ARGUMENT_TEXT, "NAME", AT(records), MODE_RECORDS, "so many to each head"},
    {"--as-is", 0, ARGUMENT_NONE, NULL, AT(as_is), MODE_SINGLE | MODE_RECORDS | MODE_PLAY,
     "each field is a heap"},
    {"--separator", 0, ARGUMENT_TEXT, "CHAR", AT(separator), MODE_RECORDS, "between fields"},
    {"--help", 'h', ARGUMENT_NONE, NULL, AT(help), ANYWHERE, "show this"},
    {"--version", 'V', ARGUMENT_NONE, NULL, AT(version), ANYWHERE, "show the version"},
};

const size_t options_count = sizeof options_table / sizeof *options_table;

_Static_assert(sizeof options_table / sizeof *options_table <= 32, "`given` has 32 bits");

static const struct client_option *find_long(struct span name)
{
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < options_count; i++) {
        if (span_is(name, options_table[i].name))
            return &options_table[i];
        suggestion_consider(&suggestion, options_table[i].name);
    }
    const struct verb_option *option = verb_find_option(NULL, span_skip(name, 2));
    if (option)
        complain("no option %s; did you mean %s=%s, after the verb?", quote(name).string,
                 option->name, option->values);
    else if (suggestion_is_close(&suggestion))
        complain("no option %s; did you mean %s?", quote(name).string, suggestion.name);
    else
        complain("no option %s; grundy --help lists them", quote(name).string);
    return NULL;
}

static const struct client_option *find_letter(char letter)
{
    for (size_t i = 0; i < options_count; i++)
        if (options_table[i].letter == letter)
            return &options_table[i];
    complain("no option %s; grundy --help lists them",
             quote((struct span){(const char[]){'-', letter}, 2}).string);
    return NULL;
}

static bool is_choice(const char *value, const char *choices)
{
    struct span choice;
    for (struct span rest = span_of(choices); rest.length > 0;) {
        span_cut(rest, '|', &choice, &rest);
        if (choice.length == strlen(value) && !memcmp(choice.start, value, choice.length))
            return true;
    }
    return false;
}

static const struct limit_setting *find_limit(struct span name)
{
    span_strip(&name, "limits."); /* as refusals write it */
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        if (span_is(name, limit_settings[i].name))
            return &limit_settings[i];
    struct text names = {0};
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        text_format(&names, "%s%s", i > 0 ? ", " : "", limit_settings[i].name);
    complain("--limit knows no %s; it sets %.*s", quote(name).string, (int)names.length,
             names.bytes);
    text_free(&names);
    return NULL;
}

static bool store_limit(struct limits *limits, const char *argument)
{
    struct span name;
    struct span digits;
    if (!span_cut(span_of(argument), '=', &name, &digits))
        return complain("--limit takes NAME=N, such as memory_mib=8000, not %s",
                        quote(name).string);
    const struct limit_setting *limit = find_limit(words_trim(name));
    if (!limit)
        return false;
    size_t value = 0;
    if (!words_to_count(words_trim(digits), &value) || value < limit->least || value > limit->most)
        return complain("--limit %s takes plain digits, from %zu to %zu, not %s", limit->name,
                        limit->least, limit->most, quote(digits).string);
    memcpy((char *)limits + limit->offset, &value, sizeof value);
    return true;
}

static bool store(struct options *options, const struct client_option *option, const char *value)
{
    void *member = (char *)options + option->offset;
    options->given |= 1U << (option - options_table);
    if (option->argument == ARGUMENT_NONE) {
        *(bool *)member = true;
        return !value || complain("%s takes no value", option->name);
    }
    if (!value)
        return complain("%s needs a value: %s %s", option->name, option->name, option->value);
    if (option->argument == ARGUMENT_LIMIT)
        return store_limit(member, value);
    if (option->argument == ARGUMENT_COUNT)
        return words_to_count(span_of(value), member) ||
               complain("%s takes a number, not %s", option->name, quote(span_of(value)).string);
    if (option->argument == ARGUMENT_CHOICE && !is_choice(value, option->value))
        return complain("%s takes %s, not %s", option->name, option->value,
                        quote(span_of(value)).string);
    *(const char **)member = value;
    return true;
}

/* The arguments not yet read. */
struct arguments {
    char *const *next;
    char *const *end;
};

static const char *take_argument(struct arguments *arguments)
{
    return arguments->next < arguments->end ? *arguments->next++ : NULL;
}

/* --name, --name VALUE or --name=VALUE */
static bool read_long(struct options *options, const char *word, struct arguments *arguments)
{
    const char *equals = strchr(word, '=');
    const struct client_option *option =
        find_long(equals ? words_between(word, equals) : span_of(word));
    if (!option)
        return false;
    if (equals)
        return store(options, option, equals + 1);
    return store(options, option,
                 option->argument == ARGUMENT_NONE ? NULL : take_argument(arguments));
}

/* -q, -s PATH, -sPATH or -qs PATH */
static bool read_letters(struct options *options, const char *word, struct arguments *arguments)
{
    for (size_t i = 0; i < options_count; i++)
        if (!strcmp(word, options_table[i].name + 1))
            return complain("no option %s; did you mean -%s?", word, word);
    for (const char *letter = word + 1; *letter; letter++) {
        const struct client_option *option = find_letter(*letter);
        if (!option)
            return false;
        if (option->argument != ARGUMENT_NONE)
            return store(options, option, letter[1] ? letter + 1 : take_argument(arguments));
        store(options, option, NULL);
    }
    return true;
}

/*
 * Line ends count as blanks, so that the arguments always make one request. A comment in a rule
 * ends with its line, so it goes first. An argument such as #.# holds no call, and is a string.
 */
static void add_words(struct text *words, const char *argument)
{
    if (words->length > 0)
        text_append_char(words, ' ');
    size_t start = words->length;
    text_append_string(words, argument);
    if (strchr(argument, '(') && strpbrk(argument, " \n"))
        words->length = start + syntax_drop_comments(words->bytes + start, words->length - start);
    for (size_t i = start; i < words->length; i++)
        if (is_one_of(words->bytes[i], "\r\n"))
            words->bytes[i] = ' ';
}

/* -3 is left to be refused as a number, with the cause, and -++- is a string. */
static bool is_option(const char *word)
{
    return word[0] == '-' && (is_letter_byte(word[strspn(word, "-")]) || !strcmp(word, "--"));
}

static bool agree(const struct options *options)
{
    if (options->json && (options->win || options->lose || options->each || options->quiet))
        return complain("--json does not go with --win, --lose, --each or --quiet");
    if (options_has(options, "--limit") && !options->local)
        return complain("--limit needs --local, since a daemon has limits of its own");
    if (options->sized && options->record)
        return complain("--sized is --record 'n heaps*n': give only one of them");
    if (options->count_line && options->no_count_line)
        return complain("--count-line does not go with --no-count-line");
    if (options->records && !options->head)
        return complain("--records names a field of --head, as in --head 'k m' --records m");
    return true;
}

bool options_parse(struct options *options, int count, char *const *arguments)
{
    *options = (struct options){.retry = DEFAULT_RETRY_SECONDS, .limits = default_limits};
    struct arguments rest = {arguments + 1, arguments + count};
    bool words_only = false;
    for (const char *word; (word = take_argument(&rest));) {
        if (words_only || !is_option(word))
            add_words(&options->words, word);
        else if (!strcmp(word, "--"))
            words_only = true;
        else if (!(word[1] == '-' ? read_long : read_letters)(options, word, &rest))
            return false;
    }
    return agree(options);
}

static const char *mode_name(enum mode mode)
{
    switch (mode) {
    case MODE_SINGLE:
        return "when the arguments are a whole request";
    case MODE_RECORDS:
        return "for records";
    case MODE_LINES:
        return "for request lines; to read records, give a verb and a game";
    case MODE_PROMPT:
        return "at the prompt";
    case MODE_PLAY:
        return "for play";
    default:
        return "for plot";
    }
}

bool options_suit(const struct options *options, enum mode mode)
{
    struct span words = text_span(&options->words);
    bool asks_law = mode == MODE_SINGLE && span_is(span_next_word(&words), "law");
    for (size_t i = 0; i < options_count; i++) {
        bool is_output = options_table[i].letter == 'o';
        if (options->given >> i & 1 && !(options_table[i].modes & mode) && !(is_output && asks_law))
            return complain("%s has no meaning %s%s", options_table[i].name, mode_name(mode),
                            is_output ? "; it is for plot and law, so save other output with > FILE"
                                      : "");
    }
    return true;
}

bool options_has(const struct options *options, const char *name)
{
    return options->given >> (find_long(span_of(name)) - options_table) & 1;
}

void options_free(struct options *options)
{
    text_free(&options->words);
}

/* The text of --help fits a screen of 80 by 24. */
enum {
    NAME_WIDTH = 17,
    COLUMN_WIDTH = 40
};

static const char examples[] =
    "Who wins a take-away game, and how. N: the player to move wins. P: they lose.\n"
    "  grundy move fibonacci 85              N take=1 to fibonacci 84/2\n"
    "  grundy explain nim 3 4 + kayles 9     the proof, step by step\n"
    "  grundy move 'rule(n -> n-k for k in 1..n/2)' 1000       a game of your own\n"
    "  grundy classify candy < FILE          an answer for each line of heaps\n"
    "  grundy move 'bachet:{2}' '{1}' --win 'Case {case}: {take}' --lose no < FILE\n"
    "  grundy play nim 3 4 5; grundy plot wythoff              an opponent; a plot\n"
    "  grundy help; grundy games             the verbs; the games\n"
    "  grundy                                a prompt, or request lines from a pipe\n";

static const char closing[] =
    "In TEXT: {case} {take} {heap} {to} {left} {count} {before} {after} {1} {2} \\n\n"
    "Exit 0: all answered. 2: an error. 3: no daemon. `man grundy` has the rest.\n";

static void pad(struct text *help, size_t length)
{
    while (help->length < length)
        text_append_char(help, ' ');
}

static void describe(const struct client_option *option, struct text *help)
{
    size_t start = help->length;
    if (option->letter)
        text_format(help, "-%c ", option->letter);
    text_append_string(help, option->name);
    if (option->value)
        text_format(help, " %s", option->value);
    pad(help, start + NAME_WIDTH);
    text_format(help, " %s", option->summary);
}

void options_print_help(void)
{
    struct text help = {0};
    text_append_string(&help, examples);
    size_t rows = (options_count + 1) / 2;
    for (size_t row = 0; row < rows; row++) {
        size_t start = help.length;
        describe(&options_table[row], &help);
        if (rows + row < options_count) {
            pad(&help, start + COLUMN_WIDTH);
            describe(&options_table[rows + row], &help);
        }
        text_append_char(&help, '\n');
    }
    text_append_string(&help, closing);
    console_write(text_span(&help));
    text_free(&help);
}
