/* Writes positions and moves into the reply, as the protocol spells them. */
#pragma once

#include "model/position.h"

enum detail {
    DETAIL_WHOLE,       /* it can be sent straight back */
    DETAIL_ABBREVIATED, /* for an explanation: long numbers, names and lists are cut */
};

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

/* A part with its game's name, and without. */
void notation_write_part(struct work *work, const struct part *part, enum detail detail);
void notation_write_heaps(struct work *work, const struct part *part, enum detail detail);
