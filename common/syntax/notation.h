/* Writes positions and turns into the reply, as the protocol spells them. */
#pragma once

#include "model/position.h"

enum detail {
    DETAIL_WHOLE,       /* it can be sent straight back */
    DETAIL_ABBREVIATED, /* for an explanation: long numbers, names and lists are cut */
};

void write_turn(struct work *work, const struct position *position, const struct turn *turn,
                enum detail detail);
void write_term(struct work *work, const struct term *term, enum detail detail);
void write_position(struct work *work, const struct position *position, enum detail detail);

/* Heaps with a space between each two. */
void write_heaps(struct work *work, const struct number *heaps, size_t count, enum detail detail);
