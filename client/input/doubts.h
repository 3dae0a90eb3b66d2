/* The other ways in which the input could be read. One that explains it all fails the run. */
#pragma once

#include "client/input/header.h"
#include "client/request/builder.h"

/* The rival reading in which each record starts with the number of its heaps. */
struct sized_reading {
    bool holds;
    bool is_apart;  /* that number stands on a row of its own */
    bool is_closed; /* the last row was a lone 0, as ends many such files */
    size_t due;     /* the heaps that the next row must then have; else 0 */
    size_t records;
    size_t rows;
};

struct doubts {
    struct rows *rows;
    const struct game_form *form;
    bool as_is;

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

/* A file that has been surveyed has no rival reading of its rows. */
struct doubts doubts_make(struct rows *rows, bool is_surveyed);

/* Takes note of how the header above the rows is written. */
void doubts_weigh_header(struct doubts *doubts, const struct header *header);

/*
 * Weighs the punctuation and the labels of the current row. A doubt that no later row can clear
 * becomes the row's problem, and refuses a file too.
 */
void doubts_weigh_marks(struct doubts *doubts);

/* Weighs the current row as a record, marks and all; or the next number of a format. */
void doubts_weigh_row(struct doubts *doubts);
void doubts_weigh_number(struct doubts *doubts, struct span number, bool ends_row);

/* How much of the rest of a file it takes to settle the doubts. */
enum doubts_need {
    DOUBTS_NEED_RECORDS, /* the next record must be weighed */
    DOUBTS_NEED_MARKS,   /* only the punctuation and the labels of the next row must */
    DOUBTS_NEED_NOTHING,
};

/* For a survey. It first moves past the lines that it can weigh without splitting them. */
enum doubts_need doubts_skim(struct doubts *doubts);

/* At the end of the input, refuses it if a doubt still stands. `count` is that of --count-line. */
void doubts_conclude(struct doubts *doubts, size_t count);
