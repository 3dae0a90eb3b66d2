/*
 * Reads cells from a memo. A search spends most of its time here, so each loop is compiled anew for
 * the usual widths of a state, and for both sizes of a cell.
 */
#include "rule/memo.h"

#include <stdlib.h>

#include "rule/places.h"

enum {
    LINE_LANES_PER_STEP = 4,
    STEPS_PER_PIECE = 10,
    FEWEST_PLACED = 16, /* lanes */
};

/* The words of the state's row among the outcomes, or NULL if the state is not among them. */
INLINE const uint64_t *wins_row(const struct rule_memo *memo, size_t width, const int64_t *state)
{
    assert(width > 0);
    if ((uint64_t)state[width - 1] >= memo->wins.extents[width - 1])
        return NULL;
    const uint64_t row = rule_place(memo->wins.extents, width - 1, state);
    return row == RULE_OUTSIDE ? NULL : memo->wins.words + row * memo->wins.row_words;
}

INLINE uint32_t hashed_cell(const struct rule_memo *memo, size_t width, const int64_t *state,
                            uint64_t key)
{
    const uint32_t found = rule_hash_find(&memo->hash, width, state, key);
    return (CELL_KNOWN - 1 + found) & -(uint32_t)(found > 0);
}

INLINE uint32_t cell_of(const struct rule_memo *memo, size_t width, const int64_t *state)
{
    const uint64_t *row = wins_row(memo, width, state);
    const uint64_t last = (uint64_t)state[width - 1];
    if (row)
        return CELL_KNOWN | (row[last / 64] >> last % 64 & 1);
    const uint64_t place = rule_place(memo->box.extents, width, state);
    if (place != RULE_OUTSIDE)
        return rule_box_cell(&memo->box, place);
    for (size_t i = 0; i < width; i++)
        if (state[i] < 0)
            return CELL_NO_MOVE;
    const uint64_t key = rule_hash_key(&memo->hash, width, state);
    return key == RULE_NO_KEY ? 0 : hashed_cell(memo, width, state, key);
}

uint32_t rule_memo_cell(const struct rule_memo *memo, const int64_t *state)
{
    if (memo->width == 2)
        return cell_of(memo, 2, state);
    return memo->width == 1 ? cell_of(memo, 1, state) : cell_of(memo, memo->width, state);
}

uint64_t rule_memo_run(const struct rule_memo *memo, const int64_t *state, uint64_t most)
{
    const size_t last = memo->width - 1;
    const uint64_t first = (uint64_t)state[last];
    const uint64_t *row = wins_row(memo, memo->width, state);
    const uint64_t place = rule_place(memo->box.extents, memo->width, state);
    uint64_t run = 0;
    if (row) {
        most = MIN(most, memo->wins.extents[last] - first);
        for (uint64_t losers = 0; run < most && !losers;) {
            const uint64_t bit = (first + run) % 64;
            losers = ~row[(first + run) / 64] >> bit;
            run += losers ? (uint64_t)__builtin_ctzll(losers) : 64 - bit;
        }
    } else if (place != RULE_OUTSIDE) {
        most = MIN(most, memo->box.extents[last] - first);
        while (run < most && rule_box_cell(&memo->box, place + run) > CELL_KNOWN)
            run++;
    }
    return MIN(run, most);
}

/* A state that the hash table may have. */
struct hash_probe {
    uint64_t key;
    size_t lane;
    uint32_t *cell;
};

/* It prefetches all its buckets before it reads any, so that their cache misses overlap. */
INLINE void read_lanes(const struct rule_memo *memo, size_t width, const struct rule_column *shared,
                       struct rule_cursor at, uint32_t *restrict cells)
{
    const struct rule_hash *hash = &memo->hash;
    struct rule_box box = {memo->box.cells, .cell_size = memo->box.cell_size};
    struct rule_column columns[RULE_MOST_WIDTH]; /* copies, which can stay in registers */
    for (size_t i = 0; i < width; i++) {
        box.extents[i] = memo->wins.words ? 0 : memo->box.extents[i];
        columns[i] = shared[i];
    }
    struct hash_probe probes[RULE_BLOCK];
    struct hash_probe *end = probes;
    for (; rule_advance(&at); cells++) {
        int64_t state[RULE_MOST_WIDTH];
        rule_read_lane(columns, width, at.lane, state);
        const uint64_t place = rule_place(box.extents, width, state);
        if (place != RULE_OUTSIDE) {
            *cells = rule_box_cell(&box, place);
            continue;
        }
        const uint64_t key = memo->wins.words ? RULE_NO_KEY : rule_hash_key(hash, width, state);
        if (key == RULE_NO_KEY) {
            *cells = cell_of(memo, width, state);
        } else {
            rule_hash_prefetch(hash, width, key);
            *end++ = (struct hash_probe){key, at.lane, cells};
        }
    }
    for (const struct hash_probe *probe = probes; probe < end; probe++) {
        int64_t state[RULE_MOST_WIDTH];
        rule_read_lane(columns, width, probe->lane, state);
        *probe->cell = hashed_cell(memo, width, state, probe->key);
    }
}

/* Reads lanes that lie mostly in the box, by their indexes there. Returns its steps. */
static uint64_t read_placed(const struct rule_memo *memo, const struct rule_column *columns,
                            const struct rule_batch *batch, uint32_t *cells)
{
    const struct rule_box box = memo->box;
    uint32_t places[RULE_BLOCK];
    uint64_t steps = rule_place_lanes(memo, columns, batch->lanes, places);
    for (struct rule_cursor at = rule_batch_live(batch); rule_advance(&at); cells++) {
        if (places[at.lane] < box.volume) {
            *cells = rule_box_cell(&box, places[at.lane]);
        } else if (places[at.lane] == box.volume + SPARE_NO_MOVE) {
            *cells = CELL_NO_MOVE;
        } else {
            int64_t state[RULE_MOST_WIDTH];
            rule_read_lane(columns, memo->width, at.lane, state);
            *cells = rule_memo_cell(memo, state);
            steps += rule_hash_steps(&memo->hash);
        }
    }
    return steps + rule_batch_count(batch);
}

/* Cells of the box at even distances. */
struct box_line {
    uint64_t first;
    int64_t stride;
};

static bool find_line(const struct rule_memo *memo, const struct rule_column *columns, size_t lanes,
                      struct box_line *line)
{
    uint64_t place = 0;
    uint64_t stride = 0;
    for (size_t i = 0; i < memo->width; i++) {
        const uint64_t extent = memo->box.extents[i];
        if (columns[i].items || (uint64_t)columns[i].first >= extent ||
            (uint64_t)rule_column_at(columns[i], lanes - 1) >= extent)
            return false;
        place = place * extent + (uint64_t)columns[i].first;
        stride = stride * extent + (uint64_t)columns[i].step;
    }
    *line = (struct box_line){place, lanes > 1 ? (int64_t)stride : 0};
    return true;
}

/* Only the builder may read without atomic loads, which would not be vectorised. */
INLINE uint32_t cell_in_line(const void *cells, size_t size, struct box_line line, size_t lane)
{
    const ptrdiff_t index = (ptrdiff_t)lane * line.stride;
    return size == 1 ? rule_widen(((const int8_t *)cells + line.first)[index])
                     : ((const uint32_t *)cells + line.first)[index];
}

INLINE void copy_line(const void *from, size_t size, struct box_line line, size_t lanes,
                      uint32_t *restrict cells)
{
    for (size_t lane = 0; lane < lanes; lane++)
        cells[lane] = cell_in_line(from, size, line, lane);
}

INLINE void read_sized_line(const void *from, size_t size, struct box_line line,
                            struct rule_cursor at, uint32_t *restrict cells)
{
    if (!at.words && line.stride == 1)
        copy_line(from, size, (struct box_line){line.first, 1}, at.lanes, cells);
    else if (!at.words && line.stride == -1)
        copy_line(from, size, (struct box_line){line.first, -1}, at.lanes, cells);
    else if (!at.words)
        copy_line(from, size, line, at.lanes, cells);
    else
        while (rule_advance(&at))
            *cells++ = cell_in_line(from, size, line, at.lane);
}

SIMD static void read_line(const struct rule_box *box, struct box_line line,
                           const struct rule_batch *batch, uint32_t *cells)
{
    if (box->cell_size == 1)
        read_sized_line(box->cells, 1, line, rule_batch_live(batch), cells);
    else
        read_sized_line(box->cells, sizeof *cells, line, rule_batch_live(batch), cells);
}

static bool is_hashed(const struct rule_memo *memo, enum rule_reader reader)
{
    return reader == READER_BUILDS && memo->hashed > memo->boxed;
}

static uint64_t steps_per_lookup(const struct rule_memo *memo, enum rule_reader reader)
{
    return 2 + memo->width + (is_hashed(memo, reader) ? rule_hash_steps(&memo->hash) : 0);
}

/* Reads one piece of each move, in the quickest way that its columns allow. Returns its steps. */
static uint64_t read_piece(const struct rule_memo *memo, enum rule_reader reader,
                           const struct rule_batch *batch, size_t piece, uint32_t *cells)
{
    const struct rule_column *columns = batch->columns + piece * memo->width;
    const size_t count = rule_batch_count(batch);
    const bool is_boxed = reader == READER_BUILDS && !memo->wins.words;
    struct box_line line;
    if (is_boxed && find_line(memo, columns, batch->lanes, &line)) {
        read_line(&memo->box, line, batch, cells);
        return llabs(line.stride) == 1 && !batch->mask ? count / LINE_LANES_PER_STEP : count;
    }
    if (is_boxed && !is_hashed(memo, reader) && count >= FEWEST_PLACED && rule_can_place(memo))
        return read_placed(memo, columns, batch, cells);
    if (memo->width == 1)
        read_lanes(memo, 1, columns, rule_batch_live(batch), cells);
    else if (memo->width == 2)
        read_lanes(memo, 2, columns, rule_batch_live(batch), cells);
    else if (memo->width == 3)
        read_lanes(memo, 3, columns, rule_batch_live(batch), cells);
    else
        read_lanes(memo, memo->width, columns, rule_batch_live(batch), cells);
    return count * steps_per_lookup(memo, reader);
}

/* Adds one more piece to a move's cell. With an even number of copies, `kept` is 0. */
INLINE uint32_t add_cell(uint32_t sum, uint32_t cell, uint32_t kept)
{
    const uint32_t no_move = -(uint32_t)((sum == CELL_NO_MOVE) | (cell == CELL_NO_MOVE));
    return (sum & cell & CELL_KNOWN) | ((sum ^ cell) & kept) | no_move;
}

SIMD static void add_cells(uint32_t *restrict sums, const uint32_t *cells, size_t count,
                           uint32_t kept)
{
    for (size_t i = 0; i < count; i++)
        sums[i] = add_cell(sums[i], cells[i], kept);
}

uint64_t rule_memo_read(const struct rule_memo *memo, enum rule_reader reader,
                        const struct rule_batch *batch, uint32_t *cells)
{
    const size_t count = rule_batch_count(batch);
    const uint32_t kept = batch->copies % 2 ? CELL_VALUE : 0;
    const bool has_first = batch->pieces > 0 && batch->copies == 1;
    uint64_t steps = has_first ? read_piece(memo, reader, batch, 0, cells) : count;
    for (size_t i = 0; !has_first && i < count; i++)
        cells[i] = CELL_KNOWN | (batch->pieces == 0 && memo->is_misere);
    for (size_t piece = has_first; piece < batch->pieces; piece++) {
        if (batch->lanes == 1 && count == 1) { /* as in a move to many pieces */
            int64_t state[RULE_MOST_WIDTH];
            rule_read_lane(batch->columns + piece * memo->width, memo->width, 0, state);
            *cells = add_cell(*cells, rule_memo_cell(memo, state), kept);
            steps += steps_per_lookup(memo, reader);
        } else {
            uint32_t more[RULE_BLOCK];
            steps += STEPS_PER_PIECE + read_piece(memo, reader, batch, piece, more);
            add_cells(cells, more, count, kept);
        }
    }
    return steps;
}
