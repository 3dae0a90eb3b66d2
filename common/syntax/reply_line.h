/* A whole reply, taken apart and put together. Every span points into its line. */
#pragma once

#include "syntax/syntax.h"

struct reply {
    bool ok;
    struct span code; /* of an error */
    struct span body; /* what follows `ok`, or the error's message */
};

enum verdict {
    VERDICT_NONE,
    VERDICT_WIN,  /* N, winning, yes, proved or unproved */
    VERDICT_LOSE, /* P, losing, illegal, no or refuted */
};

/* Whether the line starts as a reply does. */
bool reply_is_line(struct span line);

/* The line is given without its LF, and appended with it. */
struct reply reply_read(struct span line);
void reply_append(struct text *out, const struct reply *reply);

/* Takes the next item off `rest`, which starts as a body. False when there are no more. */
bool reply_next_item(struct span *rest, struct span *item);

/* Of a list whose items hold no text, such as that of `losing`. It has at least one. */
size_t reply_count_rows(struct span rows);
struct span reply_last_row(struct span rows);

/* The value of a key whose text, blanks and all, runs to the end of its item; or an empty span. */
struct span reply_item_value(struct span items, const char *key);

enum verdict reply_verdict(const struct reply *reply);
