/* Reads the command line. Unlike getopt, it leaves -3 to be refused as a number, with the cause. */
#include "client/options.h"

#include "base/quote.h"
#include "base/suggest.h"
#include "client/input/fold.h"
#include "client/request/query.h"
#include "client/util/status.h"
#include "client/util/words.h"
#include "protocol/verbs.h"

static const struct client_option *find_long(struct span name)
{
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < client_option_count; i++) {
        if (span_is(name, client_options[i].name))
            return &client_options[i];
        suggestion_consider(&suggestion, client_options[i].name);
    }
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (span_is(span_skip(name, 2), verb_options[i].name)) {
            complain("no option %s; did you mean %s=%s, after the verb?", quote(name).string,
                     verb_options[i].name, verb_options[i].values);
            return NULL;
        }
    if (suggestion_is_close(&suggestion))
        complain("no option %s; did you mean %s?", quote(name).string, suggestion.name);
    else
        complain("no option %s; grundy --help lists them", quote(name).string);
    return NULL;
}

static const struct client_option *find_letter(char letter)
{
    for (size_t i = 0; i < client_option_count; i++)
        if (client_options[i].letter == letter)
            return &client_options[i];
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

static bool store(struct options *options, const struct client_option *option, const char *value)
{
    void *member = (char *)options + option->offset;
    options->given |= 1U << (option - client_options);
    if (option->argument == ARGUMENT_NONE) {
        *(bool *)member = true;
        return !value || complain("%s takes no value", option->name);
    }
    if (!value)
        return complain("%s needs a value: %s %s", option->name, option->name, option->value);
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
    for (size_t i = 0; i < client_option_count; i++)
        if (!strcmp(word, client_options[i].name + 1))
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

/* Line ends count as blanks, so that the arguments always make one request. */
static void add_words(struct text *words, const char *argument)
{
    struct text scratch = {0};
    while (*argument) {
        size_t length = strcspn(argument, "\r\n");
        struct span rest = fold_line((struct span){argument, length}, &scratch);
        for (struct span word; (word = span_next_word(&rest)).length > 0;) {
            if (words->length > 0)
                text_append_char(words, ' ');
            text_append(words, word);
        }
        argument += length + strspn(argument + length, "\r\n");
    }
    text_free(&scratch);
}

static bool agree(const struct options *options)
{
    if (options->json && (options->win || options->lose || options->each || options->quiet))
        return complain("--json does not go with --win, --lose, --each or --quiet");
    if (options->sized && options->record)
        return complain("--sized is --record 'n heaps*n': give only one of them");
    if (options->count_line && options->no_count_line)
        return complain("--count-line does not go with --no-count-line");
    return true;
}

bool options_parse(struct options *options, int count, char *const *arguments)
{
    *options = (struct options){.retry = DEFAULT_RETRY_SECONDS};
    struct arguments rest = {arguments + 1, arguments + count};
    bool words_only = false;
    for (const char *word; (word = take_argument(&rest));) {
        if (words_only || word[0] != '-' || !word[1] || ascii_is_digit(word[1]))
            add_words(&options->words, word);
        else if (!strcmp(word, "--"))
            words_only = true;
        else if (!(word[1] == '-' ? read_long : read_letters)(options, word, &rest))
            return false;
    }
    query_arrange(&options->words);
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
    for (size_t i = 0; i < client_option_count; i++)
        if (options->given >> i & 1 && !(client_options[i].modes & mode))
            return complain("%s has no meaning %s", client_options[i].name, mode_name(mode));
    return true;
}

void options_free(struct options *options)
{
    text_free(&options->words);
}
