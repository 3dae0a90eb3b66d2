/* Standard output as a place to draw and to talk. */
#pragma once

#include "client/output/display.h"

struct screen {
    struct style style;
    size_t columns; /* 80 by 24, unless a terminal says otherwise */
    size_t rows;
    bool unicode; /* the user's locale is UTF-8 */
};

struct screen screen_measure(void);

/* Prints a paragraph in lines that fit, with huge numbers as a terminal shows them. */
void screen_say(const char *format, ...) PRINTF_LIKE(1);

/* The words, cut short with dots if they need more columns. */
const char *screen_shorten(struct span words, size_t columns);
