/*
 * The command line: the table of options, its parser and --help. getopt cannot serve, since words
 * of a request may start with a dash.
 */
#include "client/util/options.h"

#include "base/suggest.h"
#include "protocol/verbs.h"

#define AT(member) offsetof(struct options, member)

enum {
    ONE = MODE_SINGLE | MODE_LAW,
    STREAMS = MODE_RECORDS | MODE_LINES,
    SCRIPTED = ONE | STREAMS,
    ANYWHERE = SCRIPTED | MODE_PROMPT | MODE_PLAY | MODE_PLOT,
};

const struct client_option options_table[] = {
    {"--win", 0, ARGUMENT_TEXT, "TEXT", AT(win), SCRIPTED, "print TEXT for a win"},
    {"--lose", 0, ARGUMENT_TEXT, "TEXT", AT(lose), SCRIPTED, "and TEXT for a loss"},
    {"--each", 0, ARGUMENT_TEXT, "TEXT", AT(each), ONE | MODE_RECORDS, "and for each move"},
    {"--json", 0, ARGUMENT_NONE, NULL, AT(json), SCRIPTED, "print JSON objects"},
    {"--quiet", 'q', ARGUMENT_NONE, NULL, AT(quiet), SCRIPTED, "exit 0 (win) or 1"},
    {"--output", 'o', ARGUMENT_PATH, "FILE", AT(output), MODE_PLOT | MODE_LAW,
     "plot, law: write it"},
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
    {"--as-is", 0, ARGUMENT_NONE, NULL, AT(as_is), ONE | MODE_RECORDS | MODE_PLAY,
     "each field is a heap"},
    {"--separator", 0, ARGUMENT_TEXT, "CHAR", AT(separator), MODE_RECORDS, "between fields"},
    {"--help", 'h', ARGUMENT_NONE, NULL, AT(help), ANYWHERE, "show this"},
    {"--version", 'V', ARGUMENT_NONE, NULL, AT(version), ANYWHERE, "show the version"},
    {0},
};

_Static_assert(sizeof options_table / sizeof *options_table <= 32, "`given` has 32 bits");

const struct client_option *options_find(struct span word)
{
    for (const struct client_option *option = options_table; option->name; option++)
        if (span_is(word, option->name) ||
            span_equals(word, span_of((char[]){'-', option->letter, 0})))
            return option;
    return NULL;
}

static bool refuse_option(struct span name)
{
    struct suggestion suggestion = {.word = name};
    for (const struct client_option *option = options_table; option->name; option++)
        suggestion_consider(&suggestion, option->name);
    const struct verb_option *option = verb_find_option(NULL, span_skip(name, 2));
    if (option)
        return complain("no option %s; did you mean %s=%s, after the verb?", quote(name).string,
                        option->name, option->values);
    if (suggestion_is_close(&suggestion))
        return complain("no option %s; did you mean %s?", quote(name).string, suggestion.name);
    return complain("no option %s; grundy --help lists them", quote(name).string);
}

static bool store_limit(struct options *options, const char *argument)
{
    struct span name;
    struct span digits;
    if (!span_cut(span_of(argument), '=', &name, &digits))
        return complain("--limit takes NAME=N, such as memory_mib=8000, not %s",
                        quote(name).string);
    span_strip(&name, "limits."); /* as refusals write it */
    const struct limit_setting *limit = limit_settings;
    const char *names = limit->name;
    while (!span_is(words_trim(name), limit->name)) {
        if (++limit == limit_settings + LIMIT_COUNT)
            return complain("--limit knows no %s; it sets %s", quote(name).string, names);
        names = pool_format("%s, %s", names, limit->name);
    }
    const size_t value = words_count_or_max(words_trim(digits));
    if (value < limit->least || value > limit->most)
        return complain("--limit %s takes plain digits, from %zu to %zu, not %s", limit->name,
                        limit->least, limit->most, quote(digits).string);
    memcpy((char *)&options->limits + limit->offset, &value, sizeof value);
    options->has_limits = true;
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
        return store_limit(options, value);
    if (option->argument == ARGUMENT_COUNT)
        return words_to_count(span_of(value), member) ||
               complain("%s takes a number, not %s", option->name, quote(span_of(value)).string);
    if (option->argument == ARGUMENT_CHOICE &&
        !strstr(pool_format("|%s|", option->value), pool_format("|%s|", value)))
        return complain("%s takes %s, not %s", option->name, option->value,
                        quote(span_of(value)).string);
    *(const char **)member = value;
    return true;
}

/* Reads --name, --name=VALUE, -q, -sPATH or -qs. A value that the word lacks is the next one. */
static bool read_option(struct options *options, const char *word, const char *const **next)
{
    /* -skip is a slip for --skip, and does not name the socket "kip". */
    const bool is_long = word[1] == '-' || options_find(pool_span("-%s", word));
    const struct span name = {word, is_long ? strcspn(word, "=") : 2};
    const struct client_option *option = options_find(name);
    const char *rest = words_end(name);
    if (!option)
        return refuse_option(name);
    if (*rest == '\0')
        return store(options, option, option->value && **next ? *(*next)++ : NULL);
    if (is_long || option->value)
        return store(options, option, rest + is_long);
    return store(options, option, NULL) && read_option(options, pool_format("-%s", rest), next);
}

/*
 * A comment in a rule ends with its line, so it goes before the arguments are folded into one
 * line. An argument such as #.# holds no call, and is a string.
 */
static void add_words(struct text *words, const char *argument)
{
    const size_t start = words->length;
    words_join(words, " ", span_of(argument));
    if (strchr(argument, '(') && strpbrk(argument, " \n"))
        words->length = start + syntax_drop_comments(words->bytes + start, words->length - start);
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
    if (options->has_limits && !options->local)
        return complain("--limit needs --local, since a daemon has limits of its own");
    if (options->sized && options->record)
        return complain("--sized is --record 'n heaps*n': give only one of them");
    if (options->count_line && options->no_count_line)
        return complain("--count-line does not go with --no-count-line");
    if (options->records && !options->head)
        return complain("--records names a field of --head, as in --head 'k m' --records m");
    return true;
}

bool options_parse(struct options *options, const char *const *arguments)
{
    *options = (struct options){.retry = SIZE_MAX, .limits = default_limits};
    struct text *words = pool_text();
    for (bool words_only = false; *arguments;) {
        const char *word = *arguments++;
        if (words_only || !is_option(word))
            add_words(words, word);
        else if (!strcmp(word, "--"))
            words_only = true;
        else if (!read_option(options, word, &arguments))
            return false;
    }
    options->words = text_span(words);
    return agree(options);
}

bool options_suit(const struct options *options, enum mode mode)
{
    static const char *const places[] = {
        [MODE_SINGLE] = "when the arguments are a whole request",
        [MODE_RECORDS] = "for records",
        [MODE_LINES] = "for request lines; to read records, give a verb and a game",
        [MODE_PROMPT] = "at the prompt",
        [MODE_PLAY] = "for play",
        [MODE_PLOT] = "for plot",
        [MODE_LAW] = "for law",
    };
    for (const struct client_option *option = options_table; option->name; option++)
        if (options->given >> (option - options_table) & 1 && !(option->modes & mode))
            return complain("%s has no meaning %s%s", option->name, places[mode],
                            option->letter == 'o'
                                ? "; it is for plot and law, so save other output with > FILE"
                                : "");
    return true;
}

/* The text of --help fits a screen of 80 by 24. */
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

static const char *describe(const struct client_option *option)
{
    const char *letter = option->letter ? pool_format("-%c ", option->letter) : "";
    const char *value = option->value ? pool_format(" %s", option->value) : "";
    return pool_format("%-17s %s", pool_format("%s%s%s", letter, option->name, value),
                       option->summary);
}

const char *options_help(void)
{
    const size_t rows = sizeof options_table / sizeof *options_table / 2;
    const char *help = examples;
    for (const struct client_option *left = options_table; left < options_table + rows; left++)
        help = pool_format("%s%-40s%s\n", help, describe(left),
                           left[rows].name ? describe(&left[rows]) : "");
    return pool_format("%s%s", help, closing);
}
