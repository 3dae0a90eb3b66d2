/* Writes positions and moves into the reply, as the protocol spells them. */
#pragma once

#include "model/position.h"
#include "number/reply.h"

/* What the option sizes= adds to a move, in the order of its words. */
enum sizes {
    SIZES_NONE,
    SIZES_ALL,  /* take=, before= and after= */
    SIZES_TAKE, /* take= alone */
};

void notation_write_move(struct work *work, const struct position *position,
                         const struct move *move, enum detail detail);

/* The words that the move lacks of those asked for, each after a space. Not for SIZES_NONE. */
OUT_OF_LINE void notation_write_sizes(struct work *work, const struct position *position,
                                      const struct move *move, enum sizes sizes);

void notation_write_position(struct work *work, const struct position *position,
                             enum detail detail);

void notation_write_part(struct work *work, const struct part *part, enum detail detail);

/* The numbers of one start or several, as `losing` lists them: a word for each field. */
void notation_write_start(struct work *work, const struct rules *rules,
                          const struct number *numbers, size_t count);
