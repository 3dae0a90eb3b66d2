/*
 * How many heaps of a range have each value. It is a sum of a few layers, so that it stays small
 * however many heaps and values there are. Its layers are all *listed*, or all *flat*.
 */
#pragma once

#include "number/number.h"

enum {
    HISTOGRAM_MOST_LAYERS = 32,
};

struct histogram_layer {
    struct number weight; /* the heaps that each of its counts stands for */
    bool removes;         /* whether its heaps are subtracted from the histogram */

    struct number end; /* the sum of its counts. Flat: it counts each value below this once */
    int32_t *counts;   /* listed: by value */
    size_t size;       /* of that list, a power of two; 0 for a flat layer */
};

/* It starts with only its work set. */
struct histogram {
    struct work *work;
    bool removing; /* what is added from now on is taken off instead */
    struct histogram_layer layers[HISTOGRAM_MOST_LAYERS];
    size_t count;
};

/* A new listed layer, for up to INT32_MAX calls of histogram_note(). */
struct histogram_layer *histogram_add_list(struct histogram *histogram, struct number weight);

/* Pads a listed layer to a size that is a power of two. */
void histogram_widen(struct work *work, struct histogram_layer *layer, size_t size);

static inline void histogram_note(struct work *work, struct histogram_layer *layer, uint32_t value)
{
    while (value >= layer->size)
        histogram_widen(work, layer, 2 * layer->size);
    layer->counts[value]++;
    layer->end.word++;
}

/* Adds, `times` over, the heaps n below `bound`, where n has the value n. */
void histogram_add_flat(struct histogram *histogram, struct number bound, struct number times);

/* The same where n has the value (n mod period) / run, rounded down. */
void histogram_add_cycle(struct histogram *histogram, struct number bound, struct number period,
                         struct number run, struct number times);

/* Gives the value `to` to so many of the heaps that flat layers count as `from`. */
void histogram_revalue(struct histogram *histogram, struct number from, struct number to,
                       struct number heaps);

/* How many heaps there are. */
struct number histogram_of_heaps(const struct histogram *histogram);

/* How many heaps have this value. */
struct number histogram_of_value(const struct histogram *histogram, uint32_t value);
