/* The rows of the input: a line, or the lines that a quoted cell spans, split into fields. */
#pragma once

#include "client/input/source.h"
#include "client/request/record.h"
#include "client/util/options.h"

/* What is known of how the file is written. */
struct dialect {
    char separator;   /* as the user or the file named it; '\0' to find it on each row */
    bool uses_commas; /* some row leaves no doubt that they separate fields */
    char table_mark;  /* the separator of the last row that was plainly a table's, or '\0' */
    size_t columns;   /* of that row, if it had tabs */
};

/* A zeroed struct is ready for use. What it points to lasts until it is used again. */
struct row {
    size_t line;        /* where it starts */
    struct span text;   /* as it was written, look-alikes apart */
    struct span fields; /* as in a record */
    size_t count;
    bool is_plain;  /* digits, and single spaces between them */
    bool is_blank;  /* or only a comment; an empty list is not */
    size_t margin;  /* empty cells before the first field */
    char separator; /* the one that it used */

    struct text problem;
    bool countable;     /* the problem leaves no doubt of how many numbers there are */
    bool doubts_commas; /* `uses_commas` would remove the problem */
    bool open_quote;
    bool stray_quote;

    struct text folded;
    struct text joined;
};

void row_split(struct row *row, struct span text, const struct layout *layout,
               struct dialect *dialect);
void row_free(struct row *row);

struct rows {
    struct source source;
    const struct layout *layout;
    struct dialect dialect;
    size_t skip;
    struct text terminator; /* the fields of --until; empty if there is none */
    struct row row;         /* the current one, */
    struct span lines;      /* as the source showed it */
};

/* Complains and returns false on failure. Call rows_close() either way. */
bool rows_open(struct rows *rows, const struct options *options, const struct layout *layout);
void rows_close(struct rows *rows);

/* Moves to the next row, which may be blank. An overlong line makes a row with a problem. */
enum reading rows_next(struct rows *rows);

/* The same for requests: never blank, and with their text in `fields`. A rule may span lines. */
enum reading rows_next_request(struct rows *rows);

/* Whether the fields are those of the terminator, leading zeros apart. */
bool rows_is_terminator(const struct rows *rows, struct span fields);

/* Makes the current row the next one again. No fill may have come between. */
void rows_put_back(struct rows *rows);

/*
 * A copy looks at the rows to come, up to the terminator, and leaves them to be read. It reads on
 * in a file. On a pipe it has only what has arrived, since a coprocess must get its answer.
 */
struct rows rows_copy(const struct rows *rows);
enum reading rows_look_ahead(struct rows *copy);
