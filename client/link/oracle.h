/* A conversation over the link: one question after another, each built on the last answer. */
#pragma once

#include "client/link/link.h"
#include "client/output/response.h"
#include "client/util/console.h"
#include "model/game.h"

struct oracle {
    struct link *link;
    struct span scan; /* the user's scan= and search=, if any, which go with every question */
    struct span search;
    enum link_status status;  /* of the last question */
    struct response response; /* to the last question; it lasts until the next */
};

/* The two arguments of a "%.*s". */
#define SPAN(span) (int)(span).length, (span).start

/* Keeps the word, if it is a scan= or a search=. */
bool oracle_take_effort(struct oracle *oracle, struct span word);

/* Asks, and says whether the reply is `ok`. Only oracle_ask() shows an `err` to the user. */
bool oracle_try(struct oracle *oracle, const char *format, ...) PRINTF_LIKE(2);
bool oracle_ask(struct oracle *oracle, const char *format, ...) PRINTF_LIKE(2);

/* Whether Ctrl-C has come since the last question. If so, that counts as a cancelled one. */
bool oracle_interrupted(struct oracle *oracle);

/* Appends a number, which may be a shorthand, in plain decimal. Complains if it is none. */
bool oracle_expand(struct oracle *oracle, struct span numeral, struct text *out);

/* The game that a word names, be it a name of the site's own. Complains if there is none. */
const struct game *oracle_game(struct oracle *oracle, struct span word);
