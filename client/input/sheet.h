/* The rows of data in a file: its lines, less those that are skipped, blank or above the data. */
#pragma once

#include "client/input/census.h"
#include "client/input/heading.h"
#include "client/input/source.h"
#include "client/util/options.h"

struct sheet {
    struct source source;
    struct layout layout;
    struct dialect dialect;
    struct row row; /* the current one */
    size_t skip;
    struct text terminator; /* never a header, even if it is a word; empty if there is none */

    size_t headers;
    struct text last_header; /* it comes again where files were joined */
    struct heading heading;
    bool in_data;
    bool looked_ahead; /* for a row that shows what commas mean */
    bool has_margin;   /* the header or the first row has shown where the first column is */
    size_t margin;
};

/* Complains and returns false on failure. Call sheet_close() either way. */
bool sheet_open(struct sheet *sheet, const struct options *options, struct layout layout);
void sheet_close(struct sheet *sheet);

/* Moves to the next row. An overlong line makes a row with a problem, so it is LINE_WHOLE too. */
enum line_status sheet_next_row(struct sheet *sheet);

/* The same for request lines, which are neither split nor taken for headers. */
enum line_status sheet_next_request(struct sheet *sheet);

/*
 * Adds the rows that are already read to the census, and returns what they show of the dialect.
 * It waits for no more: a coprocess must get its answer.
 */
struct dialect sheet_look_ahead(const struct sheet *sheet, struct census *census);

/* Whether the fields are those of the terminator, leading zeros apart. */
bool sheet_is_terminator(const struct sheet *sheet, struct span fields);
