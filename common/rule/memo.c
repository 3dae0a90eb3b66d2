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

#define OUTSIDE UINT64_MAX
#define INLINE  static inline __attribute__((always_inline))

void rule_memo_init(struct rule_memo *memo, size_t width)
{
    *memo = (struct rule_memo){.width = width, .seed = clock_now()};
    pthread_mutex_init(&memo->lock, NULL);
}

/* The state's place in the box. One with a negative number is OUTSIDE too. */
INLINE uint64_t place_in(const struct rule_box *box, size_t width, const int64_t *state)
{
    uint64_t place = 0;
    for (size_t i = 0; i < width; i++) {
        if ((uint64_t)state[i] >= box->extents[i])
            return OUTSIDE;
        place = place * box->extents[i] + (uint64_t)state[i];
    }
    return place;
}

static inline size_t slot_size(size_t width)
{
    return 1 + 2 * width;
}

/* Where among so many slots the search for a state begins. */
INLINE size_t home_of(size_t count, uint64_t seed, size_t width, const int64_t *state)
{
    uint64_t hash = seed;
    for (size_t i = 0; i < width; i++) {
        hash = (hash ^ (uint64_t)state[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash = (hash ^ hash >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
    }
    return hash >> (__builtin_clzll(count) + 1);
}

/* The state's slot, or the empty one where it belongs. */
INLINE uint32_t *find_slot(uint32_t *slots, size_t count, uint64_t seed, size_t width,
                           const int64_t *state)
{
    for (size_t place = home_of(count, seed, width, state);; place = (place + 1) & (count - 1)) {
        uint32_t *slot = slots + place * slot_size(width);
        if (*slot == 0 || memcmp(slot + 1, state, width * sizeof *state) == 0)
            return slot;
    }
}

INLINE uint32_t cell_of(const struct rule_memo *memo, size_t width, const int64_t *state)
{
    const uint64_t place = place_in(&memo->box, width, state);
    if (place != OUTSIDE)
        return memo->box.cells[place];
    for (size_t i = 0; i < width; i++)
        if (state[i] < 0)
            return CELL_NO_MOVE;
    return memo->slots ? *find_slot(memo->slots, memo->slot_count, memo->seed, width, state) : 0;
}

uint32_t rule_memo_cell(const struct rule_memo *memo, const int64_t *state)
{
    return memo->width == 1 ? cell_of(memo, 1, state) : cell_of(memo, memo->width, state);
}

void rule_memo_lock(struct work *work, struct rule_memo *memo)
{
    if (pthread_mutex_trylock(&memo->lock) != 0) {
        work_expect_long(work);
        pthread_mutex_lock(&memo->lock);
    }
}

uint32_t rule_memo_peek(struct work *work, struct rule_memo *memo, const int64_t *state)
{
    work_charge(work, STEPS_PER_SLOT);
    rule_memo_lock(work, memo);
    const uint32_t cell = rule_memo_cell(memo, state);
    pthread_mutex_unlock(&memo->lock);
    return cell;
}

/* Asks for the slots of all the lanes' first pieces, so that their cache misses overlap. */
INLINE void prefetch_lanes(const struct rule_memo *memo, const struct rule_batch *batch,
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

INLINE void read_lanes(const struct rule_memo *memo, const struct rule_batch *batch, size_t width,
                       size_t pieces, uint32_t *restrict cells)
{
    const struct rule_column *columns = batch->columns;
    const uint32_t kept = batch->copies % 2 ? CELL_VALUE : 0;
    if (memo->slot_count > CACHED_SLOTS && pieces > 0)
        prefetch_lanes(memo, batch, width);
    for (size_t lane = 0; lane < batch->lanes; lane++) {
        uint32_t sum = 0;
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

/* The usual sizes get loops of their own. */
void rule_memo_read(const struct rule_memo *memo, const struct rule_batch *batch, uint32_t *cells)
{
    if (memo->width == 1 && batch->pieces == 1)
        read_lanes(memo, batch, 1, 1, cells);
    else if (memo->width == 1 && batch->pieces == 2)
        read_lanes(memo, batch, 1, 2, cells);
    else if (memo->width == 2 && batch->pieces == 1)
        read_lanes(memo, batch, 2, 1, cells);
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

/* The cell of a slot, whose state is copied out. */
static uint32_t read_slot(const struct rule_memo *memo, size_t index, int64_t *state)
{
    const uint32_t *slot = memo->slots + index * slot_size(memo->width);
    memcpy(state, slot + 1, memo->width * sizeof *state);
    return *slot;
}

static void write_slot(const struct rule_memo *memo, uint32_t *slots, size_t count,
                       const int64_t *state, uint32_t cell)
{
    uint32_t *slot = find_slot(slots, count, memo->seed, memo->width, state);
    memcpy(slot + 1, state, memo->width * sizeof *state);
    *slot = cell;
}

/* Makes room for one more hashed state, and drops those that the box has taken over. */
static void rehash(struct work *work, struct table *table, struct rule_memo *memo)
{
    const size_t hashed = memo->count - memo->boxed;
    size_t count = FIRST_SLOTS;
    while (4 * (hashed + 1) > 3 * count)
        count *= 2;
    work_charge(work, STEPS_PER_SLOT * memo->slot_count);
    uint32_t *slots =
        table_resize(work, table, NULL, count, slot_size(memo->width) * sizeof *slots);
    for (size_t i = 0; i < memo->slot_count; i++) {
        int64_t state[RULE_MOST_WIDTH];
        const uint32_t cell = read_slot(memo, i, state);
        if (cell && place_in(&memo->box, memo->width, state) == OUTSIDE)
            write_slot(memo, slots, count, state, cell);
    }
    uint32_t *old = memo->slots;
    pthread_mutex_lock(&memo->lock);
    memo->slots = slots;
    memo->slot_count = count;
    memo->hashed = hashed;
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

/* Grows the box to hold two states, if so many states would fill enough of it. */
static bool grow_box(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *a, const int64_t *b, size_t states)
{
    struct rule_box box = memo->box;
    uint64_t volume = 1;
    for (size_t i = 0; i < memo->width; i++) {
        const uint64_t needed = (uint64_t)MAX(a[i], b[i]) + 1;
        if (needed > box.extents[i])
            box.extents[i] = MAX(needed, box.extents[i] + box.extents[i] / 4);
        if (__builtin_mul_overflow(volume, box.extents[i], &volume) ||
            volume > CELLS_PER_STATE * states + FREE_CELLS)
            return false;
    }
    work_charge(work, volume + 4 * memo->slot_count);
    box.cells = table_resize(work, table, NULL, volume, sizeof *box.cells);
    uint32_t *old = memo->box.cells;
    if (old)
        copy_box(&memo->box, &box, memo->width, 0, 0, 0);
    for (size_t i = 0; i < memo->slot_count; i++) {
        int64_t state[RULE_MOST_WIDTH];
        const uint32_t cell = read_slot(memo, i, state);
        const uint64_t place = cell ? place_in(&box, memo->width, state) : OUTSIDE;
        if (place != OUTSIDE && box.cells[place] == 0) {
            box.cells[place] = cell;
            memo->boxed++;
        }
    }
    pthread_mutex_lock(&memo->lock);
    memo->box = box;
    pthread_mutex_unlock(&memo->lock);
    table_resize(work, table, old, 0, 1);
    if (2 * (memo->count - memo->boxed) < memo->hashed)
        rehash(work, table, memo);
    return true;
}

/* For a state outside the box. A full hash table may show that all its states are dense. */
static void make_room(struct work *work, struct table *table, struct rule_memo *memo,
                      const int64_t *state, const int64_t *goal)
{
    if (grow_box(work, table, memo, state, goal, memo->boxed) ||
        grow_box(work, table, memo, state, state, memo->boxed))
        return;
    if (4 * (memo->hashed + 1) > 3 * memo->slot_count &&
        !grow_box(work, table, memo, state, memo->corner, memo->count))
        rehash(work, table, memo);
}

void rule_memo_store(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *state, uint32_t value, const int64_t *goal)
{
    if (place_in(&memo->box, memo->width, state) == OUTSIDE)
        make_room(work, table, memo, state, goal);
    const uint64_t place = place_in(&memo->box, memo->width, state);
    pthread_mutex_lock(&memo->lock);
    if (place == OUTSIDE)
        write_slot(memo, memo->slots, memo->slot_count, state, CELL_KNOWN | value);
    else
        memo->box.cells[place] = CELL_KNOWN | value;
    pthread_mutex_unlock(&memo->lock);
    *(place == OUTSIDE ? &memo->hashed : &memo->boxed) += 1;
    memo->count++;
    memo->largest = MAX(memo->largest, value);
    for (size_t i = 0; i < memo->width; i++)
        memo->corner[i] = MAX(memo->corner[i], state[i]);
}
