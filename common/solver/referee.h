/* Whether a move is legal. A refusal is a reason, in words, and NULL means that it is legal. */
#pragma once

#include "model/position.h"

/* For a turn in a term that exists. Its takes rise by heap, and it may be wrong in any other way.
 */
const char *referee_turn(struct work *work, const struct position *position,
                         const struct turn *turn);

/* Finds a legal turn that leads to the target, which may be spelled with the protocol's liberties.
 */
const char *referee_target(struct work *work, const struct position *position,
                           const struct position *target, struct turn *turn);
