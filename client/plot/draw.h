/* Draws a chart, in characters or as an SVG document. */
#pragma once

#include "client/plot/chart.h"
#include "client/terminal/screen.h"

struct canvas draw_text_canvas(const struct screen *screen);

void draw_text(const struct chart *chart, const struct screen *screen, struct text *out);

extern const struct canvas draw_svg_canvas;

void draw_svg(const struct chart *chart, struct text *out);
