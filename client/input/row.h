/* One row, split into fields. The checks that need the other rows are in doubts.c. */
#pragma once

#include "client/request/request_template.h"

/* What is known of how the file is written. '\0' stands for nothing. */
struct dialect {
    char separator; /* as the user or the file named it */
    char usual;     /* that of the header or the last record */
};

/* What a row points to lasts until it is split again. */
struct row {
    size_t line;        /* where it starts */
    struct span raw;    /* as it was written, if it has look-alikes; else empty */
    struct span text;   /* the same, with its look-alike characters made ASCII */
    struct span cells;  /* that text without its comment and brackets */
    struct span fields; /* with one space between them, as in struct record */
    size_t count;
    bool is_plain; /* digits, and single spaces between them */
    bool is_blank; /* it is empty or a comment; the list [] is not blank */
    bool is_list;  /* it stands in brackets */
    char separator;
    size_t margin; /* the empty cells before the first field */
    size_t holes;  /* the empty cells between fields */

    const char *problem; /* why the row is bad, or NULL */
    bool open_quote;
    bool stray_quote;

    /* A row has buffers of its own, so rows that make no record take no memory from the pool. */
    struct text *folded;  /* holds `text` */
    struct text *joined;  /* holds `fields` */
    struct text *message; /* holds `problem` */
    struct text *scratch; /* is free for any use once the row is split */
};

struct row row_make(void);

/* A line of numbers with single spaces between them is its own list of fields. */
static inline bool row_split_plain(struct row *row, struct span line)
{
    for (row->count = 1, row->text = row->fields = line;; row->count++) {
        size_t digits = span_count_digits(line);
        if (digits == 0 || digits == line.length || line.start[digits] != ' ')
            return digits > 0 && digits == line.length;
        line = span_skip(line, digits + 1);
    }
}

void row_split(struct row *row, struct span text, const struct layout *layout,
               struct dialect dialect);

/* Whether the fields that the request takes are there, and start as numbers do. */
bool row_has_numbers(const struct row *row, const struct layout *layout);

/* Whether the first field, or one that the request leaves out, is this word, perhaps with a colon.
 */
bool row_has_label(const struct row *row, const struct layout *layout, struct span label);

/* Gives the row a problem, which starts with the row's text, unless it has one already. */
void row_object(struct row *row, const char *objection);

/* field.c: one field that should be a number, as spreadsheets and data tools write it. */

#define FIELD_NOT_TEXT "is not UTF-8 text; save the file as CSV or plain text, in UTF-8"

/* Appends a field in plain digits if it is exactly a whole number, as 89.0, 8.9e+01 and '89 are. */
void field_append_tidied(struct text *out, struct span field, bool decimal_comma);

/* Whether it reads as one number in groups of three digits, with one of `marks` between them. */
bool field_is_grouped(struct span field, const char *marks);

/* Whether it holds the likes of 1,002, whose zero would be odd in a number of its own. */
bool field_has_padded_group(struct span line);

/* Whether the text starts with a spreadsheet's sign of a failed formula, such as #N/A or #REF! */
bool field_starts_with_failure(struct span text);

/* Whether it is a program's sign for no value, such as NaN. */
bool field_is_missing(struct span field);

/* The cause and the remedy, if the field has a known fault such as 1.2E+18 or #N/A; else NULL. */
const char *field_diagnose(struct span field);

/* cells.c: the punctuation of a row, which is its comment, brackets, separator and quotes. */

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
