/* Builds the heads and records of a format from numbers that come one by one. */
#pragma once

#include "client/request/record.h"

struct record_builder {
    const struct record_format *format;
    bool stores;     /* the numbers go into the format's fields, and are not only counted */
    size_t *lengths; /* for each field that is a length, its value */
    size_t *left;    /* for each loop, how many rounds it has left */
    size_t step;
    size_t bytes;
    bool is_begun; /* a head or a record has some of its numbers, and lacks others */
};

struct record_builder record_builder_make(const struct record_format *format, bool stores);

/* Adds a number to a head or to a record. Returns NULL, or why no more can be read. */
const char *record_builder_add(struct record_builder *builder, struct span number, bool in_head);

/* The value of a length that uses the first `known` fields. SIZE_MAX if it is below 0, or huge. */
size_t record_builder_length(const struct record_builder *builder, struct span length,
                             size_t known);
