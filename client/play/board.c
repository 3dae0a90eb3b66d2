/* A position, taken apart. */
#include "client/play/board.h"

#include <stdlib.h>

#include "client/util/words.h"

static bool append_heap(struct oracle *oracle, struct span word, struct text *out)
{
    struct span size;
    struct span limit;
    if (!span_cut(word, '/', &size, &limit))
        return oracle_expand(oracle, size, out);
    if (!oracle_expand(oracle, size, out))
        return false;
    text_append_char(out, '/');
    return oracle_expand(oracle, limit, out);
}

/* Writes the position as a reply would, and makes room for its parts and heaps. */
static bool make_plain(struct board *board, struct oracle *oracle, struct span rest)
{
    struct text *out = &board->position;
    size_t parts = 1;
    size_t heaps = 1;
    bool game_is_next = true;
    for (struct span word; (word = span_next_word(&rest)).length > 0;) {
        const bool plus = span_is(word, "+");
        if (out->length > 0)
            text_append_char(out, ' ');
        if (game_is_next || plus) {
            for (size_t i = 0; i < word.length; i++)
                text_append_char(out, ascii_lower(word.start[i]));
            game_is_next = plus || span_is(word, "misere");
            parts += plus;
        } else if (append_heap(oracle, word, out)) {
            heaps++;
        } else {
            return false;
        }
    }
    board->parts = allocate(parts, sizeof *board->parts);
    board->heaps = allocate(heaps, sizeof *board->heaps);
    return true;
}

static bool take_apart(struct board *board, struct oracle *oracle)
{
    struct span rest = text_span(&board->position);
    struct span *heap = board->heaps;
    board->misere = span_strip(&rest, "misere ");
    while (rest.length > 0) {
        struct board_part *part = &board->parts[board->count++];
        *part = (struct board_part){.word = span_next_word(&rest), .heaps = heap};
        part->game = oracle_game(oracle, part->word);
        if (!part->game)
            return false;
        for (struct span word; (word = span_next_word(&rest)).length > 0 && !span_is(word, "+");) {
            span_cut(word, '/', heap++, &part->limit);
            part->count++;
        }
    }
    return true;
}

bool board_read(struct board *board, struct oracle *oracle, struct span position)
{
    struct text copy = {0}; /* the position may lie in a reply, which the next question ends */
    text_append(&copy, position);
    *board = (struct board){0};
    const bool read = make_plain(board, oracle, text_span(&copy)) && take_apart(board, oracle);
    text_free(&copy);
    if (!read)
        board_free(board);
    return read;
}

void board_free(struct board *board)
{
    text_free(&board->position);
    free(board->parts);
    free(board->heaps);
    *board = (struct board){0};
}

const char *board_noun(const struct board_part *part)
{
    if (part->game->shape == SHAPE_ROW)
        return "step";
    return part->game->shape == SHAPE_PAIR ? "pile" : "heap";
}

const struct board_part *board_part(const struct board *board, struct span number)
{
    size_t index = 1;
    if (number.length > 0 && !words_to_count(number, &index))
        return NULL;
    return index >= 1 && index <= board->count ? &board->parts[index - 1] : NULL;
}
