/* The records of the input, as the options lay them out. They come one way: bytes, lines, rows. */
#pragma once

#include "client/input/guess.h"

struct record_reader {
    const struct options *options;
    const struct layout *layout;
    struct record_format *format; /* it is given the head */
    struct rows rows;
    struct guesser guess;
    struct record_builder builder;
    struct span unread; /* the numbers of the current row that no record has yet */
    struct text problem;
    size_t records;

    size_t count_line; /* the line that gave the count of records, or 0 */
    size_t count;
    bool stopped; /* at the terminator, or where the rest could only be guessed */
    bool failed;
};

/*
 * With no request in the options, each record is a request. Complains and returns false on failure.
 * Call reader_close() either way.
 */
bool reader_open(struct record_reader *reader, const struct options *options,
                 const struct layout *layout, struct record_format *format);
void reader_close(struct record_reader *reader);

/* The record lasts until the next call or fill. */
enum reading reader_next(struct record_reader *reader, struct record *record);

/* After the end, reports what was wrong with the input as a whole. Returns true if nothing was. */
bool reader_conclude(const struct record_reader *reader);
