/*
 * The protocol's words for a typed move, once its part and its heaps are chosen. Whether they are a
 * legal move is for the daemon to say.
 */
#pragma once

#include "client/play/move_input.h"

/* Appends the list for take=. */
void spell_takes(const struct move_input *input, const struct board_part *part, struct span heaps,
                 struct text *takes);

/* Appends the list for leave=, unless the input does not lead to one. `heap` is as it stands now.
 */
void spell_leave(const struct move_input *input, const struct board_part *part, struct span heap,
                 struct text *leave);

/* Whether a move that leaves these pieces of the heap agrees with all that the input says. */
bool spell_fits(const struct move_input *input, const struct board_part *part, struct span heap,
                struct span leave);
