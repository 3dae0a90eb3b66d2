/*
 * The machine finds the moves of all the states first, with a lane for each state. Each move
 * becomes an index in the box. Only then are the states solved one after another, since each may
 * need the one before it. With few moves, a set of values is one word, and its mex one instruction.
 */
#include "rule/dense.h"

#include <sys/param.h>

#include "rule/places.h"

enum {
    NO_MOVE_BIT = CELL_NO_MOVE % 64, /* every value must be less */
};

struct rule_dense {
    struct rule_places *places; /* the first row is of the states themselves */
    size_t capacity;
};

struct rule_dense *rule_dense_new(struct work *work)
{
    return work_allocate_zeroed(work, 1, sizeof(struct rule_dense));
}

RULE_INLINE size_t solve_lanes(struct rule_memo *memo, const struct rule_dense *space, size_t rows,
                               size_t pieces, size_t lanes)
{
    const struct rule_places *places = space->places;
    uint32_t *cells = memo->box.cells;
    const uint32_t cap = memo->is_outcome ? 1 : NO_MOVE_BIT;
    const uint64_t stuck = memo->is_misere ? 0 : UINT64_MAX; /* the set of a state that then wins */
    uint32_t largest = 0;
    size_t fresh = 0;
    size_t lane = 0;
    for (; lane < lanes; lane++) {
        uint64_t values = 0;
        uint32_t known = CELL_KNOWN;
#pragma GCC unroll 4
        for (size_t row = 1; row <= rows; row++) {
            const uint32_t a = cells[places[row].pieces[0][lane]];
            const uint32_t b = pieces > 1 ? cells[places[row].pieces[1][lane]] : CELL_KNOWN;
            known &= a & b;
            values |= UINT64_C(1) << (a ^ b) % 64;
        }
        if (!known || ~values << 1 == 0) /* the mex would not be below NO_MOVE_BIT */
            break;
        uint32_t mex = MIN((uint32_t)__builtin_ctzll(~values), cap);
        if (__builtin_expect(values << 1 == stuck, 0))
            mex = 1;
        uint32_t *cell = &cells[places[0].pieces[0][lane]];
        fresh += *cell == 0;
        largest = MAX(largest, mex);
        __atomic_store_n(cell, CELL_KNOWN | mex, __ATOMIC_RELAXED);
    }
    memo->boxed += fresh;
    memo->largest = MAX(memo->largest, largest);
    return lane;
}

size_t rule_dense_solve(const struct rule_tools *tools, struct rule_dense *space,
                        const struct rule_column *states, size_t lanes)
{
    struct rule_memo *memo = tools->memo;
    struct rule_rows rows;
    if (memo->largest >= NO_MOVE_BIT || !rule_can_place(memo) ||
        !rule_run_states(tools->machine, states, lanes, &rows))
        return 0;
    size_t pieces = 1;
    for (size_t i = 0; i < rows.count; i++)
        pieces = MAX(pieces, rows.batches[i].pieces);
    if (pieces > RULE_PLACED_PIECES)
        return 0;
    space->places = work_grow(tools->work, space->places, &space->capacity, rows.count + 1,
                              sizeof *space->places);
    uint64_t steps = rule_place_piece(memo, states, lanes, space->places[0].pieces[0]);
    for (size_t i = 0; i < rows.count; i++)
        steps += rule_place_batch(memo, &rows.batches[i], pieces, &space->places[i + 1]);
    work_charge(tools->work, steps + lanes * (3 + rows.count * pieces / 2));
    if (pieces > 1)
        return solve_lanes(memo, space, rows.count, 2, lanes);
    if (rows.count == 2)
        return solve_lanes(memo, space, 2, 1, lanes);
    return rows.count == 3 ? solve_lanes(memo, space, 3, 1, lanes)
                           : solve_lanes(memo, space, rows.count, 1, lanes);
}
