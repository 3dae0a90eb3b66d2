/* The titles and the header that stand above the records. */
#pragma once

#include "client/input/rows.h"

/* The last row of names above the records. */
struct header {
    size_t line; /* 0 if there is none */
    struct text *text;
    struct row names; /* the row, split so that each name is a field */
    size_t columns;   /* how many fields a record must have, by this header; else 0 */
};

/* What stands below the titles and the header. */
enum below {
    BELOW_NUMBERS,    /* a count, a head, or the numbers of a format */
    BELOW_ROWS,       /* the records, each a row. The template then gets the header's names. */
    BELOW_LATER_ROWS, /* the same after a count or a head, where no title can be skipped any more */
};

/* Moves past the titles and the header. It may refuse the input. */
struct header header_read(struct rows *rows, enum below below);
