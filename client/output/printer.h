/* Prints results in the form that the options ask for, and works out the exit code. */
#pragma once

#include "client/output/answer_texts.h"
#include "client/output/display.h"
#include "client/util/console.h"

enum form {
    FORM_ITEMS,   /* one item a line */
    FORM_ROWS,    /* one line for each record */
    FORM_REPLIES, /* the reply lines, unchanged */
    FORM_JSON,
    FORM_QUIET,
};

struct printer {
    enum form form;
    struct style style;
    const struct answer_texts *texts;
    const char *file; /* the input's name; NULL for a request from the arguments */
    struct text out;
    struct text scratch;
    size_t count;
    enum status status;
    bool closed; /* nothing more is wanted: after `quit`, or when the output cannot be written */
};

struct printer printer_make(const struct options *options, const struct answer_texts *texts,
                            const char *file);
void printer_print(struct printer *printer, const struct result *result);
void printer_flush(struct printer *printer);

/* Flushes, frees, and returns the worst status so far. */
enum status printer_finish(struct printer *printer);
