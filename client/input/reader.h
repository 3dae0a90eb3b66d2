/* The records of the input, as the options lay them out. */
#pragma once

#include "client/input/hunch.h"
#include "client/input/sheet.h"
#include "client/request/record.h"
#include "client/util/options.h"

struct reader {
    const struct options *options;
    struct sheet sheet;
    struct record_builder assembly;
    struct span unread; /* the numbers of the current row that no record has yet */
    struct text problem;
    size_t records;

    size_t count_line; /* the line that gave the count of records, or 0 */
    size_t count;
    size_t doubted; /* the line of a first record that may be such a count, or 0 */
    struct census census;
    struct hunch hunch;
    bool stopped; /* at the terminator, or where the rest could only be guessed */
    bool failed;
};

enum reading {
    READING_RECORD,
    READING_AWAITED, /* fill the source, and ask again */
    READING_ENDED,
};

/*
 * With no request in the options, each record is a request line. Complains and returns false on
 * failure. Call reader_close() either way.
 */
bool reader_open(struct reader *reader, const struct options *options, const struct layout *layout,
                 const struct record_format *format);
void reader_close(struct reader *reader);

/* The record lasts until the next call or fill. */
enum reading reader_next(struct reader *reader, struct record *record);

/* After the end, reports what was wrong with the input as a whole. Returns true if nothing was. */
bool reader_conclude(const struct reader *reader);
