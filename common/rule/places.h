/* The options of a batch as indexes in a memo's box, whose cells can then be read with no test. */
#pragma once

#include "rule/memo.h"

enum {
    RULE_PLACED_PIECES = 2,
    RULE_PLACES_LENGTH =
        RULE_BLOCK + 16, /* no power of two, so rows fall in different cache sets */
};

/*
 * A state outside the box, a missing piece and a lane that is no move each get a spare cell. In a
 * lane that is no move, the first piece says so, and the second changes nothing.
 */
struct rule_places {
    uint32_t pieces[RULE_PLACED_PIECES][RULE_PLACES_LENGTH];
};

static inline bool rule_can_place(const struct rule_memo *memo)
{
    return memo->box.cells && memo->box.volume <= UINT32_MAX - SPARE_CELLS;
}

/* These return the steps that they took. `pieces` is at least the batch's own number. */
uint64_t rule_place_piece(const struct rule_memo *memo, const struct rule_column *columns,
                          size_t lanes, uint32_t *places);
uint64_t rule_place_batch(const struct rule_memo *memo, const struct rule_batch *batch,
                          size_t pieces, struct rule_places *out);
