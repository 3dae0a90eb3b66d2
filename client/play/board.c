/* A position, taken apart and drawn. */
#include "client/play/board.h"

#include <stdlib.h>

#include "client/terminal/screen.h"
#include "client/util/words.h"
#include "number/decimal.h"

static bool append_heap(struct dialogue *dialogue, struct span word, struct text *out)
{
    struct span size;
    struct span limit;
    if (!span_cut(word, '/', &size, &limit))
        return dialogue_expand(dialogue, size, out);
    if (!dialogue_expand(dialogue, size, out))
        return false;
    text_append_char(out, '/');
    return dialogue_expand(dialogue, limit, out);
}

/* Writes the position as a reply would, and makes room for its parts and heaps. */
static bool make_plain(struct board *board, struct dialogue *dialogue, struct span rest)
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
        } else if (append_heap(dialogue, word, out)) {
            heaps++;
        } else {
            return false;
        }
    }
    board->parts = allocate(parts, sizeof *board->parts);
    board->heaps = allocate(heaps, sizeof *board->heaps);
    return true;
}

static bool take_apart(struct board *board, struct dialogue *dialogue)
{
    struct span rest = text_span(&board->position);
    struct span *heap = board->heaps;
    board->misere = span_strip(&rest, "misere ");
    while (rest.length > 0) {
        struct board_part *part = &board->parts[board->count++];
        *part = (struct board_part){.word = span_next_word(&rest), .heaps = heap};
        part->game = dialogue_game(dialogue, part->word);
        if (!part->game)
            return false;
        for (struct span word; (word = span_next_word(&rest)).length > 0 && !span_is(word, "+");) {
            span_cut(word, '/', heap++, &part->limit);
            part->count++;
        }
    }
    return true;
}

bool board_read(struct board *board, struct dialogue *dialogue, struct span position)
{
    struct text copy = {0}; /* the position may lie in a reply, which the next question ends */
    text_append(&copy, position);
    *board = (struct board){0};
    const bool read = make_plain(board, dialogue, text_span(&copy)) && take_apart(board, dialogue);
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

enum {
    GROUP = 5,         /* tokens between two gaps, to count them by */
    WIDEST_ALIGNED = 8 /* digits; a longer size does not push the other rows aside */
};

struct board_drawing {
    struct screen screen;
    size_t index_width;
    size_t size_width;
    size_t rows_left;
    size_t rows_hidden;
    struct text out;
};

/* A size too large to count is larger than anything that is drawn. */
static size_t size_of(struct span digits)
{
    size_t size = SIZE_MAX;
    words_to_count(digits, &size);
    return size;
}

static void measure(struct board_drawing *drawing, const struct board_part *part)
{
    if (decimal_length(part->count) > drawing->index_width)
        drawing->index_width = decimal_length(part->count);
    for (size_t i = 0; i < part->count; i++)
        if (part->heaps[i].length > drawing->size_width && part->heaps[i].length <= WIDEST_ALIGNED)
            drawing->size_width = part->heaps[i].length;
}

/* The tokens that the limit puts out of reach are drawn hollow. */
static void draw_tokens(struct board_drawing *drawing, size_t size, size_t reach, size_t columns)
{
    const bool unicode = drawing->screen.unicode;
    const size_t most = columns / (GROUP + 1) * GROUP;
    for (size_t i = 0; i < size && i < most; i++) {
        static const char *const tokens[2][2] = {{".", "o"}, {"○", "●"}};
        text_append_string(&drawing->out, i % GROUP == 0 ? " " : "");
        text_append_string(&drawing->out, tokens[unicode][i < reach]);
    }
    if (size > most)
        text_append_string(&drawing->out, unicode ? " …" : " >>");
}

static void draw_heap(struct board_drawing *drawing, const struct board_part *part, size_t index)
{
    struct text *out = &drawing->out;
    const struct span size = part->heaps[index];
    const size_t start = out->length;
    text_format(out, "    %s %-*zu  ", board_noun(part), (int)drawing->index_width, index + 1);
    if (size.length < drawing->size_width)
        screen_repeat(out, " ", drawing->size_width - size.length);
    display_words(out, drawing->screen.style, size);

    const size_t used = out->length - start + strlen("  >> ");
    if (!span_is(size, "0") && used < drawing->screen.columns) {
        text_append_char(out, ' ');
        draw_tokens(drawing, size_of(size), size_of(part->limit), drawing->screen.columns - used);
    }
    text_append_char(out, '\n');
}

static void draw_heading(struct board_drawing *drawing, const struct board *board, size_t index)
{
    const struct board_part *part = &board->parts[index];
    struct text heading = {0};
    if (board->count > 1)
        text_format(&heading, "part %zu: ", index + 1);
    text_format(&heading, "%s%.*s", board->misere ? "misere " : "", SPAN(part->word));
    if (part->limit.length > 0 && !span_is(part->heaps[0], "0"))
        text_format(&heading, ", limit %.*s", SPAN(part->limit));
    text_append_string(&drawing->out, "  ");
    display_coloured(&drawing->out, drawing->screen.style, COLOUR_STRONG, text_span(&heading));
    text_append_char(&drawing->out, '\n');
    text_free(&heading);
}

void board_draw(const struct board *board, size_t most_rows)
{
    struct board_drawing drawing = {.screen = screen_measure(), .rows_left = most_rows};
    for (size_t i = 0; i < board->count; i++)
        measure(&drawing, &board->parts[i]);

    text_append_char(&drawing.out, '\n');
    for (size_t i = 0; i < board->count; i++) {
        const struct board_part *part = &board->parts[i];
        const size_t rows = part->count < drawing.rows_left ? part->count : drawing.rows_left;
        if (rows > 0)
            draw_heading(&drawing, board, i);
        for (size_t row = 0; row < rows; row++)
            draw_heap(&drawing, part, row);
        drawing.rows_left -= rows;
        drawing.rows_hidden += part->count - rows;
    }
    if (drawing.rows_hidden > 0)
        text_format(&drawing.out, "  and %zu more: type show to see all\n", drawing.rows_hidden);
    text_append_char(&drawing.out, '\n');
    screen_flush(&drawing.out);
}
