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
    row->text = row->fields = line;
    for (row->count = 1;; row->count++) {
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

/* Whether the first field, or one that is not picked, is this word. A colon may follow. */
bool row_has_label(const struct row *row, const struct layout *layout, struct span label);

/* Gives the row a problem, which starts with the row's text, unless it has one already. */
void row_object(struct row *row, const char *objection);
