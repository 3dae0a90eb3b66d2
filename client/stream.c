/*
 * Answers a file, reading replies while it writes requests. Each record holds a ticket until its
 * row is printed, and the tickets are few, so rows keep their order and memory stays flat.
 */
#include <stdlib.h>
#include <unistd.h>

#include "base/quote.h"
#include "client/batch.h"
#include "client/drivers.h"
#include "client/input/reader.h"
#include "client/output/printer.h"
#include "client/request/request_template.h"
#include "client/util/progress.h"
#include "client/util/words.h"

enum {
    TICKET_COUNT = 16384,
    BATCH_TICKET_COUNT = 16 * TICKET_COUNT, /* so that a long game is seldom sent */
    NOTE_BYTES = 16 * MIB
};

/* What a record still waits for. */
enum wait {
    WAIT_NOTHING, /* it is bad, and its note says why */
    WAIT_COUNT,   /* the reply for {count}, and then its own */
    WAIT_REPLY,
    WAIT_DISCARD, /* its row is printed, but its own reply is yet to come */
};

struct ticket {
    size_t line;
    enum wait wait;
};

struct stream {
    struct link *link;
    struct batch batch;
    size_t heads; /* that the batch has been given; at first SIZE_MAX */
    struct record_format format;
    struct answer_texts texts;
    struct text words; /* the arguments' request, changed to ask for what the answer texts need */
    struct request_template template;
    struct record_reader reader;
    struct printer printer;
    struct text request;

    struct ticket *tickets; /* a ring */
    size_t ticket_mask;     /* its size, a power of 2, less 1 */
    size_t issued;
    size_t served;
    struct queue notes; /* a line for each bad record, and for all if the output shows fields */
    bool notes_fields;

    size_t move_count; /* of the oldest ticket */
    size_t last_line;  /* of the last record printed */
    bool ended;        /* no more records will be read */
};

static void add_note(struct stream *stream, struct span note)
{
    queue_compact(&stream->notes);
    text_append(&stream->notes.text, note);
    text_append_char(&stream->notes.text, '\n');
}

static bool suits_texts(const struct answer_texts *texts, struct span fields)
{
    return template_suits(&texts->win.template, fields) &&
           template_suits(&texts->lose.template, fields) &&
           template_suits(&texts->each.template, fields);
}

/* Returns the request, or gives the record a problem. */
static struct span make_request(struct stream *stream, struct record *record)
{
    if (stream->template.words.count == 0)
        return answer_texts_adapt_line(&stream->texts, record->fields, &stream->request);
    if (stream->batch.game.count > 0 && stream->heads != stream->reader.heads) {
        stream->heads = stream->reader.heads;
        batch_take_head(&stream->batch);
    }
    const struct template *words =
        batch_is_sharing(&stream->batch) ? &stream->batch.words : &stream->template.words;
    if (!request_template_fill(&stream->template, words, record, stream->issued + 1,
                               &stream->request) ||
        (stream->texts.slots && !suits_texts(&stream->texts, record->fields)))
        record->problem = span_of("a field does not suit its placeholder: arithmetic needs plain "
                                  "digits, and a string cannot hold a quote");
    return text_span(&stream->request);
}

static enum wait send_request(struct stream *stream, struct span request)
{
    bool counts = answer_texts_need(&stream->texts, SLOT_COUNT);
    if (counts) {
        struct query query = query_read(request);
        struct text counting = {0};
        query_append_count(&query, &counting);
        batch_send(&stream->batch, text_span(&counting));
        text_free(&counting);
    }
    batch_send(&stream->batch, request);
    return counts ? WAIT_COUNT : WAIT_REPLY;
}

/* A head that the output shows, or that a batch holds, must stay until its records are printed. */
static bool has_room(const struct stream *stream)
{
    if (reader_awaits_head(&stream->reader) &&
        (answer_texts_need(&stream->texts, SLOT_HEAD) || batch_is_sharing(&stream->batch)))
        return stream->served == stream->issued;
    return stream->issued - stream->served <= stream->ticket_mask &&
           batch_has_room(&stream->batch) &&
           stream->notes.text.length - stream->notes.head < NOTE_BYTES;
}

/* Returns whether it stopped for want of input. */
static bool issue_tickets(struct stream *stream)
{
    while (!stream->ended && has_room(stream)) {
        struct record record;
        enum reading reading = reader_next(&stream->reader, &record);
        if (reading != READING_WHOLE) {
            stream->ended = reading == READING_ENDED;
            return !stream->ended;
        }
        struct span request =
            record.problem.length == 0 ? make_request(stream, &record) : span_of("");
        bool bad = record.problem.length > 0;
        if (bad || stream->notes_fields)
            add_note(stream, bad ? record.problem : record.fields);
        enum wait wait = bad ? WAIT_NOTHING : send_request(stream, request);
        stream->tickets[stream->issued++ & stream->ticket_mask] =
            (struct ticket){record.line, wait};
    }
    return false;
}

static void print_row(struct stream *stream, const struct ticket *ticket, struct result *result)
{
    result->line = stream->last_line = ticket->line;
    result->case_number = stream->served + 1;
    result->move_count = stream->move_count;
    if (stream->notes_fields && ticket->wait != WAIT_NOTHING)
        queue_take_line(&stream->notes, &result->fields);
    printer_print(&stream->printer, result);
}

/* Takes the ticket one step on. Returns false if its reply has not come. */
static bool serve(struct stream *stream, struct ticket *ticket)
{
    struct result result = {.reply.code = span_of("syntax")};
    struct exchange exchange;
    if (ticket->wait == WAIT_NOTHING) {
        queue_take_line(&stream->notes, &result.reply.body);
    } else if (batch_receive(&stream->batch, &exchange)) {
        result.request = exchange.request;
        result.reply = exchange.reply;
    } else {
        return false;
    }

    if (ticket->wait == WAIT_COUNT && query_read_count(&result.reply, &stream->move_count)) {
        ticket->wait = WAIT_REPLY;
        return true;
    }
    if (ticket->wait != WAIT_DISCARD)
        print_row(stream, ticket, &result);
    if (ticket->wait == WAIT_COUNT)
        ticket->wait = WAIT_DISCARD;
    else
        stream->served++;
    return true;
}

static bool is_over(const struct stream *stream)
{
    return stream->printer.closed || (stream->ended && stream->served == stream->issued);
}

/* The input is read well ahead of the answers, so only a share of what is read counts as done. */
static void show_progress(const struct stream *stream)
{
    size_t read = source_percent(&stream->reader.rows.source);
    progress_count(stream->served, read * stream->served / stream->issued);
}

/* Returns whether any ticket was served. */
static bool serve_tickets(struct stream *stream)
{
    size_t before = stream->served;
    while (stream->served < stream->issued && !stream->printer.closed)
        if (!serve(stream, &stream->tickets[stream->served & stream->ticket_mask]))
            break;
    if (stream->served == before)
        return false;
    show_progress(stream);
    return true;
}

/* Returns false if the daemon is lost. */
static bool pump(struct stream *stream)
{
    struct source *source = &stream->reader.rows.source;
    for (;;) {
        bool served = serve_tickets(stream);
        if (is_over(stream))
            return true;
        size_t issued = stream->issued;
        bool hungry = issue_tickets(stream);
        if (served || stream->issued > issued || is_over(stream))
            continue;
        struct pollfd input = {.fd = hungry ? source->descriptor : -1, .events = POLLIN};
        if (hungry && batch_is_sharing(&stream->batch) &&
            poll(&input, 1, batch_patience(&stream->batch)) > 0) {
            source_fill(source);
            continue;
        }
        if (batch_flush(&stream->batch))
            continue;

        printer_flush(&stream->printer);
        progress_set_idle(stream->served == stream->issued);
        if (!is_over(stream) && link_wait(stream->link, &input) != LINK_OK)
            return false;
        progress_set_idle(false);
        if (input.revents)
            source_fill(source);
    }
}

static void report_loss(const struct stream *stream)
{
    const char *name = stream->reader.rows.source.name;
    size_t rows = stream->printer.count;
    if (rows == 0)
        complain("no record of %s was answered", name);
    else
        complain("the last record answered was number %zu, at %s:%zu", rows, name,
                 stream->last_line);
}

/* With no records, the words may have been meant as a whole request, as with 10^{18}. */
static bool explain_silence(struct span words)
{
    struct span braced = span_of("");
    for (struct span word; (word = syntax_next_word(&words)).length > 0;) {
        if (is_one_of(word.start[0], "{[\""))
            return true;
        if (template_has_placeholder(word))
            braced = word;
    }
    return braced.length == 0 ||
           complain(
               "the braces of %s made grundy read records, and there were none; leave them out "
               "if they are no placeholder",
               quote(braced).string);
}

static enum status run_stream(struct stream *stream, const struct options *options)
{
    stream->printer = printer_make(options, &stream->texts, stream->reader.rows.source.name);
    if (options->words.length > 0 && !options->json) /* whose objects show each request */
        batch_prepare(&stream->batch, text_span(&stream->words), &stream->format);
    stream->heads = SIZE_MAX;
    stream->ticket_mask = (stream->batch.game.count > 0 ? BATCH_TICKET_COUNT : TICKET_COUNT) - 1;
    stream->tickets = allocate(stream->ticket_mask + 1, sizeof *stream->tickets);
    stream->notes_fields = answer_texts_field_count(&stream->texts) > 0;
    if (isatty(stream->reader.rows.source.descriptor))
        complain("reading what you type, one case a line; Ctrl-D ends it");

    link_start_progress(stream->link);
    bool reached = pump(stream);
    progress_stop();

    bool complete = reached && !stream->printer.closed;
    printer_flush(&stream->printer);
    if (!reached)
        report_loss(stream);
    bool sound = !complete || reader_conclude(&stream->reader);
    if (complete && sound && stream->issued == 0 && stream->format.count == 0)
        sound = explain_silence(text_span(&stream->words));
    enum status status = printer_finish(&stream->printer);
    if (!reached)
        return STATUS_UNREACHABLE;
    return sound ? status : STATUS_ERROR;
}

static enum status read_arguments(struct stream *stream, const struct options *options)
{
    struct request_template *template = &stream->template;
    template->format = &stream->format;
    if (!record_format_read(&stream->format, options) ||
        !answer_texts_read(&stream->texts, options,
                           options->words.length > 0 ? &stream->format : NULL))
        return STATUS_ERROR;
    if (options->words.length == 0)
        return STATUS_OK;
    struct query query = query_read(text_span(&options->words));
    if (!answer_texts_adapt(&stream->texts, &query, &stream->words))
        return STATUS_ERROR;
    template->shown = answer_texts_field_count(&stream->texts);
    return arguments_fit_template(stream->link, options, &stream->words, template);
}

enum status stream_run(struct link *link, const struct options *options)
{
    struct stream *stream = allocate(1, sizeof *stream);
    stream->link = stream->batch.link = link;
    enum status status = read_arguments(stream, options);
    if (status == STATUS_UNREACHABLE)
        complain("no record of %s was answered", options->input ? options->input : "stdin");
    if (status == STATUS_OK) {
        bool sound = reader_open(&stream->reader, options, &stream->template) &&
                     reader_survey(&stream->reader);
        status = sound ? run_stream(stream, options) : STATUS_ERROR;
        reader_close(&stream->reader);
    }
    batch_free(&stream->batch);
    free(stream->tickets);
    request_template_free(&stream->template);
    record_format_free(&stream->format);
    answer_texts_free(&stream->texts);
    text_free(&stream->words);
    text_free(&stream->request);
    text_free(&stream->notes.text);
    free(stream);
    return status;
}
