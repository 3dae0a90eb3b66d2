/* What the user asks to have plotted. */
#pragma once

#include "client/link/oracle.h"

enum {
    SUBJECT_MOST_SPAN = 10000000 /* of upto - from */
};

struct subject {
    struct text words; /* "misere kayles" */
    enum shape shape;
    bool misere;
    uint64_t from;
    uint64_t upto;
    bool bounded; /* upto= was given */
};

/* Reads the words after `plot`, or complains. Free `words` either way. */
bool subject_read(struct subject *subject, struct oracle *oracle, struct span words);
