/* The punctuation of a row, which is its comment, brackets, separator and quotes. */
#pragma once

#include "client/util/words.h"

/* Where the next # from `at` on could start a comment. The row's length if there is none. */
size_t cells_find_comment(struct span row, size_t at);

/* Leaves the inside of [1, 2], piles = {1, 2} or | 1 | 2 |. Returns the closing mark, or '\0'. */
char cells_unbracket(struct span *row);

/* The first of `marks` that the row has outside quotes; or a space, for any run of blanks. */
char cells_find_separator(struct span row, const char *marks);

/* Reads a separator as --separator and a spreadsheet's `sep=;` name it. '\0' if it is none. */
char cells_read_separator(struct span name);

struct cell {
    struct span text; /* without quotes, or blanks at its ends */
    bool open;        /* its quote is not closed */
    bool broken;      /* that, or more follows the closing quote */
};

/* Takes the next cell off a row that is not empty. */
struct cell cells_next(struct span *rest, char separator);
