/*
 * A move as a player types it: in the protocol's words ("heap=2 take=3"), as their numbers alone
 * ("2 3"), or in plain English ("take 3 from pile 2"). It may leave things out.
 */
#pragma once

#include "client/play/board.h"

/* Each is a list of numbers joined by commas, and empty if it was not given. */
struct wish {
    struct text part;
    struct text heap;
    struct text take; /* may hold the word "all" */
    struct text split;
    bool comma_added; /* "3 3" was read as "3,3" */
};

enum wish_status {
    WISH_READ,
    WISH_UNKNOWN_WORD,
    WISH_TOO_MANY_NUMBERS,
};

/* Call wish_free() whatever it returns. `culprit` is set to the word that it could not place. */
enum wish_status wish_read(struct wish *wish, const struct board *board, struct span line,
                           struct span *culprit);
void wish_free(struct wish *wish);
