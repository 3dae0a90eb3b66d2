/* The FORMAT of --record, such as `n m set*m`. */
#pragma once

#include "base/span.h"

struct format_field {
    struct span name;
    size_t members; /* how many numbers it has, unless it has a `length` */
    bool has_length;
    size_t length_field; /* the earlier field that says how many */
    bool is_length;      /* a later field refers to this one */
};

/* A zeroed struct means that a record is a line. */
struct format {
    struct format_field *fields;
    size_t count;
};

/* Complains and returns false if the text is no format. The names point into it. */
bool format_read(struct format *format, const char *text);
void format_free(struct format *format);

bool format_find(const struct format *format, struct span name, size_t *field);
