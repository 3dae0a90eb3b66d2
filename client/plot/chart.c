/* A picture before it is drawn. */
#include "client/plot/chart.h"

static void divide(struct axis *axis, size_t most_cells)
{
    axis->step = (axis->upto - axis->from) / most_cells + 1;
    axis->cells = axis_cell(axis, axis->upto) + 1;
}

void chart_frame(struct chart *chart, const struct canvas *canvas)
{
    assert(!chart->inks && chart->x.from <= chart->x.upto && chart->y.from <= chart->y.upto);
    const size_t columns =
        canvas->columns - canvas->columns_per_digit * decimal_length(chart->y.upto);
    const size_t side = chart->kind == CHART_HEAT ? canvas->heat_side : canvas->side;
    divide(&chart->x, chart_is_square(chart) ? MIN(side, columns) : columns);
    divide(&chart->y, chart_is_square(chart) ? side : canvas->rows);
    chart->inks = pool_array(chart->x.cells, chart->y.cells);
    if (chart->kind != CHART_HEAT)
        return;
    const size_t points = axis_length(&chart->x) * axis_length(&chart->y);
    chart->values = pool_array(points, sizeof *chart->values);
    memset(chart->values, 0xff, points * sizeof *chart->values); /* NO_VALUE */
}

void chart_mark(struct chart *chart, uint64_t x, uint64_t low, uint64_t high, enum ink ink)
{
    low = MAX(low, chart->y.from);
    high = MIN(high, chart->y.upto);
    if (x < chart->x.from || x > chart->x.upto || low > high)
        return;
    unsigned char *column = chart->inks + axis_cell(&chart->x, x) * chart->y.cells;
    for (size_t row = axis_cell(&chart->y, low); row <= axis_cell(&chart->y, high); row++)
        if (column[row] < ink)
            column[row] = (unsigned char)ink;
}

void chart_shade(struct chart *chart, size_t shades)
{
    uint64_t largest = 0;
    for (const uint64_t *value = chart->values;
         value <= chart_value(chart, chart->x.upto, chart->y.upto); value++)
        if (*value != NO_VALUE)
            largest = MAX(largest, *value);
    const uint64_t width = (largest + shades - 1) / shades;
    for (uint64_t shade = 0, low = 1; low <= largest; shade++, low += width) {
        const uint64_t high = MIN(low + width - 1, largest);
        chart->legend[INK_SHADE + shade] =
            pool_format(low < high ? "%" PRIu64 "-%" PRIu64 : "%" PRIu64, low, high);
    }
    for (uint64_t x = chart->x.from; x <= chart->x.upto; x++)
        for (uint64_t y = chart->y.from; y <= chart->y.upto; y++) {
            const uint64_t value = *chart_value(chart, x, y);
            if (value != NO_VALUE)
                chart_mark(chart, x, y, y,
                           value == 0 ? INK_ACCENT : (enum ink)(INK_SHADE + (value - 1) / width));
        }
}

/* The least number from `least` on that is `origin` plus a multiple of `gap`. */
static uint64_t first_from(uint64_t least, uint64_t origin, uint64_t gap)
{
    return least <= origin ? origin : origin + (least - origin + gap - 1) / gap * gap;
}

uint64_t chart_first_period(const struct chart *chart)
{
    return first_from(chart->x.from, chart->preperiod, chart->period);
}

const char *chart_describe_period(const struct chart *chart)
{
    return chart->period == 0 ? ""
                              : pool_format("period %" PRIu64 ", from heap %" PRIu64 " on",
                                            chart->period, chart->preperiod);
}

const char *chart_describe_cells(const struct chart *chart)
{
    if (chart->x.step == 1 && chart->y.step == 1)
        return "";
    return pool_format("a mark is %s in a box of %" PRIu64 " by %" PRIu64,
                       chart->kind == CHART_HEAT ? "a 0, or else the largest value," : "any point",
                       chart->x.step, chart->y.step);
}

struct axis axis_around(const char *label, const uint64_t *numbers, size_t count)
{
    struct axis axis = {.label = span_of(label), .from = UINT64_MAX, .upto = 1};
    for (size_t i = 0; i < count; i++) {
        axis.from = MIN(axis.from, numbers[i]);
        axis.upto = MAX(axis.upto, numbers[i]);
    }
    if (axis.from <= axis.upto / 2 || axis.upto < 10)
        axis.from = 0;
    return axis;
}

struct ticks axis_ticks(const struct axis *axis, double cells)
{
    /* 1, 2, 5, 10, 20, 50, ... */
    uint64_t gap = 1;
    for (size_t i = 0; (double)gap < cells * (double)axis->step && gap <= axis->upto; i++)
        gap = i % 3 == 1 ? gap / 2 * 5 : gap * 2;
    const uint64_t first = first_from(axis->from, 0, gap);
    return (struct ticks){first <= axis->upto ? first : axis->from, gap};
}
