/* One request, from the arguments. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/quote.h"
#include "client/drivers.h"
#include "client/output/printer.h"
#include "client/util/words.h"

static enum link_status ask(struct link *link, struct span request, struct response *response)
{
    struct span reply;
    enum link_status status = link_ask(link, request, &reply);
    *response = response_read(reply);
    return status;
}

/* If the moves cannot be counted, that error is the answer. */
static enum link_status fetch(struct link *link, const struct phrases *phrases,
                              struct result *result)
{
    if (phrases_need(phrases, SLOT_COUNT)) {
        struct query query = query_read(result->request);
        struct text request = {0};
        query_append_count(&query, &request);
        enum link_status status = ask(link, text_span(&request), &result->response);
        text_free(&request);
        if (status != LINK_OK || !response_count(&result->response, &result->move_count))
            return status;
    }
    return ask(link, result->request, &result->response);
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

static enum status print(const struct options *options, const struct phrases *phrases,
                         struct result *result)
{
    struct printer printer = printer_make(options, phrases, NULL);
    printer_print(&printer, result);
    if (span_is(result->response.code, "syntax"))
        hint_at_file(result->request);
    return printer_finish(&printer);
}

static enum status answer(struct link *link, const struct options *options,
                          const struct phrases *phrases, struct span request)
{
    if (phrases_field_count(phrases) > 0) {
        complain("a field such as {1} needs records, but the arguments are a whole request");
        return STATUS_ERROR;
    }
    struct result result = {.request = request, .case_number = 1};
    enum link_status status = fetch(link, phrases, &result);
    if (status != LINK_OK)
        return link_failure(status);
    return print(options, phrases, &result);
}

enum status single_run(struct link *link, const struct options *options)
{
    struct query query = query_read(text_span(&options->words));
    struct phrases phrases;
    struct text request = {0};
    enum status status = STATUS_ERROR;
    if (phrases_read(&phrases, options, &(struct record_format){0}) &&
        phrases_adapt(&phrases, &query, &request))
        status = answer(link, options, &phrases, text_span(&request));
    phrases_free(&phrases);
    text_free(&request);
    return status;
}

enum status single_print(const struct options *options, struct response response)
{
    struct result result = {.request = text_span(&options->words), .response = response};
    return print(options, &(struct phrases){0}, &result);
}
