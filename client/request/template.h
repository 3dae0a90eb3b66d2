/* Text with placeholders: a request for records, or the TEXT of --win, --lose or --each. */
#pragma once

#include "client/request/record.h"

enum slot {
    SLOT_TEXT,
    SLOT_FIELD,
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
    const struct record_format *format;
    size_t field;  /* from 0: of the record, of the head, or among the named columns */
    bool is_named; /* it is one of those columns */
    bool computes; /* the text is arithmetic, done for each member of the field */
    enum place place;
    size_t least_plain; /* in a rule, a number below this one gets round brackets */
};

struct template
{
    struct segment *segments;
    size_t count;
    unsigned slots;     /* 1 << slot, for each that it holds */
    size_t field_count; /* how many fields a record needs to fill it, as far as numbers tell */
};

/* Whether a request holds a placeholder. The braces of a list, as in subtract:{1,3,4}, are none. */
bool template_has_placeholder(struct span request);

/* These two complain and return false at a bad placeholder. `format` names the record's fields. */
bool template_read_request(struct template *template, struct span source,
                           const struct record_format *format);
bool template_read_text(struct template *template, const char *source, const char *option,
                        const struct record_format *format);
void template_free(struct template *template);

/* The field of a record that fills a SLOT_FIELD, from 0. */
size_t template_field_of(const struct segment *segment);

/*
 * Appends a segment that needs no reply: one before SLOT_COUNT. Returns false if a value does not
 * suit its place: arithmetic needs digits, and a string cannot hold a quote.
 */
bool template_append_segment(const struct segment *segment, struct span fields, size_t case_number,
                             struct text *out);

/* Whether the fields suit all the arithmetic of a text. */
bool template_suits(const struct template *template, struct span fields);
