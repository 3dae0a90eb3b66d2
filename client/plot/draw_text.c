/*
 * Draws a chart in characters. Each is two by two pixels, and each cell of the chart is one pixel.
 * Where every cell has a character to itself, it is drawn as a dot; else as a quarter block.
 */
#include "client/plot/chart.h"

enum {
    OTHER_ROWS = 7,    /* for the title, the axis, the legend and the shell's prompt */
    WIDE = 60,         /* columns that keep the title, the legend and each note on one line */
    WRAPPED_ROWS = 4,  /* what they may need besides, on fewer */
    OTHER_COLUMNS = 4, /* for the axis, besides its labels */
    WIDEST_LABEL = 14, /* two of them fit the narrowest screen */
    WIDEST_PITCH = 8,
    TALLEST_PITCH = 2,
    SHADES = 5,
};

struct glyphs {
    const char *dots[INK_COUNT];
    const char *upright, *y_tick, *corner, *level, *x_tick, *period_start;
};

static const struct glyphs ascii = {
    {" ", "*", ".", ":", "+", "%", "#", [INK_ACCENT] = "O"}, "|", "+", "+", "-", "+", "|"};
static const struct glyphs unicode = {
    {" ", "●", "·", "░", "▒", "▓", "█", [INK_ACCENT] = "○"}, "│", "┤", "└", "─", "┬", "├"};

/* The shades run from blue to yellow, among a terminal's 256 colours. */
static const char *const colours[INK_COUNT] = {
    [INK_SHADE] = "38;5;61",  "38;5;32", "38;5;37", "38;5;77", "38;5;184",
    [INK_ACCENT] = COLOUR_BAD};

/* By its pixels: 1 and 2 are the lower two, from the left, and 4 and 8 the upper. */
static const char *const blocks[16] = {" ", "▖", "▗", "▄", "▘", "▌", "▚", "▙",
                                       "▝", "▞", "▐", "▟", "▀", "▛", "▜", "█"};

struct text_drawing {
    const struct chart *chart;
    const struct screen *screen;
    const struct glyphs *glyphs;
    size_t x_pitch; /* pixels from one cell to the next */
    size_t y_pitch;
    size_t columns;
    size_t rows;
    size_t margin;
    struct text *out;
};

static size_t grid_rows(const struct screen *screen)
{
    return screen->rows - OTHER_ROWS - (screen->columns < WIDE ? WRAPPED_ROWS : 0);
}

struct canvas draw_text_canvas(const struct screen *screen)
{
    const size_t fineness = screen->unicode ? 2 : 1;
    const size_t rows = grid_rows(screen) * fineness;
    return (struct canvas){
        .columns = (screen->columns - OTHER_COLUMNS) * fineness,
        .rows = rows,
        .side = rows,
        .heat_side = MIN(screen->style.terminal ? grid_rows(screen) : SIZE_MAX,
                         (screen->columns - 2 * OTHER_COLUMNS) / 2),
        .shades = SHADES,
        .clear_columns = screen->columns - 2 * OTHER_COLUMNS,
        .columns_per_digit = fineness,
    };
}

/* 1, or a whole number of characters. */
static size_t pitch_for(size_t characters, size_t cells, size_t most)
{
    return characters < cells ? 1 : MIN(characters / cells * 2, most);
}

static size_t column_of(const struct text_drawing *drawing, uint64_t x)
{
    return axis_cell(&drawing->chart->x, x) * drawing->x_pitch / 2;
}

static bool has_dots(const struct text_drawing *drawing)
{
    return drawing->x_pitch > 1 && drawing->y_pitch > 1;
}

/* A cell as wide or as tall as a character takes all of it. A heat map has no gaps. */
static enum ink pixel_ink(const struct text_drawing *drawing, size_t x, size_t y)
{
    const struct chart *chart = drawing->chart;
    const size_t column = x / drawing->x_pitch;
    const size_t row = y / drawing->y_pitch;
    const bool hit = (x % drawing->x_pitch < 2 || chart->kind == CHART_HEAT) &&
                     column < chart->x.cells && row < chart->y.cells &&
                     (y % 2 == 0 || drawing->y_pitch == 1 || chart->kind == CHART_BARS);
    return hit ? chart_ink(chart, column, row) : INK_NONE;
}

static void put(const struct text_drawing *drawing, enum ink ink, const char *glyph)
{
    if (colours[ink])
        display_coloured(drawing->out, drawing->screen->style, colours[ink], span_of(glyph));
    else
        text_append_string(drawing->out, glyph);
}

static void draw_character(const struct text_drawing *drawing, size_t column, size_t row)
{
    enum ink strongest = INK_NONE;
    unsigned pixels = 0;
    for (unsigned i = 0; i < 4; i++) {
        const enum ink ink = pixel_ink(drawing, 2 * column + i % 2, 2 * row + i / 2);
        pixels |= (unsigned)(ink != INK_NONE) << i;
        strongest = ink > strongest ? ink : strongest;
    }
    put(drawing, strongest, has_dots(drawing) ? drawing->glyphs->dots[strongest] : blocks[pixels]);
}

static void repeat(struct text *out, const char *glyph, size_t count)
{
    while (count-- > 0)
        text_append_string(out, glyph);
}

static void end_line(struct text *out)
{
    while (out->length > 0 && out->bytes[out->length - 1] == ' ')
        out->length--;
    text_append_char(out, '\n');
}

static void draw_row(const struct text_drawing *drawing, size_t row)
{
    const struct axis *y = &drawing->chart->y;
    const double rows_apart = drawing->rows > 10 ? 2 : 1;
    const struct ticks ticks = axis_ticks(y, 2 * rows_apart / (double)drawing->y_pitch);
    uint64_t tick = ticks.first;
    while (tick <= y->upto && axis_cell(y, tick) * drawing->y_pitch / 2 != row)
        tick += ticks.gap;
    text_format(drawing->out, "%*s %s", (int)drawing->margin,
                tick <= y->upto ? pool_format("%" PRIu64, tick) : "",
                tick <= y->upto ? drawing->glyphs->y_tick : drawing->glyphs->upright);
    for (size_t column = 0; column < drawing->columns; column++)
        draw_character(drawing, column, row);
    end_line(drawing->out);
}

static void draw_x_axis(const struct text_drawing *drawing)
{
    const struct axis *x = &drawing->chart->x;
    const size_t room = decimal_length(x->upto) + 3;
    const struct ticks ticks = axis_ticks(x, 2.0 * (double)room / (double)drawing->x_pitch);
    struct text *labels = pool_text();
    size_t drawn = 0;
    text_format(drawing->out, "%*s %s", (int)drawing->margin, "", drawing->glyphs->corner);
    for (uint64_t tick = ticks.first; tick <= x->upto; tick += ticks.gap) {
        const size_t column = column_of(drawing, tick);
        repeat(drawing->out, drawing->glyphs->level, column - drawn);
        text_append_string(drawing->out, drawing->glyphs->x_tick);
        drawn = column + 1;
        /* A label is centred, as far as the edges let it be. */
        const size_t digits = decimal_length(tick);
        const size_t end = drawing->margin + 2 + column + digits / 2 + 1;
        const size_t edge = drawing->margin + OTHER_COLUMNS + drawing->columns;
        text_format(labels, " %*" PRIu64, (int)(MIN(end, edge) - labels->length - 1), tick);
    }
    repeat(drawing->out, drawing->glyphs->level, drawing->columns - drawn);
    text_format(drawing->out, "\n%.*s\n", SPAN(text_span(labels)));
}

/* A line under all that is periodic, with a stroke where each period starts if they are apart. */
static void draw_periods(const struct text_drawing *drawing)
{
    const struct chart *chart = drawing->chart;
    if (chart->period == 0 || chart->preperiod > chart->x.upto)
        return;
    const size_t first = column_of(drawing, MAX(chart->preperiod, chart->x.from));
    const bool apart = chart->period / chart->x.step * drawing->x_pitch >= 4;
    uint64_t start = chart_first_period(chart);
    repeat(drawing->out, " ", drawing->margin + 2 + first);
    for (size_t column = first; column < drawing->columns; column++) {
        const bool starts = start <= chart->x.upto && column_of(drawing, start) == column;
        text_append_string(drawing->out,
                           starts ? drawing->glyphs->period_start : drawing->glyphs->level);
        if (starts)
            start = apart ? start + chart->period : UINT64_MAX;
    }
    text_append_char(drawing->out, '\n');
}

static void draw_legend(const struct text_drawing *drawing)
{
    const struct chart *chart = drawing->chart;
    /* Blocks have only their colour to tell the inks apart. */
    const enum ink last =
        has_dots(drawing) || drawing->screen->style.colour ? INK_ACCENT : INK_PLAIN;
    size_t used = 0; /* columns of the line */
    for (enum ink ink = INK_PLAIN; ink <= last; ink++) {
        if (!chart->legend[ink])
            continue;
        const size_t width = strlen("*    ") + strlen(chart->legend[ink]);
        const bool fits = used + width <= drawing->screen->columns;
        text_append_string(drawing->out, used == 0 ? "" : fits ? "   " : "\n");
        used = fits ? used + width : width;
        put(drawing, ink, has_dots(drawing) ? drawing->glyphs->dots[ink] : blocks[3]);
        text_format(drawing->out, " %s", chart->legend[ink]);
    }
    end_line(drawing->out);
}

/* The names of the axes follow the title, on a line of their own if the screen is narrow. */
static void draw_title(const struct text_drawing *drawing)
{
    const struct chart *chart = drawing->chart;
    const size_t columns = drawing->screen->columns;
    const char *names = pool_format("(%s against %s)", screen_shorten(chart->y.label, WIDEST_LABEL),
                                    screen_shorten(chart->x.label, WIDEST_LABEL));
    const bool one_line = columns >= WIDE || chart->title.length + strlen(names) < columns;
    const char *title =
        screen_shorten(chart->title, one_line ? columns - strlen(names) - 1 : columns);
    display_coloured(drawing->out, drawing->screen->style, COLOUR_STRONG, span_of(title));
    text_format(drawing->out, "%c%s\n", one_line ? ' ' : '\n', names);
}

bool draw_text(const struct chart *chart, const struct screen *screen)
{
    struct text_drawing drawing = {
        .chart = chart,
        .screen = screen,
        .glyphs = screen->unicode ? &unicode : &ascii,
        .y_pitch = chart->kind == CHART_HEAT
                       ? TALLEST_PITCH
                       : pitch_for(grid_rows(screen), chart->y.cells, TALLEST_PITCH),
        .margin = decimal_length(chart->y.upto),
        .out = pool_text(),
    };
    /* A character is about twice as tall as it is wide. */
    drawing.x_pitch = pitch_for(screen->columns - OTHER_COLUMNS - drawing.margin, chart->x.cells,
                                chart_is_square(chart) ? 2 * drawing.y_pitch : WIDEST_PITCH);
    drawing.columns =
        column_of(&drawing, chart->x.upto) + (chart->kind == CHART_HEAT ? drawing.x_pitch / 2 : 1);
    drawing.rows = (chart->y.cells - 1) * drawing.y_pitch / 2 + 1;

    draw_title(&drawing);
    for (size_t row = drawing.rows; row-- > 0;)
        draw_row(&drawing, row);
    draw_x_axis(&drawing);
    draw_periods(&drawing);
    draw_legend(&drawing);
    console_write(text_span(drawing.out));
    if (chart->period > 0)
        screen_say("%s%s %s", drawing.glyphs->period_start, drawing.glyphs->level,
                   chart_describe_period(chart));
    if (*chart_describe_cells(chart))
        screen_say("%s", chart_describe_cells(chart));
    return console_flush();
}
