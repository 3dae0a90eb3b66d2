/*
 * The records of the input, as the options lay them out. The reader has four parts. rows.c finds
 * the rows, header.c passes over those above the records, doubts.c follows the rival readings, and
 * reader.c makes the records.
 */
#pragma once

#include "client/input/doubts.h"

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
