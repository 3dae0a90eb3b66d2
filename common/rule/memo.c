/* Stores cells, and moves them into the box once they are dense enough. */
#include "rule/memo.h"

enum {
    /*
     * The most cells that a box may have for each solved state, or it would be far larger than the
     * hash table. A box of outcomes may be emptier, since its cells are always bytes.
     */
    CELLS_PER_VALUE = 16,
    CELLS_PER_OUTCOME = 128,
    FREE_CELLS = 1024,
    STEPS_PER_ENTRY = 10,
    LOOKUPS_PER_STORE = 6, /* in cost, with the one that found the state missing */
};

void rule_memo_init(struct rule_memo *memo, size_t width, bool is_outcome, bool is_misere)
{
    *memo = (struct rule_memo){.width = width,
                               .is_outcome = is_outcome,
                               .is_misere = is_misere,
                               .largest = 1,
                               .box.cell_size = 1,
                               .hash.seed = clock_now()};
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

void rule_memo_lock(struct work *work, struct rule_memo *memo)
{
    if (pthread_mutex_trylock(&memo->lock) != 0) {
        work_expect_long(work);
        pthread_mutex_lock(&memo->lock);
    }
}

/* Makes room for one more hashed state, and drops those that the box has taken over. */
static FLAT void rehash(struct work *work, struct table *table, struct rule_memo *memo)
{
    const struct rule_hash old = memo->hash;
    const size_t width = memo->width;
    struct rule_hash hash = old;
    const size_t bytes =
        rule_hash_plan(&hash, width, memo->hashed + 1, memo->corner, memo->largest);
    work_charge(work, STEPS_PER_ENTRY * old.size);
    rule_hash_place(&hash, table_resize(work, table, NULL, bytes, 1));
    for (size_t i = 0; i < old.size; i++) {
        int64_t state[RULE_MOST_WIDTH];
        uint32_t result = 0;
        if (rule_hash_read(&old, width, i, state, &result) &&
            rule_place(memo->box.extents, width, state) == RULE_OUTSIDE)
            rule_hash_add(&hash, width, state, result);
    }
    pthread_mutex_lock(&memo->lock);
    memo->hash = hash;
    pthread_mutex_unlock(&memo->lock);
    table_resize(work, table, old.block, 0, 1);
}

/* Copies the cells of a box into one that is no smaller, from the dimension `first` on. */
static void copy_box(const struct rule_box *from, const struct rule_box *to, size_t width,
                     size_t first, uint64_t source, uint64_t target)
{
    const size_t size = from->cell_size;
    source *= from->extents[first];
    target *= to->extents[first];
    if (first + 1 == width && size == to->cell_size) {
        memcpy((char *)to->cells + target * size, (const char *)from->cells + source * size,
               from->extents[first] * size);
        return;
    }
    for (uint64_t i = 0; i < from->extents[first]; i++) {
        if (first + 1 < width)
            copy_box(from, to, width, first + 1, source + i, target + i);
        else
            rule_box_write(to, target + i, rule_box_cell(from, source + i));
    }
}

/* Copies the hashed states that lie in a new box. */
static void take_over(struct rule_memo *memo, const struct rule_box *box)
{
    for (size_t i = 0; i < memo->hash.size; i++) {
        int64_t state[RULE_MOST_WIDTH];
        uint32_t result = 0;
        if (!rule_hash_read(&memo->hash, memo->width, i, state, &result))
            continue;
        const uint64_t place = rule_place(box->extents, memo->width, state);
        if (place != RULE_OUTSIDE && rule_box_cell(box, place) == 0) {
            rule_box_write(box, place, CELL_KNOWN | result);
            memo->boxed++;
            memo->hashed--;
        }
    }
}

/* The new box has its extents and its size of cell, and neither is smaller than the old one's. */
static void replace_box(struct work *work, struct table *table, struct rule_memo *memo,
                        struct rule_box box)
{
    const struct rule_box old = memo->box;
    work_charge(work, old.volume * box.cell_size / 2 + 4 * memo->hash.size);
    box.cells =
        table_resize(work, table, NULL, MIN(box.volume, SIZE_MAX / 8) + SPARE_CELLS, box.cell_size);
    rule_box_write(&box, box.volume + SPARE_NO_MOVE, CELL_NO_MOVE);
    rule_box_write(&box, box.volume + SPARE_NO_PIECE, CELL_KNOWN | memo->is_misere);
    if (old.cells)
        copy_box(&old, &box, memo->width, 0, 0, 0);
    take_over(memo, &box);
    pthread_mutex_lock(&memo->lock);
    memo->box = box;
    pthread_mutex_unlock(&memo->lock);
    table_resize(work, table, old.cells, 0, 1);
    if (2 * memo->hashed < memo->hash.used)
        rehash(work, table, memo);
}

void rule_memo_reserve(struct work *work, struct table *table, struct rule_memo *memo,
                       const uint64_t *extents)
{
    struct rule_box box = memo->box;
    for (size_t i = 0; i < memo->width; i++)
        box.extents[i] = MAX(box.extents[i], extents[i]);
    box.volume = rule_volume(box.extents, memo->width);
    if (box.volume != memo->box.volume)
        replace_box(work, table, memo, box);
}

/* Grows the box to hold a corner, if so many states would fill enough of it. */
static bool grow_box(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *corner, size_t states)
{
    /* Each growth reads the whole hash table, so beside a large one the box grows less often. */
    const bool is_costly = memo->hash.size > MAX(RULE_CACHED_ENTRIES, memo->box.volume / 16) ||
                           memo->width * memo->box.cell_size == 1;
    uint64_t extents[RULE_MOST_WIDTH];
    for (size_t i = 0; i < memo->width; i++) {
        const uint64_t extent = memo->box.extents[i];
        const uint64_t needed = (uint64_t)corner[i] + 1;
        extents[i] = needed > extent ? MAX(needed, extent + extent / (is_costly ? 1 : 4)) : extent;
    }
    const uint64_t volume = rule_volume(extents, memo->width);
    const size_t cells_per_state = memo->is_outcome ? CELLS_PER_OUTCOME : CELLS_PER_VALUE;
    if (volume > cells_per_state * states + FREE_CELLS ||
        !work_can_hold(work, volume * memo->box.cell_size))
        return false;
    rule_memo_reserve(work, table, memo, extents);
    return true;
}

/* For a state outside the box. A full hash table may show that all its states are dense. */
static void make_room(struct work *work, struct table *table, struct rule_memo *memo,
                      const int64_t *state, uint32_t result)
{
    if (grow_box(work, table, memo, state, memo->boxed))
        return;
    for (size_t i = 0; i < memo->width; i++)
        memo->corner[i] = MAX(memo->corner[i], state[i]);
    if (!rule_hash_has_room(&memo->hash, memo->width, state, result) &&
        !grow_box(work, table, memo, memo->corner, memo->boxed + memo->hashed))
        rehash(work, table, memo);
}

void rule_memo_store(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *state, uint32_t cell)
{
    const uint32_t result = cell & CELL_VALUE;
    memo->largest = MAX(memo->largest, result);
    if (result > INT8_MAX && memo->box.cell_size == 1) {
        struct rule_box wide = memo->box;
        wide.cell_size = sizeof cell;
        replace_box(work, table, memo, wide);
    }
    uint64_t place = rule_place(memo->box.extents, memo->width, state);
    if (place == RULE_OUTSIDE) {
        work_charge(work, LOOKUPS_PER_STORE * rule_hash_steps(&memo->hash));
        make_room(work, table, memo, state, result);
        place = rule_place(memo->box.extents, memo->width, state);
    }
    if (place == RULE_OUTSIDE) {
        rule_hash_add(&memo->hash, memo->width, state, result);
        memo->hashed++;
    } else {
        rule_box_write(&memo->box, place, cell);
        memo->boxed++;
    }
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
