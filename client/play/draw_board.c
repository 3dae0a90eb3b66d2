/* Draws a position. */
#include "client/play/play.h"

#include "number/decimal.h"

#define GROUP          5 /* tokens between two gaps, to count them by */
#define WIDEST_ALIGNED 8 /* digits; a longer size does not push the other rows aside */

struct board_drawing {
    struct screen screen;
    size_t index_width;
    size_t size_width;
    struct text *out;
};

/* One heap, as its row shows it. */
struct heap_row {
    struct span label; /* a limit is left to the part's heading */
    size_t tokens;     /* 0 if the heap starts as several numbers, since none of them is its size */
    struct span limit; /* or empty */
};

static struct heap_row row_of(const struct board_part *part, size_t index)
{
    struct span others = part->heaps[index];
    struct span first = others;
    syntax_next_field(&others, &first);
    const bool has_size =
        (part->form.width == 1 || part->form.start == 1) && words_are_digits(first);
    const size_t tokens = has_size ? words_count_or_max(first) : 0;
    if (part->form.is_limited)
        return (struct heap_row){first, tokens, others};
    return (struct heap_row){move_text_state(part, part->heaps[index]), tokens, span_of("")};
}

/* The tokens that the limit puts out of reach are drawn hollow. */
static void draw_heap(const struct board_drawing *drawing, const struct board_part *part,
                      size_t index)
{
    static const char *const tokens[2][2] = {{".", "o"}, {"○", "●"}};
    const struct screen *screen = &drawing->screen;
    const struct heap_row row = row_of(part, index);
    struct text *out = drawing->out;
    const size_t start = out->length;
    text_format(out, "    %.*s %-*zu  %*s", SPAN(part->form.noun), (int)drawing->index_width,
                index + 1, (int)(drawing->size_width - MIN(drawing->size_width, row.label.length)),
                "");
    display_words(out, screen->style, row.label);
    const size_t used = out->length - start + strlen("  >> ");
    if (row.tokens > 0 && used < screen->columns) {
        const size_t most = (screen->columns - used) / (GROUP + 1) * GROUP;
        text_append_char(out, ' ');
        for (size_t i = 0; i < MIN(row.tokens, most); i++)
            text_format(out, "%s%s", i % GROUP == 0 ? " " : "",
                        tokens[screen->unicode][i < words_count_or_max(row.limit)]);
        if (row.tokens > most)
            text_append_string(out, screen->unicode ? " …" : " >>");
    }
    text_append_char(out, '\n');
}

static void draw_heading(const struct board_drawing *drawing, const struct board *board,
                         size_t index)
{
    const struct board_part *part = &board->parts[index];
    const struct heap_row first = part->count > 0 ? row_of(part, 0) : (struct heap_row){0};
    const char *heading =
        pool_format("%s%s", board->count > 1 ? pool_format("part %zu: ", index + 1) : "",
                    board->misere ? "misere " : "");
    const size_t room = drawing->screen.columns - strlen("  ") - strlen(heading);
    heading = pool_format("%s%s", heading, screen_shorten(part->game, room));
    if (first.limit.length > 0 && first.tokens > 0)
        heading = pool_format("%s, limit %.*s", heading, SPAN(first.limit));
    text_append_string(drawing->out, "  ");
    display_coloured(drawing->out, drawing->screen.style, COLOUR_STRONG, span_of(heading));
    text_append_string(drawing->out, part->count > 0 ? "\n" : "\n    nothing is left\n");
}

void draw_board(const struct board *board, size_t most_rows)
{
    const struct pool_block *mark = pool_mark();
    struct board_drawing drawing = {screen_measure(), .out = pool_text()};
    const struct board_part *end = board->parts + board->count;
    for (const struct board_part *part = board->parts; part < end; part++)
        for (size_t i = 0; i < part->count; i++) {
            const size_t length = row_of(part, i).label.length;
            drawing.index_width = MAX(drawing.index_width, decimal_length(i + 1));
            drawing.size_width = MAX(drawing.size_width, length <= WIDEST_ALIGNED ? length : 0);
        }
    text_append_char(drawing.out, '\n');
    size_t rows = 0;
    for (const struct board_part *part = board->parts; part < end; part++) {
        if (rows < most_rows)
            draw_heading(&drawing, board, (size_t)(part - board->parts));
        for (size_t i = 0; i < part->count && rows + i < most_rows; i++)
            draw_heap(&drawing, part, i);
        rows += part->count;
    }
    if (rows > most_rows)
        text_format(drawing.out, "  and %zu more: type show to see all\n", rows - most_rows);
    text_append_char(drawing.out, '\n');
    console_write(text_span(drawing.out));
    pool_release(mark);
}
