/*
 * Gathers requests for the verb `batch`. Its reply may cover only the first few, so one batch is
 * sent at a time, and the next starts with the first request that has no reply.
 */
#include "client/request/batch.h"

enum {
    LONG_GAME_BYTES = 512, /* a shorter game is read in about the time that its answer takes */
    MOST_WAITING_BYTES = 4 * MIB
};

static struct span with_short_name(struct span request, struct span game)
{
    struct text *out = pool_text();
    for (struct span word; (word = syntax_next_word(&request)).length > 0;)
        words_join(out, " ", span_equals(word, game) ? span_of(BATCH_GAME) : word);
    return text_span(out);
}

void batch_prepare(struct batch *batch, struct request_template *template)
{
    struct scanner at = scanner_start(query_read(template->source).operands);
    const char *misere = at.kind == WORD_MISERE ? "misere " : "";
    for (; at.kind != WORD_END && template->takes_position; scanner_advance(&at)) {
        if (at.kind != WORD_GAME || words_start_with(at.word, '{') ||
            (at.word.length < LONG_GAME_BYTES && !template_has_placeholder(at.word)))
            continue;
        template_read(&batch->game, pool_span("batch %s%.*s", misere, SPAN(at.word)), NULL,
                      &template->format);
        if (!(batch->game.slots & (1U << SLOT_FIELD | 1U << SLOT_CASE))) {
            template_read(&batch->words, with_short_name(template->source, at.word), NULL,
                          &template->format);
            return;
        }
        batch->game.count = 0;
    }
}

/* A head that does not suit its placeholders is left for each record to report. */
void batch_take_head(struct batch *batch)
{
    const struct template *game = &batch->game;
    bool sound = true;
    batch->start.length = 0;
    for (size_t i = 0; i < game->count; i++)
        sound &= template_append_segment(game, &game->segments[i], span_of(""), 0, &batch->start);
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
    text_append(queue_room(&batch->waiting), request);
    text_append_char(&batch->waiting.text, '\n');
}

/* The requests take a few times the game's bytes, so a batch that ends early wastes little. */
bool batch_flush(struct batch *batch)
{
    struct span lines = queue_span(&batch->waiting);
    if (lines.length == 0 || batch->sent > 0 || batch->unread.length > 0)
        return false;
    struct text *request = &batch->start;
    const size_t start = request->length;
    const size_t most = batch->sends_one ? 0 : 4 * start + 16 * 1024;
    do {
        struct span line;
        span_cut(lines, '\n', &line, &lines);
        text_append_string(request, BATCH_JOINT);
        text_append(request, line);
        batch->sent++;
    } while (lines.length > 0 && request->length < most);
    link_send(batch->link, text_span(request));
    request->length = start;
    return true;
}

bool batch_receive(struct batch *batch, struct exchange *exchange)
{
    if (batch->direct > 0) {
        bool received = link_receive(batch->link, exchange);
        batch->direct -= received;
        return received;
    }
    if (batch->unread.length > 0) {
        exchange->reply = reply_read(syntax_next_in_batch(&batch->unread));
        return queue_take_line(&batch->waiting, &exchange->request);
    }
    if (batch->sent == 0 || !link_receive(batch->link, exchange))
        return false;
    /* A limit may be the batch's own, such as the length of its line, so the request goes alone. */
    batch->sends_one = batch->sent > 1 && span_is(exchange->reply.code, "limit");
    batch->sent = 0;
    if (batch->sends_one)
        return false;
    /* The link's reply stays where it is, since no more is sent until it has all been read. */
    if (exchange->reply.ok) {
        batch->unread = exchange->reply.body;
        exchange->reply.body = syntax_next_in_batch(&batch->unread);
    }
    return queue_take_line(&batch->waiting, &exchange->request);
}
