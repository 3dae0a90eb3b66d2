/* Prints results in the form that the options ask for, and works out the exit code. */
#pragma once

#include "client/output/answer_texts.h"

struct printer {
    const struct options *options;
    const char *file; /* the input's name; NULL for a request from the arguments */
    struct answer_texts texts;
    struct style style;
    struct text *out;
    size_t count;
    enum status status;
    bool closed; /* nothing more is wanted: after `quit`, or when the output cannot be written */
};

struct printer printer_make(const struct options *options);
void printer_print(struct printer *printer, struct result *result);
void printer_flush(struct printer *printer);

/* Flushes, and returns the worst status so far. */
enum status printer_finish(struct printer *printer);

/* json.c: appends one object and a line end. Numbers are strings, so that no reader rounds them. */
void json_append_result(struct text *out, const struct result *result);
