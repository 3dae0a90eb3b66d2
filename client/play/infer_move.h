/* Finds the one legal move that a player's words can mean, by asking about each that they might. */
#pragma once

#include "client/play/move_input.h"

/* Appends the move as a reply writes it, `to` and all. Otherwise it tells the player why not. */
bool infer_move(struct dialogue *dialogue, const struct board *board,
                const struct move_input *input, struct text *move);
