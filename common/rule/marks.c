/* The inner loops of a search for values, which are those that one would write by hand. */
#include "rule/marks.h"

#include <sys/param.h>

#include "rule/places.h"

enum {
    AT_ONCE = 6,
    FEWEST_PLACED = 16, /* lanes */
};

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

/* A lane's cell, or the spare value if it is masked. */
RULE_INLINE uint32_t cell_of_lane(size_t lane, size_t pieces, struct rule_line a,
                                  struct rule_line b, struct rule_mask mask, uint32_t spare)
{
    const uint32_t x = a.cells[(ptrdiff_t)lane * a.stride];
    const uint32_t y = pieces > 1 ? b.cells[(ptrdiff_t)lane * b.stride] : CELL_KNOWN;
    const uint32_t cell = (x ^ (y & CELL_VALUE)) & (y | CELL_VALUE);
    if (!mask.items)
        return cell;
    return __builtin_expect_with_probability(rule_mask_passes(mask, lane), 1, 0.5) ? cell : spare;
}

/*
 * Says whether all the lanes were solved. Some processors let no load pass a store whose address is
 * not yet known, so several cells are read before any is marked.
 */
RULE_INLINE bool mark_lanes(const struct rule_marks *marks, size_t lanes, size_t pieces,
                            struct rule_line a, struct rule_line b, struct rule_mask mask)
{
    uint32_t *stamps = marks->stamps;
    const uint32_t stamp = marks->stamp;
    const uint32_t spare = CELL_KNOWN | (uint32_t)marks->size;
    uint32_t known = CELL_KNOWN;
    size_t lane = 0;
    for (; lane + AT_ONCE <= lanes; lane += AT_ONCE) {
        uint32_t cells[AT_ONCE];
#pragma GCC unroll 8
        for (size_t i = 0; i < AT_ONCE; i++)
            cells[i] = cell_of_lane(lane + i, pieces, a, b, mask, spare);
#pragma GCC unroll 8
        for (size_t i = 0; i < AT_ONCE; i++) {
            known &= cells[i];
            stamps[cells[i] & CELL_VALUE] = stamp;
        }
    }
    for (; lane < lanes; lane++) {
        const uint32_t cell = cell_of_lane(lane, pieces, a, b, mask, spare);
        known &= cell;
        stamps[cell & CELL_VALUE] = stamp;
    }
    return known;
}

/* Each kind of mask gets a loop of its own. */
RULE_INLINE bool mark_masked(const struct rule_marks *marks, const struct rule_batch *batch,
                             size_t pieces, struct rule_line a, struct rule_line b)
{
    const int64_t *tests = batch->mask.items;
    if (!tests)
        return mark_lanes(marks, batch->lanes, pieces, a, b, (struct rule_mask){0});
    return batch->mask.wants_zero
               ? mark_lanes(marks, batch->lanes, pieces, a, b, (struct rule_mask){tests, true})
               : mark_lanes(marks, batch->lanes, pieces, a, b, (struct rule_mask){tests, false});
}

/* Constant strides save registers, so the plain split `[i, n-i]` gets a loop of its own. */
static bool mark_splits(const struct rule_marks *marks, const struct rule_batch *batch,
                        struct rule_line a, struct rule_line b)
{
    if (batch->mask.items || (a.stride != 1 && a.stride != -1) || b.stride != -a.stride)
        return mark_masked(marks, batch, 2, a, b);
    const struct rule_line rising = {a.stride > 0 ? a.cells : b.cells, 1};
    const struct rule_line falling = {a.stride > 0 ? b.cells : a.cells, -1};
    return mark_lanes(marks, batch->lanes, 2, rising, falling, (struct rule_mask){0});
}

/* The same for options that lie anywhere in the box. */
RULE_INLINE bool mark_places(const struct rule_marks *marks, const uint32_t *cells, size_t lanes,
                             size_t pieces, const struct rule_places *places)
{
    uint32_t *stamps = marks->stamps;
    const uint32_t stamp = marks->stamp;
    const uint32_t spare = (uint32_t)marks->size;
    uint32_t values[RULE_BLOCK];
    uint32_t known = CELL_KNOWN;
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint32_t x = cells[places->pieces[0][lane]];
        const uint32_t y = pieces > 1 ? cells[places->pieces[1][lane]] : CELL_KNOWN;
        known &= x & y;
        values[lane] = MIN((x ^ y) & CELL_VALUE, spare);
    }
    for (size_t lane = 0; known && lane < lanes; lane++)
        stamps[values[lane]] = stamp;
    return known;
}

bool rule_marks_add_batch(struct work *work, struct rule_marks *marks, const struct rule_memo *memo,
                          const struct rule_batch *batch)
{
    const size_t pieces = batch->pieces;
    if (pieces == 0 || pieces > 2 || batch->copies != 1 || memo->hashed > memo->boxed)
        return false;
    const struct rule_line a = rule_memo_line(memo, batch->columns, batch->lanes);
    const struct rule_line b =
        pieces > 1 ? rule_memo_line(memo, batch->columns + memo->width, batch->lanes) : a;
    work_charge(work, batch->lanes);
    if (a.cells && b.cells)
        return pieces == 1 ? mark_masked(marks, batch, 1, a, a) : mark_splits(marks, batch, a, b);
    if (!rule_can_place(memo) || batch->lanes < FEWEST_PLACED)
        return false;
    struct rule_places places;
    work_charge(work, rule_place_batch(memo, batch, pieces, &places));
    return pieces == 1 ? mark_places(marks, memo->box.cells, batch->lanes, 1, &places)
                       : mark_places(marks, memo->box.cells, batch->lanes, 2, &places);
}
