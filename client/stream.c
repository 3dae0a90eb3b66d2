/*
 * Answers a file, reading replies while it writes requests. Each record holds a ticket until its
 * row is printed. The tickets are a queue of bounded size, so rows keep their order and memory
 * stays flat. Whenever the reader would wait for a pipe, it calls back, and the replies are served.
 */
#include "client/drivers.h"

#include <unistd.h>

#include "client/input/reader.h"
#include "client/link/progress.h"
#include "client/output/printer.h"
#include "client/request/batch.h"

#define TICKET_BYTES (16 * MIB)

/* In the queue, a note follows each ticket: the record's problem, or the fields that are shown. */
struct ticket {
    size_t line;
    uint32_t note_length;
    enum {
        TICKET_BAD,   /* it waits for no reply */
        TICKET_COUNT, /* it waits for the count of moves, and the record's own ticket is the next */
        TICKET_REPLY,
    } kind;
};

struct stream {
    struct link *link;
    struct request_template template;
    struct record_reader reader;
    struct printer printer;
    struct batch batch;
    size_t heads; /* that the batch has been given; at first SIZE_MAX */
    struct text *request;

    struct queue tickets;
    size_t issued;      /* records */
    size_t last_line;   /* of the last record printed */
    size_t move_count;  /* of the oldest record */
    bool count_refused; /* that refusal was its row, so its own reply is dropped */
};

/* Returns the request, or gives the record a problem. */
static struct span make_request(struct stream *stream, struct record *record)
{
    const struct answer_texts *texts = &stream->printer.texts;
    if (stream->template.words.count == 0)
        return texts->slots ? answer_texts_adapt_line(texts, record->fields) : record->fields;
    if (stream->heads != stream->reader.heads)
        batch_take_head(&stream->batch);
    stream->heads = stream->reader.heads;
    const struct template *words =
        batch_is_sharing(&stream->batch) ? &stream->batch.words : &stream->template.words;
    if (!request_template_fill(&stream->template, words, record->fields, stream->issued,
                               stream->request) ||
        (texts->slots && !answer_texts_suit(texts, record->fields)))
        record->problem = "a field does not suit its placeholder: arithmetic needs plain digits, "
                          "and a string cannot hold a quote";
    return text_span(stream->request);
}

static inline void add_ticket(struct stream *stream, struct ticket ticket, struct span note)
{
    ticket.note_length = (uint32_t)note.length;
    text_append(queue_room(&stream->tickets), (struct span){(const char *)&ticket, sizeof ticket});
    text_append(&stream->tickets.text, note);
}

static void issue(struct stream *stream, struct record *record)
{
    const struct answer_texts *texts = &stream->printer.texts;
    stream->issued++;
    const struct span request = record->problem ? span_of("") : make_request(stream, record);
    if (record->problem) {
        add_ticket(stream, (struct ticket){record->line, .kind = TICKET_BAD},
                   span_of(record->problem));
        return;
    }
    if (answer_texts_need(texts, SLOT_COUNT)) {
        batch_send(&stream->batch, query_count_moves(request));
        add_ticket(stream, (struct ticket){record->line, .kind = TICKET_COUNT}, span_of(""));
    }
    batch_send(&stream->batch, request);
    add_ticket(stream, (struct ticket){record->line, .kind = TICKET_REPLY},
               answer_texts_need(texts, SLOT_FIELD) ? record->fields : span_of(""));
}

/* Serves the oldest ticket. Returns false if there is none, or if its reply has not come. */
static bool serve(struct stream *stream)
{
    const struct span queued = queue_span(&stream->tickets);
    if (queued.length == 0 || stream->printer.closed)
        return false;
    struct ticket ticket;
    memcpy(&ticket, queued.start, sizeof ticket);
    const struct span note = {queued.start + sizeof ticket, ticket.note_length};
    struct exchange exchange = {.reply = {false, span_of("syntax"), note}};
    if (ticket.kind != TICKET_BAD && !batch_receive(&stream->batch, &exchange))
        return false;
    stream->tickets.head += sizeof ticket + note.length;
    const bool prints = ticket.kind == TICKET_COUNT
                            ? !query_read_count(&exchange.reply, &stream->move_count)
                            : !stream->count_refused;
    stream->count_refused = prints && ticket.kind == TICKET_COUNT;
    if (prints) {
        stream->last_line = ticket.line;
        struct result result = {.request = exchange.request,
                                .reply = exchange.reply,
                                .case_number = stream->printer.count + 1,
                                .line = ticket.line,
                                .fields = note,
                                .move_count = stream->move_count};
        printer_print(&stream->printer, &result);
    }
    return true;
}

/* The input is read well ahead of the answers, so only a share of what is read counts as done. */
static void show_progress(const struct stream *stream)
{
    const struct source *source = &stream->reader.rows.source;
    const size_t read = source->next.bytes * (source->unit > 0 ? source->unit : 1);
    const size_t size = MAX((size_t)source->size, read);
    progress_count(stream->printer.count,
                   source->is_file ? 100 * read / size * stream->printer.count / stream->issued
                                   : 0);
}

static bool is_over(const struct stream *stream)
{
    return stream->printer.closed || link_status(stream->link) != LINK_OK;
}

/* Serves the replies that have come. If there are none, it waits for one, or for the input. */
static void pump(struct stream *stream, struct pollfd *input)
{
    const struct pool_block *mark = pool_mark();
    bool served = false;
    while (serve(stream)) {
        served = true;
        pool_release(mark);
    }
    if (served) {
        show_progress(stream);
        return;
    }
    /* More input is worth waiting for about as long as one more batch would take. */
    const int patience = (int)(stream->batch.start.length / 100000);
    if (input->fd >= 0 && batch_is_sharing(&stream->batch) && poll(input, 1, patience) > 0)
        return;
    if (batch_flush(&stream->batch))
        return;
    printer_flush(&stream->printer);
    if (!stream->printer.closed)
        link_wait(stream->link, input);
}

static bool await_input(void *context)
{
    struct stream *stream = context;
    struct pollfd input = {.fd = stream->reader.rows.source.descriptor, .events = POLLIN};
    while (!input.revents && !is_over(stream))
        pump(stream, &input);
    return !is_over(stream);
}

/* A head that the output shows, or that a batch holds, must stay until its records are printed. */
static bool has_room(const struct stream *stream)
{
    const size_t queued = queue_span(&stream->tickets).length;
    if (stream->reader.due == 0 &&
        (answer_texts_need(&stream->printer.texts, SLOT_HEAD) || batch_is_sharing(&stream->batch)))
        return queued == 0;
    return queued < TICKET_BYTES && batch_has_room(&stream->batch);
}

static void answer_records(struct stream *stream)
{
    const struct pool_block *mark = pool_mark();
    struct pollfd no_input = {.fd = -1};
    for (struct record record; !is_over(stream) && reader_next(&stream->reader, &record);) {
        issue(stream, &record);
        buffer_clear(stream->request);
        pool_release(mark);
        while (!has_room(stream) && !is_over(stream))
            pump(stream, &no_input);
    }
    while (queue_span(&stream->tickets).length > 0 && !is_over(stream))
        pump(stream, &no_input);
    printer_flush(&stream->printer);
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
           complain("the braces of %s made grundy read records, and there were none; leave them "
                    "out if they are no placeholder",
                    quote(braced).string);
}

static enum status run_stream(struct stream *stream, const struct options *options)
{
    struct source *source = &stream->reader.rows.source;
    if (!rows_open(&stream->reader.rows, options, &stream->template))
        return STATUS_ERROR;
    source->await = await_input;
    source->context = stream;
    stream->printer.file = source->name;
    if (isatty(source->descriptor))
        complain("reading what you type, one case a line; Ctrl-D ends it");
    if (!reader_start(&stream->reader))
        return STATUS_ERROR;

    progress_start(stream->link);
    answer_records(stream);
    progress_stop();
    const bool has_format = options->head || options->record || options->sized;
    const bool sound =
        is_over(stream) || (reader_conclude(&stream->reader) &&
                            (stream->issued > 0 || has_format || explain_silence(options->words)));
    const enum status status = printer_finish(&stream->printer);
    return sound ? status : STATUS_ERROR;
}

static enum status read_arguments(struct stream *stream, const struct options *options)
{
    struct request_template *template = &stream->template;
    struct span words = options->words;
    if (!record_format_read(&template->format, options) ||
        !answer_texts_read(&stream->printer.texts, options, &template->format) ||
        (words.length > 0 && !answer_texts_adapt(&stream->printer.texts, &words)))
        return STATUS_ERROR;
    if (words.length == 0)
        return STATUS_OK;
    const struct reply refusal = fit_template(stream->link, options, words, template);
    if (!refusal.ok)
        return refusal.code.length > 0 ? single_print(options, refusal)
                                       : link_failure(stream->link);
    if (!options->json) /* whose objects show each request */
        batch_prepare(&stream->batch, template);
    return STATUS_OK;
}

enum status stream_run(struct link *link, const struct options *options)
{
    struct stream *stream = pool_array(1, sizeof *stream);
    *stream = (struct stream){link, .printer = printer_make(options), .batch.link = link,
                              .heads = SIZE_MAX, .request = pool_text()};
    enum status status = read_arguments(stream, options);
    if (status == STATUS_OK)
        status = run_stream(stream, options);
    if (link_status(link) == LINK_OK)
        return status;
    const char *name = options->input ? options->input : "stdin";
    if (stream->printer.count == 0)
        complain("no record of %s was answered", name);
    else
        complain("the last record answered was number %zu, at %s:%zu", stream->printer.count, name,
                 stream->last_line);
    return STATUS_UNREACHABLE;
}
