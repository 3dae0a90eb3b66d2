/*
 * Gathers requests for the verb `batch`. Its reply may cover only the first few, so one batch is
 * sent at a time, and the next starts with the first request that has no reply.
 */
#include "client/batch.h"

#include "client/request/query.h"
#include "client/util/words.h"

enum {
    LONG_GAME_BYTES = 512, /* a shorter game is read in about the time that its answer takes */
    MOST_WAITING_BYTES = 4 * MIB
};

static void append_with_name(struct span request, struct span game, struct text *out)
{
    for (struct span word; (word = syntax_next_word(&request)).length > 0;) {
        text_append_string(out, out->length > 0 ? " " : "");
        text_append(out, span_equals(word, game) ? span_of(BATCH_GAME) : word);
    }
}

void batch_prepare(struct batch *batch, struct span request, const struct record_format *format)
{
    struct query query = query_read(request);
    struct scanner scanner = scanner_start(query.operands);
    for (; scanner.kind != WORD_END && query.verb->operand == OPERAND_POSITION;
         scanner_advance(&scanner)) {
        if (scanner.kind != WORD_GAME || words_start_with(scanner.word, '{') ||
            (scanner.word.length < LONG_GAME_BYTES && !template_has_placeholder(scanner.word)))
            continue;
        if (template_read_request(&batch->game, scanner.word, format) &&
            !(batch->game.slots & (1U << SLOT_FIELD | 1U << SLOT_CASE))) {
            batch->is_misere = scanner_start(query.operands).kind == WORD_MISERE;
            append_with_name(request, scanner.word, &batch->source);
            template_read_request(&batch->words, text_span(&batch->source), format);
            return;
        }
        template_free(&batch->game);
    }
}

void batch_free(struct batch *batch)
{
    template_free(&batch->game);
    template_free(&batch->words);
    text_free(&batch->source);
    text_free(&batch->start);
    text_free(&batch->waiting.text);
    text_free(&batch->replies);
}

/* A head that does not suit its placeholders is left for each record to report. */
void batch_take_head(struct batch *batch)
{
    bool sound = true;
    batch->start.length = 0;
    text_append_string(&batch->start, batch->is_misere ? "batch misere " : "batch ");
    for (size_t i = 0; i < batch->game.count; i++)
        sound &= template_append_segment(&batch->game.segments[i], span_of(""), 0, &batch->start);
    if (!sound || batch->start.length < LONG_GAME_BYTES)
        batch->start.length = 0;
}

bool batch_has_room(const struct batch *batch)
{
    return batch_is_sharing(batch) ? queue_span(&batch->waiting).length < MOST_WAITING_BYTES
                                   : link_has_room(batch->link);
}

void batch_send(struct batch *batch, struct span request)
{
    if (!batch_is_sharing(batch)) {
        batch->direct++;
        link_send(batch->link, request);
        return;
    }
    queue_compact(&batch->waiting);
    text_append(&batch->waiting.text, request);
    text_append_char(&batch->waiting.text, '\n');
}

/* The requests take a few times the game's bytes, so a batch that ends early wastes little. */
bool batch_flush(struct batch *batch)
{
    struct span lines = queue_span(&batch->waiting);
    if (lines.length == 0 || batch->sent > 0 || batch->unread.length > 0)
        return false;
    struct text request = {0};
    text_append(&request, text_span(&batch->start));
    size_t most = batch->sends_one ? 0 : 4 * batch->start.length + 16 * 1024;
    do {
        struct span line;
        span_cut(lines, '\n', &line, &lines);
        text_append_string(&request, BATCH_JOINT);
        text_append(&request, line);
        batch->sent++;
    } while (lines.length > 0 && request.length < most);
    link_send(batch->link, text_span(&request));
    text_free(&request);
    return true;
}

/* A limit may be the batch's own, such as the length of its line, so the request is tried alone. */
static bool receive_replies(struct batch *batch)
{
    struct exchange exchange;
    if (batch->sent == 0 || !link_receive(batch->link, &exchange))
        return false;
    batch->sends_one = batch->sent > 1 && span_is(exchange.reply.code, "limit");
    batch->sent = 0;
    if (batch->sends_one)
        return false;
    batch->replies.length = 0;
    reply_append(&batch->replies, &exchange.reply);
    batch->unread = (struct span){batch->replies.bytes, batch->replies.length - 1};
    return true;
}

bool batch_receive(struct batch *batch, struct exchange *exchange)
{
    if (batch->direct > 0) {
        bool received = link_receive(batch->link, exchange);
        batch->direct -= received;
        return received;
    }
    if (batch->unread.length == 0 && !receive_replies(batch))
        return false;
    struct span reply = batch->unread;
    if (words_start_with(reply, 'o'))
        reply = syntax_next_in_batch(&batch->unread);
    else
        batch->unread.length = 0; /* an error's message may hold anything */
    exchange->reply = reply_read(reply);
    return queue_take_line(&batch->waiting, &exchange->request);
}
