/* Builds a histogram of values layer by layer, and reads one value's count from it. */
#include "math/histogram.h"

#include <assert.h>

static struct histogram_layer *add_layer(struct histogram *histogram, struct number weight)
{
    assert(histogram->count < HISTOGRAM_MOST_LAYERS);
    histogram->layers[histogram->count] =
        (struct histogram_layer){weight, .removes = histogram->removing};
    return &histogram->layers[histogram->count++];
}

void histogram_widen(struct work *work, struct histogram_layer *layer, size_t size)
{
    work_charge(work, size);
    layer->counts = work_resize(work, layer->counts, size, sizeof *layer->counts);
    memset(layer->counts + layer->size, 0, (size - layer->size) * sizeof *layer->counts);
    layer->size = size;
}

struct histogram_layer *histogram_add_list(struct histogram *histogram, struct number weight)
{
    struct histogram_layer *layer = add_layer(histogram, weight);
    histogram_widen(histogram->work, layer, 2);
    return layer;
}

void histogram_add_flat(struct histogram *histogram, struct number bound, struct number times)
{
    if (!number_is(bound, 0) && !number_is(times, 0))
        add_layer(histogram, times)->end = bound;
}

/* Where n has the value n / run: each value has a whole run of heaps, but for the last. */
static void add_stairs(struct histogram *histogram, struct number bound, struct number run,
                       struct number times)
{
    struct work *work = histogram->work;
    const struct number whole = number_divide(work, bound, run);
    const struct number rest = number_modulo(work, bound, run);
    histogram_add_flat(histogram, whole,
                       number_multiply(work, times, number_subtract(work, run, rest)));
    histogram_add_flat(histogram, number_next(work, whole), number_multiply(work, times, rest));
}

void histogram_add_cycle(struct histogram *histogram, struct number bound, struct number period,
                         struct number run, struct number times)
{
    struct work *work = histogram->work;
    const struct number rounds = number_divide(work, bound, period);
    add_stairs(histogram, period, run, number_multiply(work, times, rounds));
    add_stairs(histogram, number_modulo(work, bound, period), run, times);
}

void histogram_revalue(struct histogram *histogram, struct number from, struct number to,
                       struct number heaps)
{
    histogram_add_flat(histogram, number_next(histogram->work, to), heaps);
    histogram_add_flat(histogram, from, heaps);
    histogram->removing = !histogram->removing;
    histogram_add_flat(histogram, to, heaps);
    histogram_add_flat(histogram, number_next(histogram->work, from), heaps);
    histogram->removing = !histogram->removing;
}

/* Of one value, or with NULL of all. */
static struct number count_heaps(const struct histogram *histogram, const uint32_t *value)
{
    struct work *work = histogram->work;
    struct number sums[2] = {0};
    for (size_t i = 0; i < histogram->count; i++) {
        const struct histogram_layer *layer = &histogram->layers[i];
        struct number count = layer->end;
        if (value && layer->size)
            count = number_of(*value < layer->size ? (uint64_t)layer->counts[*value] : 0);
        else if (value)
            count = number_of(*value < layer->end.word);
        sums[layer->removes] =
            number_add(work, sums[layer->removes], number_multiply(work, layer->weight, count));
    }
    return number_subtract(work, sums[false], sums[true]);
}

struct number histogram_of_heaps(const struct histogram *histogram)
{
    return count_heaps(histogram, NULL);
}

struct number histogram_of_value(const struct histogram *histogram, uint32_t value)
{
    return count_heaps(histogram, &value);
}
