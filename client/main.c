/* grundy, the client: chooses what to do from the command line. */
#include <fcntl.h>
#include <unistd.h>

#include "client/drivers.h"
#include "client/input/fold.h"
#include "client/prompt/prompt.h"
#include "client/request/template.h"

/* Were standard output closed, the socket would take its number and be sent our answers. */
static void fill_closed_descriptors(void)
{
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static enum mode choose_mode(const struct options *options, const struct query *query)
{
    const bool scripted =
        options->input || options->json || options->win || options->lose || options->quiet;
    if (options->words.length == 0)
        return !scripted && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) ? MODE_PROMPT
                                                                          : MODE_LINES;
    const struct command *command = commands_find(query->name);
    if (command)
        return command->mode;
    if (query->verb && (template_has_placeholder(options->words) || query_lacks_heaps(query)))
        return MODE_RECORDS;
    return query->verb == &law_verb ? MODE_LAW : MODE_SINGLE;
}

static enum status run(struct options *options)
{
    /*
     * Words may have been pasted from a page, and a verb's options may stand anywhere. Line ends
     * fold into blanks, so the arguments always make one request.
     */
    options->words = query_arrange(fold_line(options->words, false, pool_text()));
    const struct query query = query_read(options->words);
    const struct reply help = commands_help(options);
    if (help.ok)
        return single_print(options, help);
    if (options->help || options->version) {
        console_write(span_of(options->help ? options_help() : PACKAGE_STRING "\n"));
        return STATUS_OK;
    }
    const enum mode mode = choose_mode(options, &query);
    /* Under --json the error is an answer, so it comes from the link; a comment would get none. */
    const bool checks_verb = !options->json || words_start_with(query.name, '#');
    if (mode == MODE_SINGLE && checks_verb && !commands_check_verb(query.name))
        return STATUS_ERROR;
    if (!options_suit(options, mode))
        return STATUS_ERROR;
    struct link *link = link_open(options);
    if (!link)
        return STATUS_UNREACHABLE;
    if (mode & (MODE_PLAY | MODE_PLOT))
        return commands_find(query.name)->run(link, options) ? STATUS_OK : link_failure(link);
    if (mode == MODE_PROMPT)
        return prompt_run(link);
    return mode & (MODE_RECORDS | MODE_LINES) ? stream_run(link, options)
                                              : single_run(link, options);
}

int main(int count, char **arguments)
{
    fill_closed_descriptors();
    if (count == 3 && !strcmp(arguments[1], "--complete")) /* from the shells' scripts */
        return (int)completion_print(arguments[2]);
    struct options options;
    const bool sound = options_parse(&options, (const char *const *)arguments + 1);
    const enum status status = sound ? run(&options) : STATUS_ERROR;
    return console_flush() ? (int)status : STATUS_ERROR;
}
