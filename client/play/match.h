/* The course of one game: each position so far, and the daemon's view of it. */
#pragma once

#include "client/terminal/board.h"

struct turn {
    struct turn *previous;
    struct board board;
    bool users;       /* the user is to move */
    bool wins;        /* the player to move does, with the best play */
    struct text best; /* the daemon's move, `to` and all; empty at the end of the game */
};

struct match {
    struct dialogue dialogue;
    struct turn *turn; /* the latest */
};

/* Goes on to a position, in which the other player is to move. Complains if it cannot. */
bool match_advance(struct match *match, struct span position);

/* The user's last turn before the latest, or NULL. */
const struct turn *match_last_choice(const struct match *match);

/* If the user is losing, the last turn at which they could have won. Else, or if none, NULL. */
const struct turn *match_missed_win(const struct match *match);

/* Goes back to an earlier turn. NULL frees them all. */
void match_rewind(struct match *match, const struct turn *turn);
