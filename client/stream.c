/*
 * Answers a file, reading replies while it writes requests. Each record holds a ticket until its
 * row is printed, and the tickets are few, so rows keep their order and memory stays flat.
 */
#include <stdlib.h>
#include <unistd.h>

#include "base/quote.h"
#include "client/drivers.h"
#include "client/input/reader.h"
#include "client/output/printer.h"
#include "client/request/request_template.h"
#include "client/util/progress.h"
#include "client/util/words.h"

enum {
    TICKET_COUNT = 16384,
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
    struct record_format format;
    struct answer_texts texts;
    struct text games; /* the body of the reply to `describe`, if the records need it */
    struct text words; /* the arguments' request, changed to ask for what the answer texts need */
    struct request_template template;
    struct record_reader reader;
    struct printer printer;
    struct text request;

    struct ticket tickets[TICKET_COUNT]; /* a ring */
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

static enum wait send_record(struct stream *stream, const struct record *record)
{
    struct span request = record->fields;
    if (stream->template.words.count > 0) {
        request_template_fill(&stream->template, record, stream->issued + 1, &stream->request);
        request = text_span(&stream->request);
    } else {
        request = answer_texts_adapt_line(&stream->texts, request, &stream->request);
    }
    bool counts = answer_texts_need(&stream->texts, SLOT_COUNT);
    if (counts) {
        struct query query = query_read(request);
        struct text counting = {0};
        query_append_count(&query, &counting);
        link_send(stream->link, text_span(&counting));
        text_free(&counting);
    }
    link_send(stream->link, request);
    return counts ? WAIT_COUNT : WAIT_REPLY;
}

static bool has_room(const struct stream *stream)
{
    return stream->issued - stream->served < TICKET_COUNT && link_has_room(stream->link) &&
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
        bool bad = record.problem.length > 0;
        if (bad || stream->notes_fields)
            add_note(stream, bad ? record.problem : record.fields);
        enum wait wait = bad ? WAIT_NOTHING : send_record(stream, &record);
        stream->tickets[stream->issued++ % TICKET_COUNT] = (struct ticket){record.line, wait};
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
    } else if (link_receive(stream->link, &exchange)) {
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
        if (!serve(stream, &stream->tickets[stream->served % TICKET_COUNT]))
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

        printer_flush(&stream->printer);
        progress_set_idle(stream->served == stream->issued);
        struct pollfd input = {.fd = hungry ? source->descriptor : -1, .events = POLLIN};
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

/* Asks what the records need to know: the games' names, and their heaps. */
static enum link_status learn_games(struct stream *stream)
{
    struct request_template *template = &stream->template;
    struct query query = query_read(text_span(&stream->words));
    enum link_status status = LINK_OK;
    if (template->layout.has_game) {
        status = link_list_games(stream->link, &stream->games);
        template->layout.games = text_span(&stream->games);
    }
    bool needs_heaps = template->has_list || (template->appends && query.verb != &check_verb);
    if (!needs_heaps || !template->takes_position)
        return status;
    size_t part = 0;
    for (struct scanner scanner = scanner_start(query.operands);
         scanner.kind != WORD_END && status == LINK_OK; scanner_advance(&scanner)) {
        if (scanner.kind != WORD_GAME)
            continue;
        struct reply shape = {0};
        if (!span_is_rule(scanner.word)) /* a rule takes any number of heaps */
            status = link_describe(stream->link, query_game_name(scanner.word), &shape);
        request_template_learn(template, part++, scanner.rest.length == 0,
                               shape.ok ? shape.body : span_of(""));
    }
    return status;
}

/* Asks the request with `mark` for the brace of each placeholder, and one for the fields. */
static enum link_status ask_unfilled(const struct stream *stream, char mark, struct text *line)
{
    struct text request = {0};
    text_append(&request, text_span(&stream->words));
    text_append_string(&request, " {}");
    for (size_t i = 0; i < request.length; i++)
        if (request.bytes[i] == '{')
            request.bytes[i] = mark;
    struct reply reply;
    enum link_status status = link_ask(stream->link, text_span(&request), &reply);
    reply_append(line, &reply);
    line->length--;
    text_free(&request);
    return status;
}

/* A message shortens a long word, and so may not show what stands for a placeholder in it. */
static bool may_hide_placeholder(struct span words)
{
    for (struct span word; (word = span_next_word(&words)).length > 0;)
        if (span_holds(word, '{') && !strchr(quote(word).string, '{'))
            return true;
    return false;
}

/*
 * Tells once of a fault that every record would meet, such as bachet:0. The request is asked twice,
 * with different nonsense for its placeholders, which is quick to refuse. An error that is the same
 * both times is not about them.
 */
static enum link_status check_arguments(const struct stream *stream, bool *faulty)
{
    if (may_hide_placeholder(text_span(&stream->words)))
        return LINK_OK;
    struct text first = {0};
    struct text second = {0};
    enum link_status asked = ask_unfilled(stream, '{', &first);
    if (asked == LINK_OK)
        asked = ask_unfilled(stream, '@', &second);
    struct reply reply = reply_read(text_span(&first));
    bool unreadable = span_is(reply.code, "syntax") || span_is(reply.code, "unknown") ||
                      span_is(reply.code, "invalid");
    *faulty = unreadable && span_matches(text_span(&first), text_span(&second));
    if (*faulty)
        display_reply(&reply);
    text_free(&first);
    text_free(&second);
    return asked;
}

static enum status prepare(struct stream *stream, const struct options *options)
{
    bool faulty = false;
    enum link_status asked = learn_games(stream);
    if (asked == LINK_OK && options->words.length > 0 && !options->json)
        asked = check_arguments(stream, &faulty);
    if (asked == LINK_LOST)
        report_loss(stream);
    if (asked != LINK_OK)
        return link_failure(asked);
    return faulty ? STATUS_ERROR : STATUS_OK;
}

static enum status run_stream(struct stream *stream, const struct options *options)
{
    stream->printer = printer_make(options, &stream->texts, stream->reader.rows.source.name);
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
        sound = request_template_explain_silence(&stream->template, text_span(&stream->words));
    enum status status = printer_finish(&stream->printer);
    if (!reached)
        return STATUS_UNREACHABLE;
    return sound ? status : STATUS_ERROR;
}

/* Complains and returns false on bad usage. */
static bool read_arguments(struct stream *stream, const struct options *options)
{
    const char *format = options->sized ? "n heaps*n" : options->record;
    if (!record_format_read(&stream->format, options->head, format) ||
        !answer_texts_read(&stream->texts, options, &stream->format))
        return false;
    if (options->words.length == 0)
        return true;
    struct query query = query_read(text_span(&options->words));
    return answer_texts_adapt(&stream->texts, &query, &stream->words) &&
           request_template_read(&stream->template, text_span(&stream->words), &stream->format,
                                 answer_texts_field_count(&stream->texts), options->sized);
}

enum status stream_run(struct link *link, const struct options *options)
{
    struct stream *stream = allocate(1, sizeof *stream);
    stream->link = link;
    enum status status = STATUS_ERROR;
    if (read_arguments(stream, options) &&
        reader_open(&stream->reader, options, &stream->template.layout, &stream->format))
        status = prepare(stream, options);
    if (status == STATUS_OK)
        status = run_stream(stream, options);

    reader_close(&stream->reader);
    record_format_free(&stream->format);
    answer_texts_free(&stream->texts);
    text_free(&stream->games);
    template_free(&stream->template.words);
    text_free(&stream->words);
    text_free(&stream->request);
    text_free(&stream->notes.text);
    free(stream);
    return status;
}
