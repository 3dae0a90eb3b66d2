/* Grundy values of Moore's nim, for every position in a box: those with no heap past its corner. */
#pragma once

#include "number/number.h"

enum {
    MOORE_BOX_AXES = 12,
};

/* It lasts for one request, and starts zeroed. */
struct moore_box {
    size_t breadth; /* the most heaps that a move takes from */
    size_t axes;
    size_t corner[MOORE_BOX_AXES]; /* rising, and none is 0 */
    uint16_t *values;
};

/* Whether the box of these heaps can be filled in a few seconds, or within scan= positions. */
bool moore_box_fits(const struct work *work, size_t breadth, const struct number *heaps,
                    size_t count);

/* For heaps that fit, where a move takes from at most `breadth`. It fills a new box if it must. */
uint64_t moore_value(struct work *work, struct moore_box *box, size_t breadth,
                     const struct number *heaps, size_t count);
