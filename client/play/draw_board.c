/* Draws a position. */
#include "client/play/match.h"

#include <sys/param.h>

#include "client/terminal/screen.h"
#include "client/util/words.h"
#include "number/decimal.h"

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
    struct text heap;
    struct text out;
};

/* A size too large to count is larger than anything that is drawn. */
static size_t size_of(struct span digits)
{
    size_t size = SIZE_MAX;
    words_to_count(digits, &size);
    return size;
}

/* A field of one of the part's heaps, counted from 0; or an empty span. */
static struct span field_of(const struct board_part *part, size_t heap, size_t index)
{
    return words_member(part->heaps[heap], '/', index);
}

static struct span limit_of(const struct board_part *part)
{
    return part->limited ? field_of(part, 0, 1) : span_of("");
}

/* The heap as its row shows it, until the next call. A limit is left to the part's heading. */
static struct span shown(struct board_drawing *drawing, const struct board_part *part, size_t index)
{
    drawing->heap.length = 0;
    board_append_state(&drawing->heap, part,
                       part->limited ? field_of(part, index, 0) : part->heaps[index]);
    return text_span(&drawing->heap);
}

static void measure(struct board_drawing *drawing, const struct board_part *part)
{
    drawing->index_width = MAX(drawing->index_width, decimal_length(part->count));
    for (size_t i = 0; i < part->count; i++) {
        const size_t length = shown(drawing, part, i).length;
        if (length <= WIDEST_ALIGNED)
            drawing->size_width = MAX(drawing->size_width, length);
    }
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
    const struct span size = shown(drawing, part, index);
    const size_t start = out->length;
    text_format(out, "    %.*s %-*zu  ", SPAN(part->noun), (int)drawing->index_width, index + 1);
    if (size.length < drawing->size_width)
        screen_repeat(out, " ", drawing->size_width - size.length);
    display_words(out, drawing->screen.style, size);

    const size_t used = out->length - start + strlen("  >> ");
    /* Where a heap starts as several numbers, none of them is its size. */
    const struct span first = field_of(part, index, 0);
    const size_t tokens =
        (part->width == 1 || part->start == 1) && words_are_digits(first) ? size_of(first) : 0;
    if (tokens > 0 && used < drawing->screen.columns) {
        text_append_char(out, ' ');
        draw_tokens(drawing, tokens, size_of(limit_of(part)), drawing->screen.columns - used);
    }
    text_append_char(out, '\n');
}

static void draw_heading(struct board_drawing *drawing, const struct board *board, size_t index)
{
    const struct board_part *part = &board->parts[index];
    struct text heading = {0};
    if (board->count > 1)
        text_format(&heading, "part %zu: ", index + 1);
    text_append_string(&heading, board->misere ? "misere " : "");
    screen_shorten(&heading, part->game, drawing->screen.columns - strlen("  ") - heading.length);
    if (limit_of(part).length > 0 && !span_is(field_of(part, 0, 0), "0"))
        text_format(&heading, ", limit %.*s", SPAN(limit_of(part)));
    text_append_string(&drawing->out, "  ");
    display_coloured(&drawing->out, drawing->screen.style, COLOUR_STRONG, text_span(&heading));
    text_append_char(&drawing->out, '\n');
    text_free(&heading);
}

void draw_board(const struct board *board, size_t most_rows)
{
    struct board_drawing drawing = {.screen = screen_measure(), .rows_left = most_rows};
    for (size_t i = 0; i < board->count; i++)
        measure(&drawing, &board->parts[i]);

    text_append_char(&drawing.out, '\n');
    for (size_t i = 0; i < board->count; i++) {
        const struct board_part *part = &board->parts[i];
        const size_t rows = MIN(part->count, drawing.rows_left);
        if (drawing.rows_left > 0)
            draw_heading(&drawing, board, i);
        if (drawing.rows_left > 0 && part->count == 0)
            text_append_string(&drawing.out, "    nothing is left\n");
        for (size_t row = 0; row < rows; row++)
            draw_heap(&drawing, part, row);
        drawing.rows_left -= rows;
        drawing.rows_hidden += part->count - rows;
    }
    if (drawing.rows_hidden > 0)
        text_format(&drawing.out, "  and %zu more: type show to see all\n", drawing.rows_hidden);
    text_append_char(&drawing.out, '\n');
    screen_flush(&drawing.out);
    text_free(&drawing.heap);
}
