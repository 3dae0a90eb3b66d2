/* Splits one line into fields, and says what is ambiguous in it. */
#pragma once

#include "client/request/record.h"

/* What is known of how the file is written. */
struct dialect {
    char separator;   /* as the user or the file named it; '\0' to find it on each line */
    bool uses_commas; /* an earlier line left no doubt that they separate fields */
    size_t columns;   /* of the last line that was plainly a row of a table with tabs */
};

/* A zeroed struct is ready for use. What it points to lasts until it is used again. */
struct row {
    struct span fields; /* as in a record; no count means that the line is blank */
    size_t count;
    size_t margin;  /* empty cells before the first field */
    char separator; /* the one that it used */
    struct text problem;
    bool countable; /* the problem leaves no doubt of how many numbers there are */
    struct text joined;
    struct text folded;
};

void row_split(struct row *row, struct span line, const struct layout *layout,
               struct dialect *dialect);
void row_free(struct row *row);
