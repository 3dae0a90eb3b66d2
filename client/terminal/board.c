/* Reads the reply to `describe`. */
#include "client/terminal/board.h"

#include <stdlib.h>

#include "client/util/words.h"

static size_t count_of(struct span words, const char *key)
{
    size_t count = 0;
    words_to_count(syntax_value(words, key), &count);
    return count;
}

static struct span next_item(struct span *items)
{
    struct span item = span_of("");
    reply_next_item(items, &item);
    return item;
}

/* Takes a part's three items off the reply. */
static void read_game(struct board *board, struct span *items)
{
    struct board_part *part = &board->parts[board->count++];
    const struct span shape = next_item(items);
    part->noun = syntax_value(shape, "noun");
    part->names = syntax_value(shape, "names");
    part->width = count_of(shape, "width");
    part->start = count_of(shape, "start");
    part->pair = span_is(syntax_value(shape, "rising"), "yes");
    part->limited = span_is(syntax_value(shape, "limit"), "yes");
    part->leaves = span_is(syntax_value(shape, "move"), "leave");
    for (struct span kinds = syntax_value(shape, "kinds"), kind;
         syntax_next_member(&kinds, &kind);) {
        board->has_sequences |= part->leaves;
        board->has_strings |= span_is(kind, "string");
    }
    part->rule = reply_item_value(next_item(items), "rule");
    part->move_help = reply_item_value(next_item(items), "move_help");
}

static void read_parts(struct board *board, struct span items)
{
    const struct span position = board->position;
    size_t counts[WORD_TO + 1] = {0};
    for (struct scanner at = scanner_start(position); at.kind != WORD_END; scanner_advance(&at))
        counts[at.kind]++;
    board->parts = allocate(counts[WORD_GAME], sizeof *board->parts);
    board->heaps = allocate(counts[WORD_HEAP], sizeof *board->heaps);
    struct span *heap = board->heaps;
    for (struct scanner at = scanner_start(position); at.kind != WORD_END; scanner_advance(&at)) {
        board->misere |= at.kind == WORD_MISERE;
        if (at.kind == WORD_GAME) {
            board->parts[board->count] = (struct board_part){.game = at.word, .heaps = heap};
            read_game(board, &items);
        } else if (scanner_at_heap(&at)) {
            *heap++ = at.word;
            board->parts[board->count - 1].count++;
        }
    }
}

bool board_read(struct board *board, struct dialogue *dialogue, struct span words)
{
    *board = (struct board){0};
    if (!dialogue_describe(dialogue, words))
        return false;
    text_append(&board->reply, dialogue->reply.body);
    struct span items = text_span(&board->reply);
    board->position = span_strip(&items, "position=") ? next_item(&items) : words;
    read_parts(board, items);
    return true;
}

void board_free(struct board *board)
{
    text_free(&board->reply);
    free(board->parts);
    free(board->heaps);
}

const struct board_part *board_part(const struct board *board, struct span number)
{
    size_t index = 0;
    words_to_count(move_words_place(number), &index);
    return index >= 1 && index <= board->count ? &board->parts[index - 1] : NULL;
}

void board_append_state(struct text *out, const struct board_part *part, struct span state)
{
    struct span field;
    struct span name;
    if (!part->leaves || !syntax_cut(state, '/', &field, &name)) {
        text_append(out, state);
        return;
    }
    for (struct span names = part->names;
         syntax_next_member(&names, &name) && syntax_next_field(&state, &field);)
        text_format(out, "%.*s=%.*s%s", SPAN(name), SPAN(field), state.length > 0 ? " " : "");
}
