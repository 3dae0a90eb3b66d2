/* Asks the daemon for the points of a chart. How a game's numbers are laid out decides which. */
#pragma once

#include "client/plot/chart.h"
#include "client/terminal/board.h"

enum {
    PLOT_MOST_SPAN = 10000000 /* of upto - from */
};

struct plot {
    struct dialogue dialogue;
    struct board board; /* a game without heaps */
    uint64_t from;
    uint64_t upto;
    bool bounded; /* upto= was given */
    struct canvas canvas;
    struct chart chart;
};

/* Fills in the chart, which starts zeroed, or complains. Call chart_free() either way. */
bool plot_data_fetch(struct plot *plot);
