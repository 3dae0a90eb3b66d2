/* Takes a reply line apart. Every span points into that line. */
#pragma once

#include "syntax/reply_line.h"

struct response {
    bool ok;
    struct span code; /* of an error */
    struct span body; /* what follows `ok`, or the error's message */
};

struct response response_read(struct span line);

/* Takes the next item off `rest`, which starts as a body. False when there are no more. */
bool response_next_item(struct span *rest, struct span *item);

enum verdict response_verdict(const struct response *response);

/* The value of the item's word `key=value`, or an empty span. The key is given with its `=`. */
struct span response_value(struct span item, const char *key);

/* The move in an item, such as "N heap=1 take=2 to nim 1 4 5" or "winning to fibonacci 76/18". */
struct move_words response_move(struct span item);

/* The count= of a reply to `moves`. If that is capped, the response becomes an error. */
bool response_count(struct response *response, size_t *count);
