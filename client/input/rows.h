/* The rows of the input: a line, or the lines that a quoted cell spans. */
#pragma once

#include "client/input/row.h"
#include "client/input/source.h"

struct rows {
    struct source source;
    struct layout layout; /* by which the next row is split */
    struct dialect dialect;
    size_t skip;
    struct text terminator; /* the fields of --until; empty if there is none */
    struct row row;         /* the current one */
};

/* Complains and returns false on failure. Call rows_close() either way. */
bool rows_open(struct rows *rows, const struct options *options);
void rows_close(struct rows *rows);

/* Moves to the next row, which may be blank. An overlong line makes a row with a problem. */
enum reading rows_next(struct rows *rows);

/* The same for requests: never blank, and with their text in `fields`. A rule may span lines. */
enum reading rows_next_request(struct rows *rows);

/* Whether the row is that of --until. A single word, such as Total, matches a row's label. */
bool rows_at_terminator(const struct rows *rows);
