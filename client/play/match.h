/* The course of one game: each position so far, the daemon's view of it, and how it is shown. */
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

/* coach.c: what a player can ask for between moves. Each function prints, and changes nothing. */

/* The rules of the games on the board, and how to type a move in them. */
void coach_rules(struct match *match);

void coach_hint(struct match *match);
void coach_why(struct match *match);
void coach_moves(struct match *match);

/* At the end: who has won, and where the user let a win slip. */
void coach_result(const struct match *match);

/* Prints a row of tokens for each heap. Heaps past the first `most_rows` are only counted. */
void draw_board(const struct board *board, size_t most_rows);
