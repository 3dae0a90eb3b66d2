/* The rows of the input, one at a time. */
#pragma once

#include "client/input/row.h"
#include "client/input/source.h"

struct rows {
    const struct options *options;
    struct request_template *template;
    struct source source;
    struct layout layout; /* by which the next row is split */
    struct dialect dialect;
    struct span terminator; /* the fields of --until; empty if there is none */
    struct row row;         /* the current one */
    bool is_refused;        /* the input as a whole is, and the user has been told why */
};

/* Complains and returns false on failure. */
bool rows_open(struct rows *rows, const struct options *options, struct request_template *template);

/* Moves to the next row, which may be blank. An overlong line makes a row with a problem. */
bool rows_next(struct rows *rows);

/* The same for requests: never blank, and with their text in `fields`. A rule may span lines. */
bool rows_next_request(struct rows *rows);

/* Whether the row is that of --until. A single word, such as Total, matches a row's label. */
bool rows_at_terminator(const struct rows *rows);

/* Refuses the input, for a cause on that line or with 0 on none. Only the first cause is told. */
bool rows_refuse(struct rows *rows, size_t line, const char *format, ...) PRINTF_LIKE(3);
