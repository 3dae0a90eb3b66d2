/*
 * The machine finds the moves of all the states first, with a lane for each state. Each move
 * becomes an index in the box. Only then are the states solved one after another, since each may
 * need the one before it. With few moves, a set of values is one word, and its mex one instruction.
 */
#include "rule/dense.h"

#include <sys/param.h>

enum {
    NO_MOVE_BIT = CELL_NO_MOVE % 64, /* every value must be less */
    ROW_LENGTH = RULE_BLOCK + 16, /* no power of two, so that rows fall in different cache sets */
    MOST_PIECES = 2,
};

struct rule_dense {
    uint32_t (*places)[MOST_PIECES][ROW_LENGTH]; /* the first row is of the states themselves */
    size_t capacity;
};

struct rule_dense *rule_dense_new(struct work *work)
{
    return work_allocate_zeroed(work, 1, sizeof(struct rule_dense));
}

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

/* Finds the places of one piece in all the lanes, and returns the steps of that. */
static uint64_t place_piece(const struct rule_memo *memo, const struct rule_column *columns,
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

/* In a lane that is no move, the first piece says so, and the second changes nothing. */
static uint64_t place_row(const struct rule_memo *memo, const struct rule_batch *batch,
                          size_t pieces, uint32_t places[MOST_PIECES][ROW_LENGTH])
{
    const uint32_t no_move = (uint32_t)memo->box.volume + SPARE_NO_MOVE;
    const uint32_t no_piece = (uint32_t)memo->box.volume + SPARE_NO_PIECE;
    const size_t lanes = batch->lanes;
    uint64_t steps = batch->mask.items ? lanes : 0;
    for (size_t i = 0; i < pieces; i++) {
        if (i < batch->pieces)
            steps += place_piece(memo, batch->columns + i * memo->width, lanes, places[i]);
        else
            place_evenly(places[i], no_piece, 0);
    }
    const struct rule_mask mask = batch->mask;
    for (size_t lane = 0; mask.items && lane < lanes; lane++) {
        const uint32_t kept = -(uint32_t)rule_mask_passes(mask, lane);
        places[0][lane] = (places[0][lane] & kept) | (no_move & ~kept);
    }
    for (size_t lane = 0; batch->pieces > 1 && lane < lanes; lane++) {
        if (places[0][lane] == no_move || places[1][lane] == no_move) {
            places[0][lane] = no_move;
            places[1][lane] = no_piece;
        }
    }
    return steps;
}

RULE_INLINE size_t solve_lanes(struct rule_memo *memo, const struct rule_dense *space, size_t rows,
                               size_t pieces, size_t lanes)
{
    uint32_t(*places)[MOST_PIECES][ROW_LENGTH] = space->places;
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
            const uint32_t a = cells[places[row][0][lane]];
            const uint32_t b = pieces > 1 ? cells[places[row][1][lane]] : CELL_KNOWN;
            known &= a & b;
            values |= UINT64_C(1) << (a ^ b) % 64;
        }
        if (!known)
            break;
        uint32_t mex = MIN((uint32_t)__builtin_ctzll(~values), cap);
        if (__builtin_expect(values << 1 == stuck, 0))
            mex = 1;
        uint32_t *cell = &cells[places[0][0][lane]];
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
    if (memo->largest >= NO_MOVE_BIT || memo->box.volume > UINT32_MAX - SPARE_CELLS ||
        !rule_run_states(tools->machine, states, lanes, &rows) || rows.count >= NO_MOVE_BIT)
        return 0;
    size_t pieces = 1;
    for (size_t i = 0; i < rows.count; i++)
        pieces = MAX(pieces, rows.batches[i].pieces);
    if (pieces > MOST_PIECES)
        return 0;
    space->places = work_grow(tools->work, space->places, &space->capacity, rows.count + 1,
                              sizeof *space->places);
    uint64_t steps = place_piece(memo, states, lanes, space->places[0][0]);
    for (size_t i = 0; i < rows.count; i++)
        steps += place_row(memo, &rows.batches[i], pieces, space->places[i + 1]);
    work_charge(tools->work, steps + lanes * (3 + rows.count * pieces / 2));
    if (pieces > 1)
        return solve_lanes(memo, space, rows.count, 2, lanes);
    if (rows.count == 2)
        return solve_lanes(memo, space, 2, 1, lanes);
    return rows.count == 3 ? solve_lanes(memo, space, 3, 1, lanes)
                           : solve_lanes(memo, space, rows.count, 1, lanes);
}
