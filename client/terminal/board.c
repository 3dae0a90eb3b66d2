/* Reads the reply to `describe`. */
#include "client/terminal/board.h"

#include "client/output/display.h"

static struct span next_item(struct span *items)
{
    struct span item = span_of("");
    reply_next_item(items, &item);
    return item;
}

/* Takes a part's three items off the reply. */
static struct board_part *add_part(struct board *board, struct span game, struct span *items)
{
    board->parts = pool_grow(board->parts, board->count, sizeof *board->parts);
    struct board_part *part = &board->parts[board->count++];
    *part = (struct board_part){game, .form = form_read(next_item(items))};
    part->rule = reply_item_value(next_item(items), "rule");
    part->move_help = reply_item_value(next_item(items), "move_help");
    board->has_sequences |= part->form.kinds.length > 0;
    board->has_strings |= part->form.has_string;
    return part;
}

struct board *board_read(struct link *link, const char *budget, struct span words)
{
    struct board *board = pool_array(1, sizeof *board);
    struct reply reply = link_describe(link, words);
    if (!reply.ok) {
        display_reply(reply);
        return NULL;
    }
    const struct span position =
        span_strip(&reply.body, "position=") ? next_item(&reply.body) : words;
    *board = (struct board){link, budget, .position = position};
    struct board_part *part = NULL;
    for (struct scanner at = scanner_start(position); at.kind != WORD_END; scanner_advance(&at)) {
        board->misere |= at.kind == WORD_MISERE;
        if (at.kind == WORD_GAME) {
            part = add_part(board, at.word, &reply.body);
        } else if (part && scanner_at_heap(&at)) {
            part->heaps = pool_grow(part->heaps, part->count, sizeof *part->heaps);
            part->heaps[part->count++] = at.word;
        }
    }
    return board;
}

struct span board_request(const struct board *board, const char *start)
{
    return pool_span("%s%s %.*s", start, board->budget, SPAN(board->position));
}

struct reply board_ask(const struct board *board, const char *start)
{
    const struct reply reply = link_ask(board->link, board_request(board, start));
    if (!reply.ok)
        display_reply(reply);
    return reply;
}

const struct board_part *board_part(const struct board *board, struct span number)
{
    const size_t index = words_count_or_max(move_words_place(number)) - 1;
    return index < board->count ? &board->parts[index] : NULL;
}
