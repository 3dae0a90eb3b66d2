/* Draws a chart as an SVG document. Lengths are in pixels. */
#include "client/plot/chart.h"

#include <math.h>

enum {
    WIDTH = 720, /* these three are of the area within the axes */
    HEIGHT = 320,
    SIDE = 480,
    SMALLEST_CELL = 2,
    TOP = 72,
    BOTTOM = 56,
    RIGHT = 32,
    DIGIT = 8, /* these three are widths in the widest of the usual fonts */
    LETTER = 6,
    TITLE_LETTER = 11,
    NARROWEST_BAND = 6,
    KEY_TOP = 41,
    KEY_HEIGHT = 20,
};

/* Neighbouring strokes overlap by this, or rounding would leave a gap between them. */
#define SEAM 0.2

#define FAINT_COLOUR "#616e7c"
#define BAND_COLOUR  "#f0b429"

/* Attributes of a text. */
#define DARK    " fill=\"#1f2933\""
#define CENTRED " text-anchor=\"middle\""
#define LABEL   CENTRED " font-size=\"13\"" DARK

static const char *const ink_colours[INK_COUNT] = {
    [INK_PLAIN] = "#1f6fb2",
    /* Those of a heat map grow darker evenly, so that they still differ in grey. */
    "#f3f9d2",
    "#cdebb5",
    "#97d6b9",
    "#5cc0c0",
    "#2ea0c2",
    "#2275b3",
    "#24479d",
    "#14256b",
    [INK_ACCENT] = "#d9480f",
};

const struct canvas draw_svg_canvas = {
    .columns = WIDTH / SMALLEST_CELL,
    .rows = HEIGHT / SMALLEST_CELL,
    .side = SIDE / SMALLEST_CELL,
    .heat_side = SIDE / SMALLEST_CELL,
    .shades = MOST_SHADES,
    .clear_columns = 200,
};

struct svg_page {
    const struct chart *chart;
    struct text *out;
    double left;
    double width;
    double height;
    double cell_width;
    double cell_height;
};

/* Where the numbers that share a cell meet its near edge, in cells. */
static double edge(const struct axis *axis, uint64_t number)
{
    return (double)(number - axis->from) / (double)axis->step;
}

static double middle(const struct axis *axis, uint64_t number)
{
    return edge(axis, number) + 0.5 / (double)axis->step;
}

static double x_at(const struct svg_page *page, double cells)
{
    return page->left + cells * page->cell_width;
}

static double y_at(const struct svg_page *page, double cells)
{
    return TOP + page->height - cells * page->cell_height;
}

/* Only printable ASCII passes, so the document is well formed whatever a game is called. */
static const char *escaped(struct span words)
{
    struct text *out = pool_text();
    for (const char *at = words.start; at < words_end(words); at++)
        text_format(out, is_one_of(*at, "<>&\"'") ? "&#%d;" : "%c",
                    *at < ' ' || *at > '~' ? '?' : *at);
    return pool_copy(text_span(out)).start;
}

static void draw_words(const struct svg_page *page, double x, double y, const char *attributes,
                       struct span words)
{
    text_format(page->out, "<text x=\"%.1f\" y=\"%.1f\"%s>%s</text>\n", x, y, attributes,
                escaped(words));
}

static void draw_number(const struct svg_page *page, double x, double y, const char *attributes,
                        uint64_t number)
{
    draw_words(page, x, y, attributes, pool_span("%" PRIu64, number));
}

static void draw_band(const struct svg_page *page, double from, double upto, double opacity)
{
    text_format(page->out,
                "<rect class=\"period\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%g\" "
                "fill=\"" BAND_COLOUR "\" opacity=\"%g\"/>\n",
                x_at(page, from), TOP, (upto - from) * page->cell_width, page->height, opacity);
}

/* Shades all that is periodic, and every other period more deeply if it is wide enough to see. */
static void draw_periods(const struct svg_page *page)
{
    const struct chart *chart = page->chart;
    const struct axis *x = &chart->x;
    if (chart->period == 0 || chart->preperiod > x->upto)
        return;
    const double end = (double)x->cells;
    const double length = (double)chart->period / (double)x->step;
    draw_band(page, edge(x, MAX(chart->preperiod, x->from)), end, 0.1);
    if (length * page->cell_width < NARROWEST_BAND)
        return;
    for (uint64_t start = chart_first_period(chart); start <= x->upto; start += 2 * chart->period)
        draw_band(page, edge(x, start), fmin(edge(x, start) + length, end), 0.16);
}

static void draw_x_axis(const struct svg_page *page)
{
    const struct axis *axis = &page->chart->x;
    const double room = fmax(44, (double)(decimal_length(axis->upto) + 4) * DIGIT);
    const struct ticks ticks = axis_ticks(axis, room / page->cell_width);
    const double floor = TOP + page->height;
    for (uint64_t tick = ticks.first; tick <= axis->upto; tick += ticks.gap) {
        const double x = x_at(page, middle(axis, tick));
        text_format(page->out, "<path class=\"grid\" d=\"M%.1f %dV%g\"/>\n", x, TOP, floor + 5);
        draw_number(page, x, floor + 19, CENTRED, tick);
    }
    draw_words(page, page->left + page->width / 2, floor + 42, LABEL, axis->label);
}

static void draw_y_axis(const struct svg_page *page)
{
    const struct axis *axis = &page->chart->y;
    const double room = chart_is_square(page->chart) ? 44 : 28;
    const struct ticks ticks = axis_ticks(axis, room / page->cell_height);
    for (uint64_t tick = ticks.first; tick <= axis->upto; tick += ticks.gap) {
        const double y = y_at(page, middle(axis, tick));
        text_format(page->out, "<path class=\"grid\" d=\"M%g %.1fh%g\"/>\n", page->left - 5, y,
                    page->width + 5);
        draw_number(page, page->left - 9, y + 4, " text-anchor=\"end\"", tick);
    }
    draw_words(page, -(TOP + page->height / 2), 22, " transform=\"rotate(-90)\"" LABEL,
               axis->label);
}

static bool is_upright(const struct chart *chart)
{
    return chart->kind == CHART_BARS || chart->kind == CHART_HEAT;
}

/*
 * Each run of inked cells is one stroke: up a column for bars and heat, else along a row. Cells
 * that are far enough apart to tell from each other get a dot each.
 */
static void trace_line(const struct svg_page *page, enum ink ink, size_t line, bool joined)
{
    const struct chart *chart = page->chart;
    const bool upright = is_upright(chart);
    const size_t length = upright ? chart->y.cells : chart->x.cells;
    size_t run = 0;
    for (size_t at = 0; at <= length; at++) {
        const bool inked = at < length && (upright ? chart_ink(chart, line, at)
                                                   : chart_ink(chart, at, line)) == ink;
        if (run > 0 && (!inked || !joined)) {
            const double start = (double)(at - run);
            if (upright)
                text_format(page->out, "M%.1f %.1fv%.1f", x_at(page, (double)line + 0.5),
                            y_at(page, start), -(double)run * page->cell_height - SEAM);
            else
                text_format(page->out, "M%.1f %.1fh%g", x_at(page, start + 0.5),
                            y_at(page, (double)line + 0.5),
                            round((double)(run - 1) * page->cell_width));
            run = 0;
        }
        run += inked;
    }
}

/* Of a bar or a dot. A dot may overlap its neighbours in the row, but not the next row. */
static double thickness(const struct svg_page *page)
{
    if (page->chart->kind == CHART_HEAT)
        return page->cell_width + SEAM;
    if (page->chart->kind == CHART_BARS)
        return fmin(fmax(0.8 * page->cell_width, SMALLEST_CELL), 16);
    const double room = 0.85 * fmin(fmax(page->cell_width, 4), page->cell_height);
    return fmin(fmax(room, SMALLEST_CELL), 10);
}

static void draw_ink(const struct svg_page *page, enum ink ink)
{
    const struct chart *chart = page->chart;
    const bool bars = is_upright(chart);
    const bool joined = bars || chart->x.step > 1;
    text_format(page->out,
                "<path class=\"marks\" stroke=\"%s\" stroke-width=\"%.1f\" stroke-linecap=\"%s\" "
                "%sd=\"",
                ink_colours[ink], thickness(page), bars ? "butt" : "round",
                chart->kind == CHART_HEAT ? "shape-rendering=\"crispEdges\" " : "");
    for (size_t line = 0; line < (bars ? chart->x.cells : chart->y.cells); line++)
        trace_line(page, ink, line, joined);
    text_append_string(page->out, "\"/>\n");
}

/* Writes its heap above each accented bar that has room for it. */
static void label_bars(const struct svg_page *page)
{
    const struct chart *chart = page->chart;
    double taken = 0; /* the right end of the last label */
    for (size_t column = 0; column < chart->x.cells && chart->x.step == 1; column++) {
        size_t rows = 0;
        while (rows < chart->y.cells && chart_ink(chart, column, rows) == INK_ACCENT)
            rows++;
        const double x = x_at(page, (double)column + 0.5);
        const double half = (double)decimal_length(chart->x.from + column) * DIGIT / 2;
        if (rows > 0 && x - half > taken) {
            draw_number(page, x, y_at(page, (double)rows) - 4, CENTRED, chart->x.from + column);
            taken = x + half + 2;
        }
    }
}

/* Writes its value in each cell of a heat map that has room for it. */
static void label_cells(const struct svg_page *page)
{
    const struct chart *chart = page->chart;
    for (uint64_t x = chart->x.from; x <= chart->x.upto; x++)
        for (uint64_t y = chart->y.from; y <= chart->y.upto; y++) {
            const uint64_t value = *chart_value(chart, x, y);
            const enum ink ink = chart_ink(chart, axis_cell(&chart->x, x), axis_cell(&chart->y, y));
            const double width = (double)(decimal_length(MAX(value, 10)) * DIGIT);
            const bool is_dark = ink > INK_SHADE + MOST_SHADES / 2;
            if (value != NO_VALUE && width < fmin(page->cell_width, page->cell_height))
                draw_number(page, x_at(page, middle(&chart->x, x)),
                            y_at(page, middle(&chart->y, y)) + 4,
                            is_dark ? CENTRED " fill=\"#fff\"" : CENTRED DARK, value);
        }
}

/* Returns where the next entry of a row goes. */
static double draw_key(const struct svg_page *page, double x, double y, const char *colour,
                       double opacity, struct span words)
{
    if (words.length == 0)
        return x;
    text_format(page->out,
                "<rect x=\"%g\" y=\"%g\" width=\"10\" height=\"10\" rx=\"%d\" fill=\"%s\" "
                "opacity=\"%g\"/>\n",
                x, y, opacity < 1 || is_upright(page->chart) ? 0 : 5, colour, opacity);
    draw_words(page, x + 15, y + 9, "", words);
    return x + 36 + (double)words.length * LETTER;
}

/* The shades stand in a column on the right, and all else in a row at the top. */
static void draw_legend(const struct svg_page *page)
{
    const struct chart *chart = page->chart;
    double x = page->left;
    for (enum ink ink = INK_PLAIN; ink < INK_COUNT; ink++) {
        const struct span words = span_of(chart->legend[ink] ? chart->legend[ink] : "");
        if (ink == INK_PLAIN || ink == INK_ACCENT)
            x = draw_key(page, x, KEY_TOP, ink_colours[ink], 1, words);
        else
            draw_key(page, page->left + page->width + KEY_HEIGHT,
                     TOP + page->height - KEY_HEIGHT * (ink - INK_PLAIN), ink_colours[ink], 1,
                     words);
    }
    draw_key(page, x, KEY_TOP, BAND_COLOUR, 0.35, span_of(chart_describe_period(chart)));
    if (*chart_describe_cells(chart))
        draw_words(page, page->left + page->width, TOP + page->height + BOTTOM + 6,
                   " text-anchor=\"end\" font-size=\"11\"", span_of(chart_describe_cells(chart)));
}

/* How far a number that is centred on an end of the horizontal axis may stand out. */
static double overhang(const struct chart *chart)
{
    return (double)decimal_length(chart->x.upto) * DIGIT / 2;
}

static void open_document(const struct svg_page *page)
{
    const struct chart *chart = page->chart;
    double width = page->left + page->width + fmax(RIGHT, overhang(chart));
    for (enum ink ink = INK_SHADE; ink < INK_ACCENT && chart->legend[ink]; ink++)
        width = fmax(width, page->left + page->width + 2 * KEY_HEIGHT +
                                (double)strlen(chart->legend[ink]) * DIGIT);
    const double height = TOP + page->height + BOTTOM + (*chart_describe_cells(chart) ? 16 : 0);
    const struct span title =
        span_of(screen_shorten(chart->title, (size_t)(page->width + RIGHT) / TITLE_LETTER));
    text_format(page->out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
                "viewBox=\"0 0 %g %g\" role=\"img\" font-family=\"sans-serif\" font-size=\"12\" "
                "fill=\"" FAINT_COLOUR "\">\n"
                "<style>.grid{stroke:" FAINT_COLOUR ";opacity:.2}</style>\n"
                "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                width, height, width, height, escaped(title));
    draw_words(page, page->left, 28, " font-size=\"16\" font-weight=\"bold\"" DARK, title);
}

struct span draw_svg(const struct chart *chart)
{
    struct text *out = pool_text();
    const bool square = chart_is_square(chart);
    struct svg_page page = {
        .chart = chart,
        .out = out,
        .left = fmax(46 + (double)decimal_length(chart->y.upto) * DIGIT, overhang(chart)),
        .width = square ? SIDE : WIDTH,
        .height = square ? SIDE : HEIGHT,
    };
    page.cell_width = page.width / (double)chart->x.cells;
    page.cell_height = page.height / (double)chart->y.cells;

    open_document(&page);
    draw_periods(&page);
    draw_x_axis(&page);
    draw_y_axis(&page);
    text_format(out, "<path fill=\"none\" stroke=\"" FAINT_COLOUR "\" d=\"M%g %dv%gh%g\"/>\n",
                page.left, TOP, page.height, page.width);
    for (enum ink ink = INK_PLAIN; ink < INK_COUNT; ink++)
        if (chart->legend[ink])
            draw_ink(&page, ink);
    if (chart->kind == CHART_BARS)
        label_bars(&page);
    if (chart->kind == CHART_HEAT)
        label_cells(&page);
    draw_legend(&page);
    text_append_string(out, "</svg>\n");
    return text_span(out);
}
