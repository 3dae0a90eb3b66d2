/* One request, from the arguments. */
#include "client/drivers.h"

#include <sys/stat.h>

#include "client/output/automaton.h"
#include "client/output/printer.h"
#include "client/request/request_template.h"

/* Most tools take a file as their last argument, so people try that here. */
static void hint_at_file(struct span words)
{
    const char *space = memrchr(words.start, ' ', words.length);
    const struct span last = space ? words_between(space + 1, words_end(words)) : words;
    struct stat about;
    if (stat(pool_copy(last).start, &about) == 0 && S_ISREG(about.st_mode))
        complain("to read the file %s, put -i before it", quote(last).string);
}

enum status single_print(const struct options *options, struct reply reply)
{
    struct printer printer = printer_make(options);
    printer_print(&printer, &(struct result){options->words, .reply = reply});
    return printer_finish(&printer);
}

static bool print_rows(void *context, struct span rows)
{
    (void)context;
    return display_reply((struct reply){true, span_of(""), rows});
}

/* Saves the automaton, and returns the reply that the user's own words would have had. */
static struct reply ask_law(struct link *link, struct printer *printer, struct query query)
{
    const bool wants_table = span_is(syntax_value(query.options, "table"), "yes");
    query_set(&query, "table", "yes");
    struct reply reply = link_ask(link, query_write(&query));
    if (reply.ok && !automaton_save(printer->options->output, reply.body))
        printer->status = STATUS_ERROR;
    if (reply.ok && !wants_table)
        reply.body = automaton_hide_tables(reply.body);
    return reply;
}

static struct reply ask(struct link *link, struct printer *printer, struct result *result)
{
    const struct options *options = printer->options;
    const struct query query = query_read(result->request);
    if (answer_texts_need(&printer->texts, SLOT_COUNT)) {
        struct reply reply = link_ask(link, query_count_moves(result->request));
        if (!query_read_count(&reply, &result->move_count))
            return reply;
    }
    /* An object says `ok` before its rows, so it has to come from one reply. */
    if ((query.verb == &values_verb || query.verb == &losing_verb) && !options->json &&
        !options->quiet)
        return range_ask(link, result->request, print_rows, NULL);
    return options->output ? ask_law(link, printer, query) : link_ask(link, result->request);
}

enum status single_run(struct link *link, const struct options *options)
{
    struct printer printer = printer_make(options);
    struct result result = {options->words, .case_number = 1};
    if ((options->output && !automaton_suits(options->output)) ||
        !answer_texts_read(&printer.texts, options, pool_array(1, sizeof(struct record_format))) ||
        !answer_texts_adapt(&printer.texts, &result.request))
        return STATUS_ERROR;
    if (answer_texts_need(&printer.texts, SLOT_FIELD)) {
        complain("a field such as {1} needs records, but the arguments are a whole request");
        return STATUS_ERROR;
    }
    result.reply = fit_request(link, &result.request, options->as_is);
    if (result.reply.ok)
        result.reply = ask(link, &printer, &result);
    if (link_status(link) != LINK_OK)
        return link_failure(link);
    printer_print(&printer, &result);
    if (span_is(result.reply.code, "syntax"))
        hint_at_file(options->words);
    return printer_finish(&printer);
}
