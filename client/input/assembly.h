/* Builds the records of --record out of numbers that come one by one, on any lines. */
#pragma once

#include "client/request/format.h"
#include "client/request/record.h"

struct assembly {
    const struct format *format;
    size_t *lengths; /* the value of each field that is a length */
    struct text fields;
    size_t field;   /* the one being read */
    size_t missing; /* how many numbers it still lacks */
    size_t numbers; /* in the record so far */
    size_t line;    /* where the record starts */
};

enum assembled {
    ASSEMBLED_PART,
    ASSEMBLED_WHOLE, /* `fields` and `line` hold until the next number is added */
    ASSEMBLED_BAD_LENGTH,
};

void assembly_init(struct assembly *assembly, const struct format *format);
void assembly_free(struct assembly *assembly);

enum assembled assembly_add(struct assembly *assembly, struct span number, size_t line);
