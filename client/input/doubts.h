/*
 * The other ways in which the input could be read. The principle is that where it reads whole in
 * two ways, the run fails, and the message names the option for each way. A reading is *whole* if
 * each row is then a position of the game, with at least one heap.
 *
 * Each rival reading is followed row by row, and dropped at the first row that it cannot explain.
 */
#pragma once

#include "client/input/header.h"
#include "client/request/builder.h"

/* The reading in which each record starts with the number of its heaps. */
struct sized_reading {
    bool holds;
    bool is_apart;  /* that number stands on a row of its own */
    bool is_closed; /* the last row was a lone 0, as ends many such files */
    size_t due;     /* the heaps that the next row must then have; else 0 */
    size_t records;
    size_t rows;
};

struct doubts {
    const struct options *options;
    struct rows *rows;
    const struct game_form *form;
    const struct header *header;
    struct refusal *refusal;

    size_t seen; /* rows of records; or with a format, numbers */
    size_t first_line;
    size_t first;                  /* the first number */
    bool is_open;                  /* one of the next three readings may still hold */
    bool is_counted;               /* the first number counts the records */
    bool is_numbered;              /* the first column numbers the rows */
    struct sized_reading sized[2]; /* without a count line, and with one */
    size_t width;                  /* of the widest row */

    /* The records of a format, as they would be if the first number counted them. */
    struct record_builder counted;
    size_t counted_records;

    bool has_margin;
    size_t margin;         /* the empty cells that start the header or the first record */
    size_t tabbed_columns; /* the cells of the last row with tabs and no empty cell */
    size_t holed_columns;  /* the cells of an earlier row with tabs and an empty cell */
    size_t holed_line;
    bool has_commas;     /* some row leaves no doubt that they separate fields */
    size_t grouped_line; /* the first line whose commas may group digits; else 0 */
    bool was_spaced;     /* some row has had several fields, and no commas between them */
};

struct doubts doubts_make(const struct options *options, struct rows *rows,
                          const struct request_template *template, const struct header *header,
                          struct refusal *refusal);
void doubts_free(struct doubts *doubts);

/* Takes note of how the header is written. */
void doubts_weigh_header(struct doubts *doubts);

/*
 * Weighs the punctuation and the labels of the current row. A doubt that no
 * later row can clear becomes the row's problem, and for a file the refusal too.
 */
void doubts_weigh_marks(struct doubts *doubts);

/* Weighs the current row as a record, or the next number of a format. */
void doubts_weigh_row(struct doubts *doubts);
void doubts_weigh_number(struct doubts *doubts, struct span number, bool ends_row);

/* While only a count is in doubt, weighs the lone numbers that start the text. Returns their lines.
 */
struct span doubts_count_lines(struct doubts *doubts, struct span text);

/* For a file whose survey has shown that no rival reading holds. */
void doubts_drop_rivals(struct doubts *doubts);

/* Whether every further row must be weighed. */
bool doubts_are_open(const struct doubts *doubts);

/* If not, a doubt can only come from a comma, a no-break space or a Total. Whether it still can. */
bool doubts_may_arise(const struct doubts *doubts);

/* The start of the text, up to the first of those that would matter. */
struct span doubts_find_harmless(const struct doubts *doubts, struct span text);

/* At the end of the input, refuses it if a doubt still stands. `count` is that of --count-line. */
void doubts_conclude(struct doubts *doubts, size_t count);
