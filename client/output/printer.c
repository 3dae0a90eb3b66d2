/* Prints results in the form that the options ask for. */
#include "client/output/printer.h"

#include <unistd.h>

#define FLUSH_BYTES (64 * 1024)

struct printer printer_make(const struct options *options)
{
    return (struct printer){options, .style = display_style(STDOUT_FILENO), .out = pool_text()};
}

static void stop(struct printer *printer)
{
    printer->closed = true;
    printer->status = STATUS_ERROR;
}

void printer_flush(struct printer *printer)
{
    if (printer->out->length > 0 && !console_write(text_span(printer->out)))
        stop(printer);
    buffer_clear(printer->out);
}

/* The rows before it go out first, so that the two streams agree where they are merged. */
OUT_OF_LINE static void print_error(struct printer *printer, const struct result *result)
{
    if (printer->file && !printer->options->json && !printer->options->quiet) {
        display_coloured(printer->out, printer->style, COLOUR_BAD, span_of("error"));
        text_append_char(printer->out, '\n');
    }
    printer->status = STATUS_ERROR;
    printer_flush(printer);
    if (printer->file)
        complain_at(printer->file, result->line, result->reply.body);
    else
        display_reply(result->reply);
}

/* A record's answer is one row, and that of a single request is a line for each item. */
static void print_answer(struct printer *printer, struct result *result)
{
    const struct answer_texts *texts = &printer->texts;
    if ((texts->win || texts->lose || texts->each) &&
        answer_texts_append(texts, result, printer->style, printer->out))
        return;
    if (!printer->file) {
        display_reply(result->reply);
    } else if (printer->style.terminal) {
        display_body(printer->out, printer->style, result->reply, " ; ");
    } else {
        text_append(printer->out, result->reply.body);
        text_append_char(printer->out, '\n');
    }
}

void printer_print(struct printer *printer, struct result *result)
{
    const struct options *options = printer->options;
    const bool echoes = options->words.length == 0 && !options->win && !options->lose &&
                        !options->json && !options->quiet;
    if (printer->count++ > 0 && options->quiet) {
        complain("--quiet answers one request, but %s holds more", printer->file);
        stop(printer);
        return;
    }
    printer->closed |= result->reply.ok && span_is(result->reply.body, "bye");
    if (options->json)
        json_append_result(printer->out, result);
    if (echoes) { /* the replies to request lines, errors too, go out unchanged */
        reply_append(printer->out, &result->reply);
        if (!result->reply.ok)
            printer->status = STATUS_ERROR;
    } else if (!result->reply.ok) {
        print_error(printer, result);
    } else if (options->quiet) {
        if (printer->status == STATUS_OK && reply_verdict(&result->reply) == VERDICT_LOSE)
            printer->status = STATUS_NEGATIVE;
    } else if (!options->json) {
        print_answer(printer, result);
    }
    if (printer->out->length >= FLUSH_BYTES)
        printer_flush(printer);
}

enum status printer_finish(struct printer *printer)
{
    if (printer->options->quiet && printer->count == 0) {
        complain("--quiet answers one request, but got none from %s", printer->file);
        stop(printer);
    }
    printer_flush(printer);
    return printer->status;
}
