/* Says a move, given in the protocol's words, in ways that a player could also type. */
#pragma once

#include "client/play/board.h"

/* "take 2 from heap 3 of part 1", or "split heap 2 into 1 and 4" */
void narrate(struct text *out, const struct board *board, struct span move);

/* "1 3 2", or "2 1+4": the numbers alone. */
void narrate_shortly(struct text *out, struct span move);
