/* The parts of a row: its punctuation (cells.c), and the numbers between that (field.c). */
#pragma once

#include "base/text.h"

/* Wherever `labels` is true, a cell may be a name: several words, with a # among them. */

/* The row without its comment. Markdown's ``` starts one too. */
struct span cells_uncomment(struct span row, bool labels);

/* Leaves the inside of [1, 2], piles = {1, 2} or | 1 | 2 |. Returns the closing mark, or '\0'. */
char cells_unbracket(struct span *row);

/* The separator that the row shows by itself. A space stands for any run of blanks. */
char cells_find_separator(struct span row, bool labels);

/* Reads a separator as --separator and a spreadsheet's `sep=;` name it. '\0' if it is none. */
char cells_read_separator(struct span name);

struct cell {
    struct span text; /* without quotes, or blanks at its ends */
    bool open;        /* its quote is not closed */
    bool broken;      /* that, or more follows the closing quote */
};

/* Takes the next cell off a row that is not empty. */
struct cell cells_next(struct span *rest, char separator);

/* How a row would read with some separator. */
struct cut {
    size_t cells;     /* up to the last that is filled */
    bool holed;       /* one of them is empty */
    uint64_t numbers; /* field_bit() of each that is one number, and nothing more */
    bool crowded;     /* one has a space between two digits */
};

struct cut cells_try_separator(struct span row, char separator);

/* Appends a field without the disguises that leave no doubt, such as 89.0, 8.9e+01 or '89. */
void field_append_tidied(struct text *out, struct span field, bool decimal_comma);

/* Whether it reads as one number in groups of three digits, with one of `marks` between them. */
bool field_is_grouped(struct span field, const char *marks);

/* Whether it holds the likes of 1,002, whose zero would be odd in a number of its own. */
bool field_has_padded_group(struct span line);

/* Whether it is a program's sign for no value, such as #N/A or NaN. */
bool field_is_missing(struct span field);

/* Appends the cause and the remedy, if the field shows the way in which its file went wrong. */
void field_diagnose(struct span field, struct text *problem);
