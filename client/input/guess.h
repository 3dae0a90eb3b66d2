/*
 * All that is guessed about a file: which rows are titles, which numbers are counts, and which
 * columns are labels. There is one principle: where the input reads whole in two ways, say so.
 * Strong evidence refuses the row; weaker evidence gives a note, and the row is answered.
 */
#pragma once

#include "base/quote.h"
#include "client/input/rows.h"

/* The last row above the data that may name the columns. */
struct header {
    char separator;
    size_t columns;
    bool marked;    /* the names are cells, where the words of a title would have spaces */
    bool series;    /* some of them are alike, as h1 and h2 are */
    bool wordy;     /* none is a number */
    uint64_t heaps; /* field_bit() of each column that may hold heaps, from the first with a name */
    size_t label;   /* the first column that seems to hold none, from 1; else 0 */
    struct quoted label_name;
};

/* What the first fields of the records have in common. */
struct leads {
    size_t rows;
    size_t first;       /* the number that starts the first row */
    size_t first_width; /* of that row; 0 if it starts with no number */
    size_t above;       /* the number on the last row, if it stood alone; else 0 */
    size_t width;       /* of all rows below the first; 0 if they differ */
    size_t wide;        /* the rows of several fields, */
    size_t sized;       /* and those of as many as the number above them */
    size_t rising;      /* how many rows, from the first on, start with one more than the last */
    size_t counted; /* how many, from the first on, start with the count of their other fields */
    size_t longest; /* of those counts */
    bool varied;    /* they are not all the same */
};

struct guesser {
    struct rows *rows;
    bool weighs_count; /* no option says whether a count comes first */

    bool in_data;
    bool ended;
    size_t titles;
    struct text last_title; /* it comes again where files were joined */
    struct header header;
    struct text advice; /* how to pick the heaps of the last title, and then of the first record */
    bool has_margin;    /* the header or the first row has shown where the first column is */
    size_t margin;
    bool weighed_commas;
    struct row trial; /* the current row, read in another way */

    size_t comments; /* that have the shape of data */
    size_t first_comment;
    size_t total_line; /* of the last row whose label is that of a total; else 0 */
    struct leads leads;
    size_t count_line; /* of a first record that was answered, and may be a count; else 0 */

    /* The records of a format, as they would be if the first number counted them. */
    struct record_builder other;
    size_t other_numbers;
    size_t other_lacks;
    bool other_ended;
};

struct guesser guess_make(struct rows *rows, const struct record_format *format, bool weighs_count);
void guess_free(struct guesser *guess);

/* Moves to the next row of data. What it skips is noted, unless it is plainly a comment. */
enum reading guess_next_row(struct guesser *guess);

/* A header may still follow the row that was given, since that held a count. */
void guess_expect_header(struct guesser *guess);

/* Weigh the current row as a record, in this order. A doubt becomes the row's problem. */
void guess_weigh_columns(struct guesser *guess);
void guess_weigh_lead(struct guesser *guess);

/* Weighs the next number, where a format lays the records out. */
void guess_weigh_number(struct guesser *guess, struct span number);

/* Says what only the whole input shows. Returns false if that is more than a note. */
bool guess_conclude(const struct guesser *guess, bool has_count);
