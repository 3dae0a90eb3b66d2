/*
 * The records of the input, as the options lay them out. The reader has four parts. rows.c finds
 * the rows, header.c passes over those above the records, doubts.c follows the rival readings, and
 * reader.c makes the records.
 */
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

struct record_reader {
    struct rows rows;
    struct header header;
    struct doubts doubts;

    struct record_builder builder;
    struct text *fields;   /* of the last record that it built */
    struct span unread;    /* the numbers of the current row that no record has yet */
    bool may_terminate;    /* the numbers of the head or record in hand start the terminator, */
    struct span unmatched; /* and these are the rest of it */
    size_t due;            /* how many records come before the next head; SIZE_MAX for any number */
    size_t heads;
    size_t records;

    size_t count_line; /* the line that gave the count of records, or 0 */
    size_t count;
    bool stopped;        /* at the record of --until, or at a fault that hides the rest */
    struct record fault; /* the bad record that tells of that fault, until it is taken */
};

/*
 * Reads up to the first record of the open rows. A file is first read as far as it takes to settle
 * its doubts, and a pipe is left for reader_conclude(). Returns false if the input is refused.
 */
bool reader_start(struct record_reader *reader);

/* With no request in the options, each record is a request. It lasts until the next call. */
bool reader_next(struct record_reader *reader, struct record *record);

/* After the end, reports what was wrong with the input as a whole. Returns true if nothing was. */
bool reader_conclude(struct record_reader *reader);
