/* Builds the heads and records of a format from numbers that come one by one. */
#pragma once

#include "client/request/record.h"

struct record_builder {
    struct record_format *format;
    struct span terminator;
    bool stores; /* the numbers go into the format's fields, and are not only counted */

    size_t *lengths; /* for each field that is a length, its value */
    size_t *left;    /* for each loop, how many rounds it has left */
    size_t step;
    bool in_head;
    bool is_begun;
    size_t bytes;
    bool may_terminate;    /* the numbers so far start the terminator, */
    struct span unmatched; /* and these are the rest of it */
    size_t records;        /* how many more stand below the head; SIZE_MAX for any number */
};

enum built {
    BUILT_PART,
    BUILT_HEAD,
    BUILT_WHOLE,
    BUILT_BAD_LENGTH,
    BUILT_BAD_LIST,  /* the length of the loop at `step` is below 0, or too large */
    BUILT_BAD_COUNT, /* the number of --records is below 0, or too large */
    BUILT_NOTHING,   /* the head makes every record empty */
};

struct record_builder record_builder_make(struct record_format *format, struct span terminator,
                                          bool stores);
void record_builder_free(struct record_builder *builder);

enum built record_builder_add(struct record_builder *builder, struct span number);

/* Counts a record that was a row. A head comes next if that was the last below its own. */
void record_builder_count(struct record_builder *builder);

/* Whether the numbers of the head or record in hand, whole or not, are the terminator's. */
static inline bool record_builder_terminates(const struct record_builder *builder)
{
    return builder->may_terminate && builder->unmatched.length == 0;
}
