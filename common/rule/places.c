/*
 * Turns columns of states into indexes, with SIMD loops. All the progressions among the columns add
 * up to one. A progression can leave the box only at its ends, so only those are tested.
 */
#include "rule/places.h"

enum {
    LANES_PER_STEP = 4,
};

SIMD static void place_evenly(uint32_t *places, uint32_t first, uint32_t step, size_t lanes)
{
    for (size_t lane = 0; lane < lanes; lane++) {
        places[lane] = first;
        first += step;
    }
}

/* The numbers are split in halves, since twice as many of those fit in a vector. */
SIMD static void add_items(uint32_t *restrict places, const int64_t *numbers, uint32_t extent,
                           uint32_t stride, uint32_t volume, size_t lanes)
{
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint32_t low = (uint32_t)numbers[lane];
        const uint32_t high = (uint32_t)((uint64_t)numbers[lane] >> 32);
        const uint32_t place = places[lane];
        const uint32_t inside = -(uint32_t)((high == 0) & (low < extent) & (place < volume));
        const uint32_t spare = volume + SPARE_UNSOLVED + (high >> 31) * SPARE_NO_MOVE;
        places[lane] = ((place + low * stride) & inside) | (MAX(place, spare) & ~inside);
    }
}

static uint32_t spare_of(const struct rule_memo *memo, const struct rule_column *columns,
                         size_t lane)
{
    int64_t signs = 0;
    for (size_t i = 0; i < memo->width; i++)
        signs |= rule_column_at(columns[i], lane);
    return (uint32_t)memo->box.volume + (signs < 0 ? SPARE_NO_MOVE : SPARE_UNSOLVED);
}

/* Gives spare cells to the lanes in which a progression is outside, and says how many those are. */
static size_t mend_ends(const struct rule_memo *memo, const struct rule_column *columns,
                        size_t field, size_t lanes, uint32_t *places)
{
    const struct rule_column even = rule_even(columns[field]);
    const uint64_t extent = memo->box.extents[field];
    size_t first = 0;
    size_t end = lanes;
    for (; first < end && (uint64_t)rule_column_at(even, first) >= extent; first++)
        places[first] = spare_of(memo, columns, first);
    for (; first < end && (uint64_t)rule_column_at(even, end - 1) >= extent; end--)
        places[end - 1] = spare_of(memo, columns, end - 1);
    return lanes - (end - first);
}

uint64_t rule_place_lanes(const struct rule_memo *memo, const struct rule_column *columns,
                          size_t lanes, uint32_t *places)
{
    const struct rule_box *box = &memo->box;
    uint64_t steps = lanes / LANES_PER_STEP / 2;
    uint64_t first = 0;
    uint64_t step = 0;
    for (size_t i = 0; i < memo->width; i++) {
        first = first * box->extents[i] + (columns[i].items ? 0 : (uint64_t)columns[i].first);
        step = step * box->extents[i] + (columns[i].items ? 0 : (uint64_t)columns[i].step);
    }
    place_evenly(places, (uint32_t)first, (uint32_t)step, lanes);
    for (size_t i = memo->width, stride = 1; i-- > 0; stride *= box->extents[i]) {
        if (columns[i].items)
            add_items(places, columns[i].items, (uint32_t)box->extents[i], (uint32_t)stride,
                      (uint32_t)box->volume, lanes);
        steps += columns[i].items ? lanes / LANES_PER_STEP : 0;
    }
    for (size_t i = 0; i < memo->width; i++)
        steps += columns[i].items ? 0 : memo->width * mend_ends(memo, columns, i, lanes, places);
    return steps;
}
