/* What a player can ask for between moves. Each function prints, and changes nothing. */
#pragma once

#include "client/play/match.h"

/* The rules of the games on the board, and how to type a move in them. */
void coach_rules(struct match *match);

void coach_hint(struct match *match);
void coach_why(struct match *match);
void coach_moves(struct match *match);

/* At the end: who has won, and where the user let a win slip. */
void coach_result(const struct match *match);
