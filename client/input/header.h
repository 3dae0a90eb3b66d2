/* What stands above the records: titles, and a header that may name the columns. */
#pragma once

#include "client/input/rows.h"

struct header {
    struct text text; /* of the last row that could be the header; empty if there was none */
    size_t line;
    bool follows_data; /* a count or a head has been read, so no title can be skipped any more */
    bool is_marked;    /* it is split by more than blanks, and has every picked field */
    const struct named_column *missing; /* a column that the request names and the header lacks */
    struct row names;                   /* the row, split so that each name is a field */
    size_t named;                       /* how many of them name the fields of a state */
    size_t columns;   /* how many fields a record must have, by this header; else 0 */
    bool names_heaps; /* it says that every column holds heaps */
};

/* Why the input is refused as a whole. A zeroed struct says that it is not. */
struct refusal {
    struct text cause;
    size_t line; /* or 0 */
};

/* Only the first refusal is kept. */
void refusal_set(struct refusal *refusal, size_t line, const char *format, ...) PRINTF_LIKE(3);

/*
 * Moves past the titles and the header. If the records below are rows, the template gets their
 * names. It returns READING_WHOLE once it is done, even at the end of the input.
 */
enum reading header_read(struct header *header, struct rows *rows,
                         struct request_template *template, bool above_rows, bool as_is,
                         struct refusal *refusal);
void header_free(struct header *header);
