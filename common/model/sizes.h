/*
 * How much a move takes.
 *
 * A move that says only what it leaves has its take worked out here. Each field of a heap has a
 * *size*: a number itself, the sum of a list, or the length of a string. The take is the drop in
 * the size of the first field that the move lowers.
 */
#pragma once

#include "model/shape.h"

/* The size of one field of a heap. */
struct number heap_size(struct work *work, const struct rules *rules, const struct number *heap,
                        size_t field);

/* The first field that is smaller in every piece than it was in the heap; or else field 0. */
size_t move_lowered_field(struct work *work, const struct part *heap, const struct move *move);

/*
 * The field's size, less its sizes in the pieces. If that is negative, it returns false, and `drop`
 * is the absolute value.
 */
bool move_drop(struct work *work, const struct part *heap, const struct move *move, size_t field,
               struct number *drop);

/* All the tokens that any legal move takes from a component. False if negative, as for a drop. */
bool part_taken(struct work *work, const struct part *component, const struct move *move,
                struct number *taken);
