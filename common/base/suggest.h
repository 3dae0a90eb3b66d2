/* Finds the name nearest to a mistyped word: start with {.word = ...} and consider each name. */
#pragma once

#include "base/work.h"

struct suggestion {
    struct span word;
    const char *name; /* the nearest so far */
    size_t distance;
};

void suggestion_consider(struct suggestion *suggestion, const char *name);

/* Whether the nearest name is near enough to be what was meant. */
bool suggestion_is_close(const struct suggestion *suggestion);

/* The end of an `unknown` message: a name that is near, or else the verb that lists them all. */
const char *suggestion_hint(struct work *work, const struct suggestion *suggestion,
                            const char *verb);
