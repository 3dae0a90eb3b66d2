/* Draws a chart in characters. */
#pragma once

#include "client/plot/chart.h"
#include "client/util/screen.h"

struct canvas sketch_canvas(const struct screen *screen);

void sketch_draw(const struct chart *chart, const struct screen *screen, struct text *out);
