/* Pictures of losing positions and Grundy values. */
#pragma once

#include "client/plot/chart.h"
#include "client/terminal/board.h"

/* The options hold the words `plot GAME`. Returns false on failure, which has been reported. */
bool plot_run(struct link *link, const struct options *options);

#define PLOT_MOST_SPAN 10000000 /* of upto - from */

struct plot {
    const struct board *board; /* a game without heaps */
    uint64_t from;
    uint64_t upto;
    bool bounded;        /* upto= was given */
    struct span subject; /* of= */
    struct canvas canvas;
    struct chart chart;
};

/* Fills in the chart, which starts zeroed, or complains. */
bool plot_data_fetch(struct plot *plot);
