/* Finds the one legal move that a wish can mean, by asking the oracle about each that it might. */
#pragma once

#include "client/play/wish.h"

/* Appends the move as a reply writes it, `to` and all. Otherwise it tells the player why not. */
bool referee_judge(struct oracle *oracle, const struct board *board, const struct wish *wish,
                   struct text *move);
