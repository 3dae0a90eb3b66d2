/* The inner loops of a search for values, which are those that one would write by hand. */
#include "rule/marks.h"

#include <sys/param.h>

void rule_marks_begin(struct work *work, struct rule_marks *marks, const struct rule_memo *memo)
{
    if (memo->largest >= marks->size || marks->stamp == UINT32_MAX) {
        const size_t size = (size_t)2 << (31 - __builtin_clz(memo->largest));
        work_charge(work, size);
        marks->stamps = work_resize(work, marks->stamps, size + 1, sizeof *marks->stamps);
        memset(marks->stamps, 0, (size + 1) * sizeof *marks->stamps);
        marks->size = size;
        marks->stamp = 0;
    }
    marks->stamp++;
}

/* Says whether all the lanes were solved. A masked lane marks the spare place at the end. */
RULE_INLINE bool mark_lanes(const struct rule_marks *marks, size_t lanes, size_t pieces,
                            struct rule_line a, struct rule_line b, struct rule_mask mask)
{
    uint32_t *stamps = marks->stamps;
    const uint32_t stamp = marks->stamp;
    const uint32_t spare = CELL_KNOWN | (uint32_t)marks->size;
    uint32_t known = CELL_KNOWN;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint32_t x = a.cells[(ptrdiff_t)lane * a.stride];
        const uint32_t y = pieces > 1 ? b.cells[(ptrdiff_t)lane * b.stride] : CELL_KNOWN;
        if (mask.items) {
            const uint32_t cell = (x ^ (y & CELL_VALUE)) & (y | CELL_VALUE);
            const uint32_t chosen =
                __builtin_expect_with_probability(rule_mask_passes(mask, lane), 1, 0.5) ? cell
                                                                                        : spare;
            known &= chosen;
            stamps[chosen & CELL_VALUE] = stamp;
        } else {
            known &= x & y;
            stamps[(x ^ y) & CELL_VALUE] = stamp;
        }
    }
    return known;
}

/* The same for single heaps in any order. */
static bool mark_heaps(const struct rule_marks *marks, const struct rule_memo *memo, size_t lanes,
                       const int64_t *heaps)
{
    const uint32_t *cells = memo->box.cells;
    const uint64_t extent = memo->box.extents[0];
    uint32_t *stamps = marks->stamps;
    const uint32_t stamp = marks->stamp;
    uint32_t known = CELL_KNOWN;
    for (size_t lane = 0; lane < lanes; lane++) {
        if ((uint64_t)heaps[lane] < extent) {
            known &= cells[heaps[lane]];
            stamps[cells[heaps[lane]] & CELL_VALUE] = stamp;
        } else if (heaps[lane] >= 0) {
            return false;
        }
    }
    return known;
}

bool rule_marks_add_batch(struct rule_marks *marks, const struct rule_memo *memo,
                          const struct rule_batch *batch)
{
    const struct rule_mask no_mask = {0};
    const int64_t *tests = batch->mask.items;
    if (batch->pieces == 0 || batch->pieces > 2 || batch->copies != 1)
        return false;
    if (memo->width == 1 && batch->pieces == 1 && batch->columns->items && !tests)
        return mark_heaps(marks, memo, batch->lanes, batch->columns->items);
    const struct rule_line a = rule_memo_line(memo, batch->columns, batch->lanes);
    if (!a.cells)
        return false;
    if (batch->pieces == 1 && !tests)
        return mark_lanes(marks, batch->lanes, 1, a, a, no_mask);
    if (batch->pieces == 1)
        return batch->mask.wants_zero
                   ? mark_lanes(marks, batch->lanes, 1, a, a, (struct rule_mask){tests, true})
                   : mark_lanes(marks, batch->lanes, 1, a, a, (struct rule_mask){tests, false});
    const struct rule_line b = rule_memo_line(memo, batch->columns + memo->width, batch->lanes);
    if (!b.cells)
        return false;
    return tests ? mark_lanes(marks, batch->lanes, 2, a, b, batch->mask)
                 : mark_lanes(marks, batch->lanes, 2, a, b, no_mask);
}
