/*
 * The machine finds the moves of all the states first, with a lane for each state. Each move
 * becomes an index in the box. Only then are the states solved one after another, since each may
 * need the one before it. With few moves, a set of values is one word, and its mex one instruction.
 */
#include "rule/dense.h"

#include "rule/places.h"

enum {
    MOST_ROWS = 128,
    FEW_SPARSE_ROWS = 12,
    MOST_PIECES = 2,
    NO_MOVE_BIT = CELL_NO_MOVE % 64, /* it stands for larger values too, so the mex must be less */
    ROW_LENGTH = RULE_BLOCK + 16,    /* no power of two, so rows fall in different cache sets */
    STEPS_PER_ROW = 30,
};

/*
 * The index in the box of each lane's pieces. A state outside the box, a missing piece and a lane
 * that is no move each get a spare cell.
 */
struct placed_row {
    uint32_t pieces[MOST_PIECES][ROW_LENGTH];
    size_t piece_count;
};

struct rule_dense {
    struct rule_sink sink;
    struct rule_tools tools;
    struct placed_row *rows; /* the first is of the states themselves */
    size_t count;
    size_t sparse; /* the rows in which few lanes have a move */
    size_t most_pieces;
};

/* In a lane that is no move, the first piece says so, and the second changes nothing. */
static void pair_up(const struct rule_box *box, struct placed_row *row, size_t lanes)
{
    const uint32_t no_move = (uint32_t)box->volume + SPARE_NO_MOVE;
    const uint32_t no_piece = (uint32_t)box->volume + SPARE_NO_PIECE;
    const bool is_single = row->piece_count < 2;
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint32_t a = row->pieces[0][lane];
        const uint32_t b = is_single ? no_piece : row->pieces[1][lane];
        row->pieces[0][lane] = b == no_move ? no_move : a;
        row->pieces[1][lane] = ((a == no_move) | (b == no_move)) ? no_piece : b;
    }
}

/* A sparse row costs nearly what a full one does, so many of them are slower than no rows. */
static bool has_too_many_rows(const struct rule_dense *dense)
{
    return dense->count > MOST_ROWS || dense->sparse > MAX(FEW_SPARSE_ROWS, dense->count / 3);
}

static bool take_row(struct rule_sink *sink, const struct rule_batch *batch)
{
    struct rule_dense *dense = (struct rule_dense *)sink;
    const struct rule_memo *memo = dense->tools.memo;
    const uint32_t spares = (uint32_t)memo->box.volume;
    dense->sparse += 4 * rule_batch_count(batch) < batch->lanes;
    if (has_too_many_rows(dense) || batch->pieces > MOST_PIECES)
        return false;
    struct placed_row *row = &dense->rows[dense->count++];
    row->piece_count = batch->pieces;
    dense->most_pieces = MAX(dense->most_pieces, batch->pieces);
    work_charge(dense->tools.work, STEPS_PER_ROW);
    for (size_t lane = 0; batch->pieces == 0 && lane < batch->lanes; lane++)
        row->pieces[0][lane] = spares + SPARE_NO_PIECE;
    for (size_t i = 0; i < batch->pieces; i++)
        work_charge(dense->tools.work, rule_place_lanes(memo, batch->columns + i * memo->width,
                                                        batch->lanes, row->pieces[i]));
    if (batch->mask)
        rule_mask_out(row->pieces[0], batch->mask, spares + SPARE_NO_MOVE);
    return true;
}

/* What a loop over the lanes is compiled for. The first two need a box of bytes. */
enum kernel {
    KERNEL_OUTCOMES,
    KERNEL_SMALL_VALUES, /* below NO_MOVE_BIT, and with no splits */
    KERNEL_ANY,
};

/* What the options of one state leave. */
struct option_summary {
    uint64_t values; /* a bit for each */
    int32_t common;  /* the `and` of their cells: negative if all are known, and -1 with no move */
};

INLINE struct option_summary read_options(const struct rule_dense *dense,
                                          const struct rule_box *box, enum kernel kernel,
                                          size_t rows, size_t lane)
{
    const uint64_t no_move = box->volume + SPARE_NO_MOVE;
    struct option_summary found = {0, -1};
#pragma GCC unroll 4
    for (size_t i = 1; i <= rows; i++) {
        const uint32_t first = dense->rows[i].pieces[0][lane];
        uint32_t cell = kernel == KERNEL_ANY ? rule_box_cell(box, first)
                                             : (uint32_t)((const int8_t *)box->cells)[first];
        found.common &= kernel == KERNEL_ANY && first == no_move ? -1 : (int32_t)cell;
        if (kernel == KERNEL_ANY && dense->most_pieces > 1) {
            const uint32_t other = rule_box_cell(box, dense->rows[i].pieces[1][lane]);
            found.common &= (int32_t)other;
            cell ^= other;
        }
        const uint32_t bit = kernel == KERNEL_ANY ? MIN(cell & CELL_VALUE, NO_MOVE_BIT) : cell % 64;
        found.values |= UINT64_C(1) << bit;
    }
    return found;
}

INLINE size_t solve_lanes(const struct rule_dense *shared, enum kernel kernel, size_t rows,
                          size_t lanes)
{
    const struct rule_dense dense = *shared; /* copies, which no store below can change */
    struct rule_memo *memo = dense.tools.memo;
    const struct rule_box box = {memo->box.cells, .volume = memo->box.volume,
                                 .cell_size = kernel == KERNEL_ANY ? memo->box.cell_size : 1};
    const uint32_t if_stuck = memo->is_misere;
    uint32_t largest = memo->largest;
    size_t fresh = 0;
    size_t lane = 0;
    for (; lane < lanes; lane++) {
        const struct option_summary found = read_options(&dense, &box, kernel, rows, lane);
        const bool is_too_large = kernel != KERNEL_OUTCOMES && ~found.values << 1 == 0;
        if (found.common >= 0 || is_too_large)
            break;
        uint32_t result = kernel == KERNEL_OUTCOMES ? ~(uint32_t)found.common % 2
                                                    : (uint32_t)__builtin_ctzll(~found.values);
        if (__builtin_expect_with_probability(found.common == -1 && if_stuck, 1, 0))
            result = 1;
        const uint32_t place = dense.rows[0].pieces[0][lane];
        fresh += rule_box_cell(&box, place) == 0;
        largest = kernel == KERNEL_OUTCOMES ? largest : MAX(largest, result);
        rule_box_write(&box, place, CELL_KNOWN | result);
    }
    memo->boxed += fresh;
    memo->largest = largest;
    return lane;
}

INLINE size_t solve_rows(const struct rule_dense *dense, enum kernel kernel, size_t lanes)
{
    switch (dense->count - 1) {
    case 2:
        return solve_lanes(dense, kernel, 2, lanes);
    case 3:
        return solve_lanes(dense, kernel, 3, lanes);
    case 4:
        return solve_lanes(dense, kernel, 4, lanes);
    default:
        return solve_lanes(dense, kernel, dense->count - 1, lanes);
    }
}

SIMD static size_t solve(const struct rule_dense *dense, size_t lanes)
{
    const struct rule_memo *memo = dense->tools.memo;
    if (memo->is_outcome)
        return solve_rows(dense, KERNEL_OUTCOMES, lanes);
    if (memo->largest < NO_MOVE_BIT && memo->box.cell_size == 1 && dense->most_pieces == 1)
        return solve_rows(dense, KERNEL_SMALL_VALUES, lanes);
    return solve_lanes(dense, KERNEL_ANY, dense->count - 1, lanes);
}

struct rule_dense *rule_dense_new(struct rule_tools tools)
{
    struct rule_dense *dense = work_allocate(tools.work, 1, sizeof *dense);
    *dense = (struct rule_dense){.sink.take = take_row, .tools = tools};
    dense->rows = work_allocate(tools.work, MOST_ROWS + 1, sizeof *dense->rows);
    return dense;
}

size_t rule_dense_solve(struct rule_dense *dense, const struct rule_column *states, size_t lanes)
{
    const struct rule_tools *tools = &dense->tools;
    const struct rule_memo *memo = tools->memo;
    if (!rule_can_place(memo))
        return 0;
    dense->count = dense->sparse = 0;
    take_row(&dense->sink, &(struct rule_batch){.columns = states, .pieces = 1, .lanes = lanes});
    if (!rule_run_states(tools->machine, states, lanes, &dense->sink))
        return 0;
    for (size_t i = 1; dense->most_pieces > 1 && i < dense->count; i++)
        pair_up(&memo->box, &dense->rows[i], lanes);
    const size_t reads = dense->count * dense->most_pieces;
    work_charge(tools->work, lanes * (6 + (memo->largest < NO_MOVE_BIT ? reads : 3 * reads)) / 2);
    return solve(dense, lanes);
}
