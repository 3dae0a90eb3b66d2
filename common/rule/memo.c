/* Finds and stores cells, and moves them into the box once they are dense enough. */
#include "rule/memo.h"

#include <sys/param.h>

enum {
    CELLS_PER_STATE = 8, /* a box that is emptier would be larger than the hash table */
    FREE_CELLS = 1024,
    FIRST_SLOTS = 16,
    CACHED_SLOTS = 1 << 14,
    STEPS_PER_SLOT = 20,
};

void rule_memo_init(struct rule_memo *memo, size_t width, bool is_outcome, bool is_misere)
{
    *memo = (struct rule_memo){.width = width,
                               .is_outcome = is_outcome,
                               .is_misere = is_misere,
                               .largest = 1,
                               .seed = clock_now()};
    pthread_mutex_init(&memo->lock, NULL);
}

uint64_t rule_volume(const uint64_t *extents, size_t count)
{
    uint64_t volume = 1;
    for (size_t i = 0; i < count; i++)
        if (__builtin_mul_overflow(volume, extents[i], &volume))
            return UINT64_MAX;
    return volume;
}

/* Whoever reads a slot's cell may then read its state, which was written first. */
static inline uint32_t load_cell(const uint32_t *cell)
{
    return __atomic_load_n(cell, __ATOMIC_ACQUIRE);
}

static inline size_t slot_size(size_t width)
{
    return 1 + 2 * width;
}

/* Where among so many slots the search for a state begins. */
RULE_INLINE size_t home_of(size_t count, uint64_t seed, size_t width, const int64_t *state)
{
    uint64_t hash = seed;
    for (size_t i = 0; i < width; i++) {
        hash = (hash ^ (uint64_t)state[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash = (hash ^ hash >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
    }
    return hash >> (__builtin_clzll(count) + 1);
}

/* The state's slot, or the empty one where it belongs; and the cell that was there. */
RULE_INLINE uint32_t find_slot(uint32_t *slots, size_t count, uint64_t seed, size_t width,
                               const int64_t *state, uint32_t **slot)
{
    for (size_t place = home_of(count, seed, width, state);; place = (place + 1) & (count - 1)) {
        *slot = slots + place * slot_size(width);
        const uint32_t cell = load_cell(*slot);
        size_t same = 0;
        while (cell && same < width &&
               memcmp(*slot + 1 + 2 * same, &state[same], sizeof *state) == 0)
            same++;
        if (!cell || same == width)
            return cell;
    }
}

/* The words of the state's row among the outcomes, or NULL if the state is not among them. */
RULE_INLINE const uint64_t *wins_row(const struct rule_memo *memo, size_t width,
                                     const int64_t *state)
{
    assert(width > 0);
    if ((uint64_t)state[width - 1] >= memo->wins.extents[width - 1])
        return NULL;
    const uint64_t row = rule_place(memo->wins.extents, width - 1, state);
    return row == RULE_OUTSIDE ? NULL : memo->wins.words + row * memo->wins.row_words;
}

RULE_INLINE uint32_t cell_of(const struct rule_memo *memo, size_t width, const int64_t *state)
{
    const uint64_t *row = wins_row(memo, width, state);
    const uint64_t last = (uint64_t)state[width - 1];
    if (row)
        return CELL_KNOWN | (row[last / 64] >> last % 64 & 1);
    const uint64_t place = rule_place(memo->box.extents, width, state);
    if (place != RULE_OUTSIDE)
        return load_cell(&memo->box.cells[place]);
    for (size_t i = 0; i < width; i++)
        if (state[i] < 0)
            return CELL_NO_MOVE;
    uint32_t *slot = NULL;
    return memo->slots ? find_slot(memo->slots, memo->slot_count, memo->seed, width, state, &slot)
                       : 0;
}

uint32_t rule_memo_cell(const struct rule_memo *memo, const int64_t *state)
{
    if (memo->width == 2)
        return cell_of(memo, 2, state);
    return memo->width == 1 ? cell_of(memo, 1, state) : cell_of(memo, memo->width, state);
}

void rule_memo_lock(struct work *work, struct rule_memo *memo)
{
    if (pthread_mutex_trylock(&memo->lock) != 0) {
        work_expect_long(work);
        pthread_mutex_lock(&memo->lock);
    }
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
        while (run < most && load_cell(&memo->box.cells[place + run]) > CELL_KNOWN)
            run++;
    }
    return MIN(run, most);
}

/* Asks for the slots of all the lanes' first pieces, so that their cache misses overlap. */
RULE_INLINE void prefetch_lanes(const struct rule_memo *memo, const struct rule_batch *batch,
                                size_t width)
{
    for (size_t lane = 0; lane < batch->lanes; lane++) {
        int64_t state[RULE_MOST_WIDTH];
        for (size_t i = 0; i < width; i++)
            state[i] = rule_column_at(batch->columns[i], lane);
        __builtin_prefetch(memo->slots +
                           slot_size(width) * home_of(memo->slot_count, memo->seed, width, state));
    }
}

RULE_INLINE void read_lanes(const struct rule_memo *memo, const struct rule_batch *batch,
                            size_t width, size_t pieces, uint32_t *restrict cells)
{
    const struct rule_column *columns = batch->columns;
    const uint32_t kept = batch->copies % 2 ? CELL_VALUE : 0;
    if (memo->slot_count > CACHED_SLOTS && pieces > 0)
        prefetch_lanes(memo, batch, width);
    for (size_t lane = 0; lane < batch->lanes; lane++) {
        uint32_t sum = pieces == 0 && memo->is_misere;
        uint32_t known = CELL_KNOWN;
        uint32_t cell =
            !batch->mask.items || rule_mask_passes(batch->mask, lane) ? 0 : CELL_NO_MOVE;
        for (size_t piece = 0; piece < pieces && cell != CELL_NO_MOVE; piece++) {
            int64_t state[RULE_MOST_WIDTH];
            for (size_t i = 0; i < width; i++)
                state[i] = rule_column_at(columns[piece * width + i], lane);
            cell = cell_of(memo, width, state);
            sum ^= cell;
            known &= cell;
        }
        cells[lane] = cell == CELL_NO_MOVE ? cell : known | (sum & kept);
    }
}

/* Reads a batch whose options form a line in the box, and says whether they do. */
static bool read_line(const struct rule_memo *memo, const struct rule_batch *batch, uint32_t *cells)
{
    if (batch->pieces != 1 || batch->copies != 1 || memo->wins.words)
        return false;
    const struct rule_line line = rule_memo_line(memo, batch->columns, batch->lanes);
    if (!line.cells)
        return false;
    const struct rule_mask mask = batch->mask;
    for (size_t lane = 0, lanes = batch->lanes; lane < lanes; lane++) {
        const bool is_move = !mask.items || rule_mask_passes(mask, lane);
        cells[lane] = load_cell(&line.cells[(ptrdiff_t)lane * line.stride]) | -(uint32_t)!is_move;
    }
    return true;
}

/* The usual sizes get loops of their own. */
void rule_memo_read(const struct rule_memo *memo, const struct rule_batch *batch, uint32_t *cells)
{
    if (read_line(memo, batch, cells))
        return;
    if (memo->width == 1 && batch->pieces == 1)
        read_lanes(memo, batch, 1, 1, cells);
    else if (memo->width == 1 && batch->pieces == 2)
        read_lanes(memo, batch, 1, 2, cells);
    else if (memo->width == 2 && batch->pieces == 1)
        read_lanes(memo, batch, 2, 1, cells);
    else if (memo->width == 3 && batch->pieces == 1)
        read_lanes(memo, batch, 3, 1, cells);
    else
        read_lanes(memo, batch, memo->width, batch->pieces, cells);
}

struct rule_line rule_memo_line(const struct rule_memo *memo, const struct rule_column *columns,
                                uint64_t lanes)
{
    uint64_t place = 0;
    uint64_t stride = 0;
    for (size_t i = 0; i < memo->width; i++) {
        const uint64_t extent = memo->box.extents[i];
        if (columns[i].items || (uint64_t)columns[i].first >= extent ||
            (uint64_t)rule_column_at(columns[i], lanes - 1) >= extent)
            return (struct rule_line){NULL, 0};
        place = place * extent + (uint64_t)columns[i].first;
        stride = stride * extent + (uint64_t)columns[i].step;
    }
    return (struct rule_line){memo->box.cells + place, lanes > 1 ? (ptrdiff_t)stride : 0};
}

/* The cell of a slot, whose state is copied out unless it is empty. */
static uint32_t read_slot(const struct rule_memo *memo, size_t index, int64_t *state)
{
    const uint32_t *slot = memo->slots + index * slot_size(memo->width);
    for (size_t i = 0; *slot && i < memo->width; i++)
        memcpy(&state[i], slot + 1 + 2 * i, sizeof *state);
    return *slot;
}

static void write_slot(const struct rule_memo *memo, uint32_t *slots, size_t count,
                       const int64_t *state, uint32_t cell)
{
    uint32_t *slot = NULL;
    find_slot(slots, count, memo->seed, memo->width, state, &slot);
    for (size_t i = 0; i < memo->width; i++)
        memcpy(slot + 1 + 2 * i, &state[i], sizeof *state);
    __atomic_store_n(slot, cell, __ATOMIC_RELEASE);
}

/* Makes room for one more hashed state, and drops those that the box has taken over. */
static void rehash(struct work *work, struct table *table, struct rule_memo *memo)
{
    size_t count = FIRST_SLOTS;
    while (4 * (memo->hashed + 1) > 3 * count)
        count *= 2;
    work_charge(work, STEPS_PER_SLOT * memo->slot_count);
    uint32_t *slots =
        table_resize(work, table, NULL, count, slot_size(memo->width) * sizeof *slots);
    for (size_t i = 0; i < memo->slot_count; i++) {
        int64_t state[RULE_MOST_WIDTH] = {0};
        const uint32_t cell = read_slot(memo, i, state);
        if (cell && rule_place(memo->box.extents, memo->width, state) == RULE_OUTSIDE)
            write_slot(memo, slots, count, state, cell);
    }
    uint32_t *old = memo->slots;
    pthread_mutex_lock(&memo->lock);
    memo->slots = slots;
    memo->slot_count = count;
    memo->slots_used = memo->hashed;
    pthread_mutex_unlock(&memo->lock);
    table_resize(work, table, old, 0, 1);
}

/* Copies the cells of a box into a larger one, from the dimension `first` on. */
static void copy_box(const struct rule_box *from, const struct rule_box *to, size_t width,
                     size_t first, uint64_t source, uint64_t target)
{
    source *= from->extents[first];
    target *= to->extents[first];
    if (first + 1 == width)
        memcpy(to->cells + target, from->cells + source, from->extents[first] * sizeof *to->cells);
    for (uint64_t i = 0; first + 1 < width && i < from->extents[first]; i++)
        copy_box(from, to, width, first + 1, source + i, target + i);
}

void rule_memo_reserve(struct work *work, struct table *table, struct rule_memo *memo,
                       const uint64_t *extents)
{
    struct rule_box box = memo->box;
    for (size_t i = 0; i < memo->width; i++)
        box.extents[i] = MAX(box.extents[i], extents[i]);
    box.volume = rule_volume(box.extents, memo->width);
    if (box.volume == memo->box.volume)
        return;
    work_charge(work, 2 * memo->box.volume + 4 * memo->slot_count);
    box.cells = table_resize(work, table, NULL, MIN(box.volume, SIZE_MAX / 8) + SPARE_CELLS,
                             sizeof *box.cells);
    box.cells[box.volume + SPARE_NO_MOVE] = CELL_NO_MOVE;
    box.cells[box.volume + SPARE_NO_PIECE] = CELL_KNOWN | memo->is_misere;
    uint32_t *old = memo->box.cells;
    if (old)
        copy_box(&memo->box, &box, memo->width, 0, 0, 0);
    for (size_t i = 0; i < memo->slot_count; i++) {
        int64_t state[RULE_MOST_WIDTH] = {0};
        const uint32_t cell = read_slot(memo, i, state);
        const uint64_t place = cell ? rule_place(box.extents, memo->width, state) : RULE_OUTSIDE;
        if (place != RULE_OUTSIDE && box.cells[place] == 0) {
            box.cells[place] = cell;
            memo->boxed++;
            memo->hashed--;
        }
    }
    pthread_mutex_lock(&memo->lock);
    memo->box = box;
    pthread_mutex_unlock(&memo->lock);
    table_resize(work, table, old, 0, 1);
    if (2 * memo->hashed < memo->slots_used)
        rehash(work, table, memo);
}

/* Grows the box to hold a corner, if so many states would fill enough of it. */
static bool grow_box(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *corner, size_t states)
{
    /* Each growth reads the whole hash table, so beside a large one the box grows less often. */
    const bool is_costly = memo->slot_count > MAX(CACHED_SLOTS, memo->box.volume / 4);
    uint64_t extents[RULE_MOST_WIDTH];
    for (size_t i = 0; i < memo->width; i++) {
        const uint64_t extent = memo->box.extents[i];
        const uint64_t needed = (uint64_t)corner[i] + 1;
        extents[i] = needed > extent ? MAX(needed, extent + extent / (is_costly ? 1 : 4)) : extent;
    }
    if (rule_volume(extents, memo->width) > CELLS_PER_STATE * states + FREE_CELLS)
        return false;
    rule_memo_reserve(work, table, memo, extents);
    return true;
}

/* For a state outside the box. A full hash table may show that all its states are dense. */
static void make_room(struct work *work, struct table *table, struct rule_memo *memo,
                      const int64_t *state)
{
    if (grow_box(work, table, memo, state, memo->boxed))
        return;
    for (size_t i = 0; i < memo->width; i++)
        memo->corner[i] = MAX(memo->corner[i], state[i]);
    if (4 * (memo->slots_used + 1) > 3 * memo->slot_count &&
        !grow_box(work, table, memo, memo->corner, memo->boxed + memo->hashed))
        rehash(work, table, memo);
}

void rule_memo_store(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *state, uint32_t cell)
{
    uint64_t place = rule_place(memo->box.extents, memo->width, state);
    if (place == RULE_OUTSIDE) {
        make_room(work, table, memo, state);
        place = rule_place(memo->box.extents, memo->width, state);
    }
    if (place == RULE_OUTSIDE) {
        write_slot(memo, memo->slots, memo->slot_count, state, cell);
        memo->slots_used++;
        memo->hashed++;
    } else {
        __atomic_store_n(&memo->box.cells[place], cell, __ATOMIC_RELAXED);
        memo->boxed++;
    }
    memo->largest = MAX(memo->largest, cell & CELL_VALUE);
}

void rule_memo_adopt(struct work *work, struct table *table, struct rule_memo *memo,
                     struct rule_bits wins)
{
    uint64_t *old = memo->wins.words;
    pthread_mutex_lock(&memo->lock);
    memo->wins = wins;
    pthread_mutex_unlock(&memo->lock);
    table_resize(work, table, old, 0, 1);
}
