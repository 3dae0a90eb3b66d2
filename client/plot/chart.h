/*
 * A picture before it is drawn: axes, words, and a grid of cells. The grid is no finer than the
 * drawing can show, so neither memory nor a file grows with the number of points.
 */
#pragma once

#include <inttypes.h>

#include "client/terminal/screen.h"
#include "number/decimal.h"

/* How many cells a drawing can show. */
struct canvas {
    size_t columns;
    size_t rows;
    size_t side;              /* of a square chart */
    size_t heat_side;         /* of a heat map, whose cells are larger */
    size_t shades;            /* that a heat map can tell apart */
    size_t clear_columns;     /* as many as can be read one by one */
    size_t columns_per_digit; /* lost to the labels of the vertical axis */
};

struct axis {
    struct span label;
    uint64_t from;
    uint64_t upto;
    uint64_t step; /* so many numbers share a cell */
    size_t cells;
};

static inline uint64_t axis_length(const struct axis *axis)
{
    return axis->upto - axis->from + 1;
}

#define MOST_SHADES 8

/* Where points share a cell, the later ink shows. */
enum ink {
    INK_NONE,
    INK_PLAIN,
    INK_SHADE, /* the first of a heat map's, for its least values */
    INK_ACCENT = INK_SHADE + MOST_SHADES,
    INK_COUNT,
};

enum chart_kind {
    CHART_POINTS,
    CHART_SQUARE,
    CHART_HEAT, /* is square too */
    CHART_BARS,
};

struct chart {
    enum chart_kind kind;
    struct span title;
    struct axis x;
    struct axis y;
    const char *legend[INK_COUNT]; /* NULL for an ink that is not used */
    uint64_t preperiod;
    uint64_t period; /* 0 if none is known */
    unsigned char *inks;

    uint64_t *values; /* one for each x; in a heat map, one for each point, column by column */
};

/* Stands for the value of a point that is no position. */
#define NO_VALUE UINT64_MAX

static inline bool chart_is_square(const struct chart *chart)
{
    return chart->kind == CHART_SQUARE || chart->kind == CHART_HEAT;
}

static inline uint64_t *chart_value(const struct chart *chart, uint64_t x, uint64_t y)
{
    return &chart->values[(x - chart->x.from) * axis_length(&chart->y) + y - chart->y.from];
}

/* Makes the grid and a heat map's values, once the kind and the ends of the axes are set. */
void chart_frame(struct chart *chart, const struct canvas *canvas);

/* Inks the points from (x, low) to (x, high), as far as they lie in the frame. */
void chart_mark(struct chart *chart, uint64_t x, uint64_t low, uint64_t high, enum ink ink);

/* Inks a heat map by its values: the shades divide those from 1 to the largest evenly. */
void chart_shade(struct chart *chart, size_t shades);

static inline enum ink chart_ink(const struct chart *chart, size_t column, size_t row)
{
    assert(column < chart->x.cells && row < chart->y.cells);
    return (enum ink)chart->inks[column * chart->y.cells + row];
}

/* The first heap from the frame's start on at which a period starts. There must be a period. */
uint64_t chart_first_period(const struct chart *chart);

/* These are empty unless there is a period, or points share cells. */
const char *chart_describe_period(const struct chart *chart);
const char *chart_describe_cells(const struct chart *chart);

static inline size_t axis_cell(const struct axis *axis, uint64_t number)
{
    return (number - axis->from) / axis->step;
}

/* An axis that holds the numbers. It starts at 0, unless that would leave it mostly empty. */
struct axis axis_around(const char *label, const uint64_t *numbers, size_t count);

/* Round numbers on the axis: `first`, and every `gap` from there up to its end. */
struct ticks {
    uint64_t first;
    uint64_t gap;
};

/* The closest ticks that are `cells` cells or more apart. */
struct ticks axis_ticks(const struct axis *axis, double cells);

/* draw_text.c and draw_svg.c: draw a chart in characters, or as an SVG document. */

struct canvas draw_text_canvas(const struct screen *screen);

/* Prints it, or complains. */
bool draw_text(const struct chart *chart, const struct screen *screen);

extern const struct canvas draw_svg_canvas;

struct span draw_svg(const struct chart *chart);
