/* All that is known of one case when its turn comes to be printed. */
#pragma once

#include "syntax/reply_line.h"

struct result {
    struct span request; /* empty if the record was too bad to make one */
    struct reply reply;
    size_t case_number; /* from 1 */
    size_t line;        /* in the input; 0 for a request from the arguments */
    struct span fields; /* the record's, if an answer text shows them */
    size_t move_count;  /* if an answer text shows {count} */
};

/* --json: appends one object and a line end. Numbers are strings, so that no reader rounds them. */
void json_append_result(struct text *out, const struct result *result);
