/* A dialogue with the daemon: one request after another, each built on the last reply. */
#pragma once

#include "client/link/link.h"
#include "client/util/words.h"

struct dialogue {
    struct link *link;
    struct span scan; /* the user's scan= and search=, if any, which go with every request */
    struct span search;
    enum link_status status; /* of the last request */
    struct reply reply;      /* to the last request; it lasts until the next */
};

/* Keeps the word, if it is a scan= or a search=. */
bool dialogue_take_budget(struct dialogue *dialogue, struct span word);

/* Asks, and says whether the reply is `ok`. Only dialogue_ask() shows an `err` to the user. */
bool dialogue_try(struct dialogue *dialogue, const char *format, ...) PRINTF_LIKE(2);
bool dialogue_ask(struct dialogue *dialogue, const char *format, ...) PRINTF_LIKE(2);

/* Like dialogue_ask(), by link_describe(). */
bool dialogue_describe(struct dialogue *dialogue, struct span words);

/*
 * For many requests at once: send while link_has_room(), and receive the replies in order. The
 * first that is not `ok` is shown, and the rest are given up.
 */
void dialogue_send(struct dialogue *dialogue, const char *format, ...) PRINTF_LIKE(2);
bool dialogue_receive(struct dialogue *dialogue);

/* Prints the reply to the last request, if one came. */
void dialogue_show(const struct dialogue *dialogue);

/* From now on, Ctrl-C is noted and does not end the program. */
void dialogue_catch_interrupts(void);

/* Whether Ctrl-C has come since the last call, which is then forgotten. */
bool dialogue_take_interrupt(void);
