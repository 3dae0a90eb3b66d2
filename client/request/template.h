/* Text with placeholders: a request for records, or the TEXT of --win, --lose or --each. */
#pragma once

#include "client/request/record.h"

enum slot {
    SLOT_TEXT,
    SLOT_FIELD, /* of the record */
    SLOT_HEAD,
    SLOT_CASE,
    /* From here on they come from the reply. */
    SLOT_COUNT,
    SLOT_PART,
    SLOT_HEAP,
    SLOT_TAKE,
    SLOT_SPLIT,
    SLOT_LEAVE,
    SLOT_TO,
    SLOT_LEFT,
    SLOT_BEFORE,
    SLOT_AFTER,
    SLOT_END,
};

/* Where a placeholder stands. That decides how its value is written. */
enum place {
    PLACE_HEAPS,     /* or in an answer's text */
    PLACE_PARAMETER, /* of a game, or in an option's value */
    PLACE_LIST,      /* alone in square brackets */
    PLACE_OPERAND,   /* elsewhere in a rule */
    PLACE_STRING,    /* from here on it is in quotes: its words are joined, */
    PLACE_STRINGS,   /* or make a list, as in ["{row}"], */
    PLACE_STATES,    /* or each is a state: a bare {row} is rewritten as "{*row}" */
};

struct segment {
    enum slot slot;
    struct span text; /* the text, or the inside of the braces. It points into the source. */
    size_t field;     /* among those of the format */
    bool computes;    /* the text is arithmetic, which is done for each member of that field */
    enum place place;
    size_t least_plain; /* in a rule, a number below this one gets round brackets */
};

struct template
{
    struct record_format *format;
    struct segment *segments;
    size_t count;
    unsigned slots;   /* 1 << slot, for each that it needs */
    bool has_strings; /* a placeholder stands in quotes */
};

/* Whether a request holds a placeholder. The braces of a list, as in subtract:{1,3,4}, are none. */
bool template_has_placeholder(struct span request);

/*
 * Reads the TEXT of an option, or with NULL for the option, a request. The format gets the columns
 * that the placeholders pick, and learns which of its fields a request uses. Complains and returns
 * false at a bad placeholder.
 */
bool template_read(struct template *template, struct span source, const char *option,
                   struct record_format *format);

/*
 * fill.c: appends a segment that needs no reply, which is one before SLOT_COUNT. Returns false if a
 * value does not suit its place: arithmetic needs digits, and a string cannot hold a quote.
 */
bool template_append_segment(const struct template *template, const struct segment *segment,
                             struct span fields, size_t case_number, struct text *out);
