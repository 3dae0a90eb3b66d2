/* A record is one case of the input: a row, or the fields that the FORMAT of --record names. */
#pragma once

#include "client/util/options.h"

/* This stands between the members of a list. The brackets of an inner list are members too. */
#define MEMBER_JOINT '\t'

struct record {
    size_t line;         /* where it starts */
    struct span fields;  /* with one space between them, and never a line end */
    const char *problem; /* why it is bad, or NULL */
};

static inline struct span record_next_field(struct span *fields)
{
    struct span field;
    span_cut(*fields, ' ', &field, fields);
    return field;
}

/* Whether the two have the same words, leading zeros and letter case apart. */
bool record_matches(struct span fields, struct span others);

/* What a placeholder can stand for: a field of --head or --record, or a column of a row. */
struct named_field {
    struct span name;   /* empty for a column that is picked by its number */
    size_t place;       /* in the record, from 0. The header gives that of a named column. */
    size_t depth;       /* 0 for one number, 1 for a list, 2 for a list of lists */
    bool is_length;     /* a later length uses it */
    bool is_used;       /* it goes into the request, */
    bool is_heap;       /* and stands for heaps there */
    const char *slot;   /* a placeholder such as {take} for which the name may be a slip, or NULL */
    struct text *value; /* as the builder last read it; NULL for a column */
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

struct record_format {
    struct named_field *fields; /* those of --head, and then those of --record or the columns */
    size_t count;
    size_t head_count;
    size_t width;    /* how many fields --record has */
    bool has_rows;   /* it has none, so a record is a row, and a header may name its columns */
    bool has_groups; /* then a last field gets all the numbers that are no lengths */
    struct format_step *steps;
    size_t step_count;
    size_t record_step;  /* the first step of a record */
    size_t longest_mib;  /* of a line or a record */
    struct span records; /* how many follow each head; empty if one head serves all */
};

/* Reads --head, --records, and --record or --sized. Complains and returns false at a fault. */
bool record_format_read(struct record_format *format, const struct options *options);

/*
 * The field of that name among the first `count`, or NULL. Letter case counts only where two names
 * need it, since a problem's statement may use both n and N. It always counts for a column,
 * since the header is not yet known.
 */
struct named_field *record_format_find(const struct record_format *format, size_t count,
                                       struct span name);

/* Adds a field. Pointers to the earlier fields may no longer hold. */
struct named_field *record_format_add(struct record_format *format, struct named_field field);
