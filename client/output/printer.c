/* Prints results in the form that the options ask for. */
#include "client/output/printer.h"

#include <unistd.h>

enum {
    FLUSH_BYTES = 64 * 1024
};

static enum form choose_form(const struct options *options, const char *file)
{
    if (options->quiet)
        return FORM_QUIET;
    if (options->json)
        return FORM_JSON;
    if (!file)
        return FORM_ITEMS;
    return options->words.length > 0 || options->win || options->lose ? FORM_ROWS : FORM_REPLIES;
}

struct printer printer_make(const struct options *options, const struct answer_texts *texts,
                            const char *file)
{
    return (struct printer){.form = choose_form(options, file),
                            .style = display_style(STDOUT_FILENO),
                            .texts = texts,
                            .file = file};
}

static void stop(struct printer *printer)
{
    printer->closed = true;
    printer->status = STATUS_ERROR;
}

void printer_flush(struct printer *printer)
{
    if (printer->out.length > 0 && !console_write(text_span(&printer->out)))
        stop(printer);
    printer->out.length = 0;
}

/* The rows before it go out first, so that the two streams agree where they are merged. */
static void report_error(struct printer *printer, const struct result *result)
{
    struct span cause = result->reply.body;
    printer_flush(printer);
    if (printer->file)
        complain_at(printer->file, result->line, "%.*s", (int)cause.length, cause.start);
    else
        display_reply(&result->reply);
}

static void print_error(struct printer *printer, const struct result *result)
{
    if (printer->form == FORM_REPLIES) {
        reply_append(&printer->out, &result->reply);
        return;
    }
    if (printer->form == FORM_JSON) {
        json_append_result(&printer->out, result);
    } else if (printer->form == FORM_ROWS) {
        display_coloured(&printer->out, printer->style, COLOUR_BAD, span_of("error"));
        text_append_char(&printer->out, '\n');
    }
    report_error(printer, result);
}

static void print_plainly(struct printer *printer, struct reply reply)
{
    answer_texts_hide_sizes(printer->texts, &reply, &printer->scratch);
    if (printer->form == FORM_ITEMS) {
        display_reply(&reply);
    } else if (printer->style.terminal) {
        display_body(&printer->out, printer->style, &reply, " ; ");
    } else {
        text_append(&printer->out, reply.body);
        text_append_char(&printer->out, '\n');
    }
}

static void print_answer(struct printer *printer, const struct result *result)
{
    switch (printer->form) {
    case FORM_ITEMS:
    case FORM_ROWS:
        if (!answer_texts_append(printer->texts, result, printer->style, &printer->out))
            print_plainly(printer, result->reply);
        break;
    case FORM_REPLIES:
        reply_append(&printer->out, &result->reply);
        break;
    case FORM_JSON:
        json_append_result(&printer->out, result);
        break;
    case FORM_QUIET:
        if (reply_verdict(&result->reply) == VERDICT_LOSE)
            printer->status = STATUS_NEGATIVE;
        break;
    }
}

void printer_print(struct printer *printer, const struct result *result)
{
    if (printer->count++ > 0 && printer->form == FORM_QUIET) {
        complain("--quiet answers one request, but %s holds more", printer->file);
        stop(printer);
    } else if (result->reply.ok) {
        print_answer(printer, result);
        printer->closed |= span_is(result->reply.body, "bye");
    } else {
        printer->status = STATUS_ERROR;
        print_error(printer, result);
    }
    if (printer->out.length >= FLUSH_BYTES)
        printer_flush(printer);
}

enum status printer_finish(struct printer *printer)
{
    if (printer->form == FORM_QUIET && printer->count == 0) {
        complain("--quiet answers one request, but got none from %s", printer->file);
        stop(printer);
    }
    printer_flush(printer);
    text_free(&printer->out);
    text_free(&printer->scratch);
    return printer->status;
}
