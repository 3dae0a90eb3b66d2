/* A record is one case of the input: a row, or the fields that the FORMAT of --record names. */
#pragma once

#include "base/text.h"
#include "client/util/options.h"

/* This stands between the members of a list. The brackets of an inner list are members too. */
#define MEMBER_JOINT '\t'

/* The longest line or record that the client holds. A daemon takes a quarter of it by default. */
enum {
    LONGEST_MIB = 256
};

struct record {
    size_t line;         /* where it starts */
    struct span fields;  /* with one space between them, and never a line end */
    struct span problem; /* why it is bad; empty if it is not */
};

static inline struct span record_next_field(struct span *fields)
{
    struct span field;
    span_cut(*fields, ' ', &field, fields);
    return field;
}

/* Fields count from 0. One past the last is empty. */
struct span record_field(struct span fields, size_t index);

/* Whether the two have the same words, leading zeros and letter case apart. */
bool record_matches(struct span fields, struct span others);

struct named_field {
    struct span name;
    size_t depth;      /* 0 for one number, 1 for a list, 2 for a list of lists */
    bool is_length;    /* a later length uses it */
    struct text value; /* as in a record, once it is read */
};

/* A format is a small program. `a*n` and `(a b)*n` are loops, whose bodies read numbers. */
struct format_step {
    enum {
        STEP_READ,
        STEP_LOOP,
        STEP_REPEAT,
        STEP_END
    } kind;
    size_t field;       /* that is read, or the first in the loop's body */
    size_t end;         /* a loop: the field after its last */
    size_t partner;     /* the step at the loop's other end */
    struct span length; /* a loop: how often it runs */
    bool is_inner;      /* a loop inside another */
};

/* A placeholder that names a column. The header, which is read later, gives its place. */
struct named_column {
    struct span name;
    size_t place;     /* from 0 */
    const char *slot; /* one such as {take} that may have been meant, or NULL */
};

struct named_columns {
    struct named_column *items;
    size_t count;
};

/* The fields of --head, and then those of --record, such as `n m set*m`. */
struct record_format {
    struct named_field *fields;
    size_t count;
    size_t head_count;
    struct format_step *steps;
    size_t step_count;
    size_t record_step;            /* the first step of a record */
    struct span records;           /* how many follow each head; empty if one head serves all */
    bool has_groups;               /* then a last field gets all the numbers that are no lengths */
    struct named_columns *columns; /* NULL unless the records are rows */
};

/* With no fields, a record is a row. */
static inline size_t record_format_width(const struct record_format *format)
{
    return format->count - format->head_count;
}

/* The names point into the options. Complains and returns false at a fault. */
bool record_format_read(struct record_format *format, const struct options *options);
void record_format_free(struct record_format *format);

/* Letter case counts only where two names need it: a problem's statement may use both n and N. */
bool record_format_find(const struct record_format *format, struct span name, size_t *field);
