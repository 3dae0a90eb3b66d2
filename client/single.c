/* One request, from the arguments. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/quote.h"
#include "client/drivers.h"
#include "client/output/automaton.h"
#include "client/output/printer.h"
#include "client/util/words.h"

/* If the moves cannot be counted, that error is the answer. */
static enum link_status fetch(struct link *link, const struct answer_texts *texts,
                              struct result *result)
{
    if (answer_texts_need(texts, SLOT_COUNT)) {
        struct query query = query_read(result->request);
        struct text request = {0};
        query_append_count(&query, &request);
        enum link_status status = link_ask(link, text_span(&request), &result->reply);
        text_free(&request);
        if (status != LINK_OK || !query_read_count(&result->reply, &result->move_count))
            return status;
    }
    return link_ask(link, result->request, &result->reply);
}

/* Most tools take a file as their last argument, so people try that here. */
static void hint_at_file(struct span words)
{
    const char *space = memrchr(words.start, ' ', words.length);
    struct span last = space ? words_between(space + 1, words_end(words)) : words;
    char *path = strndup(last.start, last.length);
    struct stat about;
    if (path && stat(path, &about) == 0 && S_ISREG(about.st_mode))
        complain("to read the file %s, put -i before it", quote(last).string);
    free(path);
}

static enum status print(const struct options *options, const struct answer_texts *texts,
                         struct result *result)
{
    struct printer printer = printer_make(options, texts, NULL);
    printer_print(&printer, result);
    if (span_is(result->reply.code, "syntax"))
        hint_at_file(result->request);
    return printer_finish(&printer);
}

static enum status answer_range(struct link *link, const struct options *options,
                                struct span request)
{
    struct text rest = {0};
    enum link_status asked = range_ask(link, request, &rest);
    enum status status = asked == LINK_OK ? single_print(options, reply_read(text_span(&rest)))
                                          : link_failure(asked);
    text_free(&rest);
    return status;
}

/* Saves the automaton, and prints the reply that the user's own words would have had. */
static enum status save_law(const struct options *options, struct result *result)
{
    const bool saved = automaton_save(options->output, result->reply.body);
    struct text room = {0};
    if (!span_equals(result->request, text_span(&options->words)))
        result->reply.body = automaton_hide_tables(result->reply.body, &room);
    const enum status status = single_print(options, result->reply);
    text_free(&room);
    return saved ? status : STATUS_ERROR;
}

static enum status answer(struct link *link, const struct options *options,
                          struct answer_texts *texts, struct span request)
{
    if (answer_texts_field_count(texts) > 0) {
        complain("a field such as {1} needs records, but the arguments are a whole request");
        return STATUS_ERROR;
    }
    /* An object says `ok` before its rows, so it has to come from one reply. */
    if (range_is_asked(request) && !options->json && !options->quiet)
        return answer_range(link, options, request);
    struct result result = {.request = request, .case_number = 1};
    enum link_status status = fetch(link, texts, &result);
    if (status != LINK_OK)
        return link_failure(status);
    return options->output && result.reply.ok ? save_law(options, &result)
                                              : print(options, texts, &result);
}

enum status single_run(struct link *link, const struct options *options)
{
    struct query query = query_read(text_span(&options->words));
    struct answer_texts texts;
    struct text request = {0};
    enum status status = STATUS_ERROR;
    if (options->output && !automaton_suits(options->output))
        return STATUS_ERROR;
    if (options->output && syntax_value(query.options, "table").length == 0)
        query.name = span_of("law table=yes");
    if (answer_texts_read(&texts, options, &(struct record_format){0}) &&
        answer_texts_adapt(&texts, &query, &request))
        status = answer(link, options, &texts, text_span(&request));
    answer_texts_free(&texts);
    text_free(&request);
    return status;
}

enum status single_print(const struct options *options, struct reply reply)
{
    struct result result = {.request = text_span(&options->words), .reply = reply};
    return print(options, &(struct answer_texts){0}, &result);
}
