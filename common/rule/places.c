/* Turns the columns of a batch into indexes, with loops that the compiler can make tight. */
#include "rule/places.h"

enum {
    AT_ONCE = 16, /* lanes */
};

/* The length is fixed, so that the compiler uses vectors. */
static void place_evenly(uint32_t *places, uint32_t first, uint32_t stride)
{
    for (uint32_t lane = 0; lane < RULE_BLOCK; lane++, first += stride)
        places[lane] = first;
}

RULE_INLINE void place_each(const struct rule_box *box, size_t width,
                            const struct rule_column *columns, size_t lanes, uint32_t *places)
{
    const uint32_t spares = (uint32_t)box->volume;
    struct rule_column local[RULE_MOST_WIDTH];
    memcpy(local, columns, width * sizeof *local);
    for (size_t lane = 0; lane < lanes; lane++) {
        uint64_t place = 0;
        int64_t signs = 0;
        bool is_inside = true;
        for (size_t i = 0; i < width; i++) {
            const int64_t number = rule_column_at(local[i], lane);
            place = place * box->extents[i] + (uint64_t)number;
            is_inside &= (uint64_t)number < box->extents[i];
            signs |= number;
        }
        places[lane] =
            is_inside ? (uint32_t)place : spares + (signs < 0 ? SPARE_NO_MOVE : SPARE_UNSOLVED);
    }
}

uint64_t rule_place_piece(const struct rule_memo *memo, const struct rule_column *columns,
                          size_t lanes, uint32_t *places)
{
    const struct rule_line line = rule_memo_line(memo, columns, lanes);
    if (line.cells)
        place_evenly(places, (uint32_t)(line.cells - memo->box.cells), (uint32_t)line.stride);
    else if (memo->width == 1)
        place_each(&memo->box, 1, columns, lanes, places);
    else if (memo->width == 2)
        place_each(&memo->box, 2, columns, lanes, places);
    else
        place_each(&memo->box, memo->width, columns, lanes, places);
    return line.cells ? RULE_BLOCK / 8 : lanes * memo->width;
}

/* A test is folded to 32 bits, since not every processor's vectors can compare 64. */
RULE_INLINE void mask_places(uint32_t *places, struct rule_mask mask, size_t first, size_t count,
                             uint32_t no_move)
{
    const uint32_t flip = -(uint32_t)mask.wants_zero;
    for (size_t i = 0; i < count; i++) {
        const uint64_t test = (uint64_t)mask.items[first + i];
        const uint32_t kept = -(uint32_t)((uint32_t)(test | test >> 32) != 0) ^ flip;
        places[first + i] = (places[first + i] & kept) | (no_move & ~kept);
    }
}

uint64_t rule_place_batch(const struct rule_memo *memo, const struct rule_batch *batch,
                          size_t pieces, struct rule_places *out)
{
    const uint32_t no_move = (uint32_t)memo->box.volume + SPARE_NO_MOVE;
    const uint32_t no_piece = (uint32_t)memo->box.volume + SPARE_NO_PIECE;
    const size_t lanes = batch->lanes;
    uint32_t(*places)[RULE_PLACES_LENGTH] = out->pieces;
    uint64_t steps = batch->mask.items ? lanes : 0;
    for (size_t i = 0; i < pieces; i++) {
        if (i < batch->pieces)
            steps += rule_place_piece(memo, batch->columns + i * memo->width, lanes, places[i]);
        else
            place_evenly(places[i], no_piece, 0);
    }
    if (batch->mask.items) {
        size_t lane = 0;
        for (; lane + AT_ONCE <= lanes; lane += AT_ONCE)
            mask_places(places[0], batch->mask, lane, AT_ONCE, no_move);
        mask_places(places[0], batch->mask, lane, lanes - lane, no_move);
    }
    for (size_t lane = 0; batch->pieces > 1 && lane < lanes; lane++) {
        if (places[0][lane] == no_move || places[1][lane] == no_move) {
            places[0][lane] = no_move;
            places[1][lane] = no_piece;
        }
    }
    return steps;
}
