/* States as indexes in a memo's box, whose cells can then be read with no test. */
#pragma once

#include "rule/memo.h"

static inline bool rule_can_place(const struct rule_memo *memo)
{
    return memo->box.cells && memo->box.volume <= UINT32_MAX - SPARE_CELLS;
}

/*
 * Stores the index of each lane's state, or that of a spare cell if it is outside the box. Returns
 * the steps that it took.
 */
uint64_t rule_place_lanes(const struct rule_memo *memo, const struct rule_column *columns,
                          size_t lanes, uint32_t *places);
