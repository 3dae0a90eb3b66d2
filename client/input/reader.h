/* The records of the input, as the options lay them out. They are made from the rows. */
#pragma once

#include "client/input/doubts.h"

struct record_reader {
    const struct options *options;
    struct request_template *template;
    struct rows rows;
    struct header header;
    bool seeks_header; /* the titles and the header are yet to be passed */
    struct doubts doubts;
    struct refusal refusal;

    struct record_builder builder;
    size_t line;        /* where the head or record in hand starts */
    struct span unread; /* the numbers of the current row that no record has yet */
    struct text fields;
    struct text problem;
    size_t heads;
    size_t records;

    size_t count_line; /* the line that gave the count of records, or 0 */
    size_t count;
    bool sees_terminator; /* the file's last line is that of --until */
    bool stopped;         /* at the record of --until, or at a fault that hides the rest */
};

/*
 * With no request in the options, each record is a request. Complains and returns false on failure.
 * Call reader_close() either way.
 */
bool reader_open(struct record_reader *reader, const struct options *options,
                 struct request_template *template);
void reader_close(struct record_reader *reader);

/*
 * Reads as much of a file as it takes to settle its doubts, and starts it again. Complains and
 * returns false if the file is refused. A pipe is left as it is, and reader_conclude() tells.
 */
bool reader_survey(struct record_reader *reader);

/* The record lasts until the next call or fill. */
enum reading reader_next(struct record_reader *reader, struct record *record);

/* Whether the next call may replace the head of the records so far. */
static inline bool reader_awaits_head(const struct record_reader *reader)
{
    return reader->builder.in_head;
}

/* After the end, reports what was wrong with the input as a whole. Returns true if nothing was. */
bool reader_conclude(struct record_reader *reader);
