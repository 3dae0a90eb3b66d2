/* Draws a chart as an SVG document. */
#pragma once

#include "client/plot/chart.h"

extern const struct canvas svg_canvas;

void svg_draw(const struct chart *chart, struct text *out);
