/* A dialogue with the daemon: one request after another, each built on the last reply. */
#pragma once

#include <stdbool.h>

#include "client/link/link.h"
#include "client/output/response.h"
#include "client/util/console.h"
#include "model/game.h"

struct dialogue {
    struct link *link;
    struct span scan; /* the user's scan= and search=, if any, which go with every question */
    struct span search;
    enum link_status status;  /* of the last question */
    struct response response; /* to the last question; it lasts until the next */
};

/* The two arguments of a "%.*s". */
#define SPAN(span) (int)(span).length, (span).start

/* Keeps the word, if it is a scan= or a search=. */
bool dialogue_take_budget(struct dialogue *dialogue, struct span word);

/* Asks, and says whether the reply is `ok`. Only dialogue_ask() shows an `err` to the user. */
bool dialogue_try(struct dialogue *dialogue, const char *format, ...) PRINTF_LIKE(2);
bool dialogue_ask(struct dialogue *dialogue, const char *format, ...) PRINTF_LIKE(2);

/* Whether Ctrl-C has come since the last question. If so, that counts as a cancelled one. */
bool dialogue_interrupted(struct dialogue *dialogue);

/* Appends a number, which may be a shorthand, in plain decimal. Complains if it is none. */
bool dialogue_expand(struct dialogue *dialogue, struct span numeral, struct text *out);

/* The game that a word names, be it a name of the site's own. Complains if there is none. */
const struct game *dialogue_game(struct dialogue *dialogue, struct span word);

/* From now on, Ctrl-C is noted and does not end the program. */
void dialogue_catch_interrupts(void);

/* Whether it came since the last call. */
bool dialogue_take_interrupt(void);
