/* grundy, the client: chooses what to do from the command line. */
#include <fcntl.h>
#include <unistd.h>

#include "client/drivers.h"
#include "client/input/fold.h"
#include "client/prompt/commands.h"
#include "client/prompt/prompt.h"
#include "client/request/query.h"
#include "client/util/words.h"

/* Were standard output closed, the socket would take its number and be sent our answers. */
static void fill_closed_descriptors(void)
{
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static enum mode choose_mode(const struct options *options)
{
    struct span words = text_span(&options->words);
    struct query query = query_read(words);
    if (words.length == 0) {
        bool scripted =
            options->input || options->json || options->win || options->lose || options->quiet;
        bool at_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
        return at_terminal && !scripted ? MODE_PROMPT : MODE_LINES;
    }
    const struct command *command = commands_find(query.name);
    if (command)
        return command->mode;
    return query_reads_records(&query) ? MODE_RECORDS : MODE_SINGLE;
}

static enum status run_mode(enum mode mode, struct link *link, const struct options *options)
{
    struct query query = query_read(text_span(&options->words));
    switch (mode) {
    case MODE_SINGLE:
        return single_run(link, options);
    case MODE_PROMPT:
        return prompt_run(link, arguments_fit_request);
    case MODE_RECORDS:
    case MODE_LINES:
        return stream_run(link, options);
    default:
        return commands_find(query.name)->run(link, options, query.rest);
    }
}

/* The command that `help play` or `play --help` asks about, or NULL. */
static const struct command *help_topic(const struct options *options)
{
    struct query query = query_read(text_span(&options->words));
    if (query.verb == &help_verb)
        return commands_find(query.rest);
    return options->help ? commands_find(query.name) : NULL;
}

/* Words may have been pasted from a page, and a verb's options may stand anywhere among them. */
static void tidy_words(struct text *words)
{
    struct text scratch = {0};
    struct text tidy = {0};
    text_append(&tidy, fold_line(text_span(words), &scratch));
    query_arrange(&tidy);
    text_free(&scratch);
    text_free(words);
    *words = tidy;
}

static enum status run(struct options *options)
{
    tidy_words(&options->words);
    const struct command *topic = help_topic(options);
    if (topic)
        return single_print(options, commands_help(topic));
    if (options->help) {
        options_print_help();
        return STATUS_OK;
    }
    if (options->version) {
        console_write(span_of(PACKAGE_STRING "\n"));
        return STATUS_OK;
    }
    enum mode mode = choose_mode(options);
    /* Under --json the error is an answer, so it comes from the link; a comment would get none. */
    struct span verb = query_read(text_span(&options->words)).name;
    bool checks_verb = !options->json || words_start_with(verb, '#');
    if (mode == MODE_SINGLE && checks_verb && !commands_check_verb(verb))
        return STATUS_ERROR;
    if (!options_suit(options, mode))
        return STATUS_ERROR;
    struct link *link = link_open(options);
    if (!link)
        return STATUS_UNREACHABLE;
    enum status status =
        mode & (MODE_SINGLE | MODE_PLAY) ? arguments_fit_request(link, options) : STATUS_OK;
    if (status == STATUS_OK)
        status = run_mode(mode, link, options);
    link_close(link);
    return status;
}

int main(int count, char **arguments)
{
    fill_closed_descriptors();
    if (count == 3 && !strcmp(arguments[1], "--complete")) /* from the shells' scripts */
        return (int)completion_print(arguments[2]);
    struct options options;
    enum status status = options_parse(&options, count, arguments) ? run(&options) : STATUS_ERROR;
    options_free(&options);
    return console_flush() ? (int)status : STATUS_ERROR;
}
