/*
 * A value is the mex of all the options' values. An outcome is settled by the first option that
 * loses, so it matters which comes first.
 *
 * Options are solved from the farthest, since a large take leaves a small game. For an outcome,
 * that order holds within a *group* of moves: the first few in the rule's order, then four times as
 * many, and so on. A long interval is a group of its own.
 *
 * The order depends on the state alone. An option that is known to lose does not count until those
 * before it are solved. So a search meets the same faults and loops, whatever is cached.
 */
#include "rule/options.h"

#include <stdlib.h>

#include "number/number.h"
#include "rule/window.h"

enum {
    FIRST_GROUP = 32,
    SHORTEST_WINDOW = 64,
    LONGEST_INSERTION_SORT = 32,
    MOST_VALUE = (1 << 30) - 1,
    STEPS_PER_TRY = 30,
    STEPS_PER_MISSING = 15,
};

/* A set of values. One is in it if it has the present stamp, so nothing has to be cleared. */
struct marks {
    uint32_t *stamps; /* by value; then one that is never set, and one for cells with no value */
    uint32_t size;
    uint32_t stamp;
};

struct rule_options {
    struct rule_sink sink;
    struct rule_tools tools;
    int64_t most_gaps[RULE_MOST_WIDTH]; /* that count in a distance; 0 for the word of a list */
    struct marks marks;
    struct rule_windows windows;

    /*
     * The options that are missing. A *rank* has an option's distance in its high half, and the
     * complement of its index in its low half. The option of the greatest rank is solved first.
     */
    int64_t *states;
    uint64_t *ranks;
    size_t state_capacity;
    size_t rank_capacity;
    size_t missing;

    /* The try in hand. */
    const int64_t *state;
    size_t wanted;
    bool has_move;
    bool lacks_piece; /* a missing option is one piece of a move, so its value is not the move's */
    bool is_cut;      /* it has stopped before its last move */
    uint64_t group_size;  /* in lanes */
    uint64_t group_lanes; /* so far */
    uint64_t loser_rank;  /* of the group's first option that is known to lose; or 0 */
};

void rule_fail_loop(struct rule_machine *machine, const int64_t *state)
{
    rule_fail_at_state(machine, state, ERROR_INVALID,
                       "can come back to that same state, but a game must end");
}

/* Empties the set, and gives it room for any xor of values up to this one. */
static void clear_marks(struct work *work, struct marks *marks, uint32_t largest)
{
    if (largest >= marks->size || marks->stamp == UINT32_MAX) {
        const uint32_t size = UINT32_C(2) << (31 - __builtin_clz(largest));
        work_charge(work, size);
        marks->stamps = work_resize(work, marks->stamps, size + 2, sizeof *marks->stamps);
        memset(marks->stamps, 0, (size + 2) * sizeof *marks->stamps);
        marks->size = size;
        marks->stamp = 0;
    }
    marks->stamp++;
}

static uint32_t next_unmarked(const struct marks *marks, uint32_t value)
{
    if (value < marks->size)
        while (marks->stamps[value] == marks->stamp)
            value++;
    return value;
}

/* Marks the values of the cells that have one, and returns the bits that all the cells share. */
SIMD static uint32_t mark(const struct marks *marks, const uint32_t *cells, size_t count)
{
    uint32_t *stamps = marks->stamps;
    const uint32_t stamp = marks->stamp;
    const uint32_t spare = marks->size + 1;
    uint32_t values[RULE_BLOCK];
    uint32_t common = CELL_NO_MOVE;
    for (size_t i = 0; i < count; i++) {
        common &= cells[i];
        values[i] = MIN(cells[i] ^ CELL_KNOWN, spare);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        stamps[values[i]] = stamp;
    return common;
}

/* A rough distance from the state in hand. The bits of a positive float rise as it does. */
INLINE uint32_t distance_to(const struct rule_options *options, size_t width, const int64_t *option)
{
    int64_t sum = 1;
    for (size_t i = 0; i < width; i++)
        sum += MIN(llabs(option[i] - options->state[i]), options->most_gaps[i]);
    const float real = (float)sum;
    uint32_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

/* Of options at one distance, the earlier in the rule's order has the greater rank. */
static uint64_t next_rank(const struct rule_options *options, uint32_t distance)
{
    return (uint64_t)distance << 32 | (uint32_t)~options->missing;
}

/* Makes room for so many more missing options. */
INLINE void reserve(struct rule_options *options, size_t more)
{
    struct work *work = options->tools.work;
    const size_t count = options->missing + more;
    work_charge(work, STEPS_PER_MISSING * more);
    if (count > options->state_capacity)
        options->states = work_grow(work, options->states, &options->state_capacity, count,
                                    options->tools.memo->width * sizeof *options->states);
    if (count > options->rank_capacity)
        options->ranks =
            work_grow(work, options->ranks, &options->rank_capacity, count, sizeof *options->ranks);
}

/* Puts a lane's option in the place of the next missing one. */
INLINE const int64_t *stage(struct rule_options *options, size_t width,
                            const struct rule_column *columns, uint64_t lane)
{
    int64_t *option = options->states + options->missing * width;
    rule_read_lane(columns, width, lane, option);
    return option;
}

/* Keeps the option that was staged. */
INLINE void add_missing(struct rule_options *options, size_t width, uint32_t distance)
{
    const int64_t *option = options->states + options->missing * width;
    bool is_same = true;
    for (size_t i = 0; i < width; i++)
        is_same &= option[i] == options->state[i];
    if (is_same)
        rule_fail_loop(options->tools.machine, options->state);
    options->ranks[options->missing] = next_rank(options, distance);
    options->missing++;
}

/* Returns the number of cells. */
static size_t read_cells(struct rule_options *options, const struct rule_batch *batch,
                         uint32_t *cells)
{
    const uint64_t steps = rule_memo_read(options->tools.memo, READER_BUILDS, batch, cells);
    work_charge(options->tools.work, steps + rule_batch_count(batch) / 2);
    return rule_batch_count(batch);
}

/* Lists the live lanes whose cells are below a bound, and keeps only their cells. It has no branch.
 */
static size_t pick_lanes(const struct rule_batch *batch, uint32_t bound, uint32_t *cells,
                         uint16_t *lanes)
{
    size_t count = 0;
    const uint32_t *next = cells;
    for (struct rule_cursor at = rule_batch_live(batch); rule_advance(&at);) {
        const uint32_t cell = *next++;
        lanes[count] = (uint16_t)at.lane;
        cells[count] = cell;
        count += cell < bound;
    }
    return count;
}

/* Says whether the try should go on. */
static bool take_values(struct rule_options *options, const struct rule_batch *batch)
{
    const struct rule_memo *memo = options->tools.memo;
    const size_t width = memo->width;
    uint32_t cells[RULE_BLOCK];
    const uint32_t common = mark(&options->marks, cells, read_cells(options, batch, cells));
    options->has_move |= common != CELL_NO_MOVE;
    if (common & CELL_KNOWN)
        return options->missing < options->wanted;
    uint16_t lanes[RULE_BLOCK];
    const size_t count = pick_lanes(batch, CELL_KNOWN, cells, lanes);
    for (size_t i = 0; i < count; i++) {
        reserve(options, batch->pieces);
        for (size_t piece = 0; piece < batch->pieces; piece++) {
            const int64_t *option = stage(options, width, batch->columns + piece * width, lanes[i]);
            if (batch->pieces == 1 || !rule_memo_cell(memo, option))
                add_missing(options, width, distance_to(options, width, option));
        }
    }
    options->lacks_piece |= batch->pieces > 1 || batch->copies > 1;
    return options->missing < options->wanted;
}

/* Says whether the try should go on to the next group. */
static bool close_group(struct rule_options *options)
{
    options->group_lanes = 0;
    options->is_cut = options->missing > 0 || options->loser_rank > 0;
    return !options->is_cut;
}

SIMD static uint32_t common_bits(const uint32_t *cells, size_t count)
{
    uint32_t common = CELL_NO_MOVE;
    for (size_t i = 0; i < count; i++)
        common &= cells[i];
    return common;
}

/* Ranks the options that are missing, and those that lose. */
INLINE void rank_lanes(struct rule_options *options, size_t width, const struct rule_batch *batch,
                       uint32_t *cells)
{
    uint16_t lanes[RULE_BLOCK];
    const size_t count = pick_lanes(batch, CELL_WINS, cells, lanes);
    reserve(options, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t distance = UINT32_MAX; /* of a move that leaves nothing */
        if (batch->pieces > 0)
            distance = distance_to(options, width, stage(options, width, batch->columns, lanes[i]));
        if (cells[i] == CELL_LOSES)
            options->loser_rank = MAX(options->loser_rank, next_rank(options, distance));
        else
            add_missing(options, width, distance);
    }
}

static bool take_outcomes(struct rule_options *options, const struct rule_batch *batch)
{
    const size_t width = options->tools.memo->width;
    uint32_t cells[RULE_BLOCK];
    const size_t live = read_cells(options, batch, cells);
    const uint32_t common = common_bits(cells, live);
    options->has_move |= common != CELL_NO_MOVE;
    options->group_lanes += live;
    const bool ends_group = options->group_lanes >= options->group_size;
    if (common == CELL_LOSES && ends_group && options->missing == 0)
        options->loser_rank = UINT64_MAX; /* nothing can come before it */
    else if (common <= CELL_LOSES && width == 1)
        rank_lanes(options, 1, batch, cells); /* a loop of its own */
    else if (common <= CELL_LOSES)
        rank_lanes(options, width, batch, cells);
    if (!ends_group)
        return true;
    options->group_size *= 4;
    return close_group(options);
}

static bool take_block(struct rule_options *options, const struct rule_batch *batch)
{
    return (options->tools.memo->is_outcome ? take_outcomes : take_values)(options, batch);
}

static bool take_in_blocks(struct rule_options *options, const struct rule_column *interval,
                           uint64_t lanes)
{
    struct rule_column columns[RULE_MOST_WIDTH];
    struct rule_batch block = {.columns = columns, .pieces = 1, .copies = 1};
    for (uint64_t done = 0; done < lanes; done += block.lanes) {
        for (size_t i = 0; i < options->tools.memo->width; i++)
            columns[i] = rule_column_from(interval[i], done);
        block.lanes = MIN(lanes - done, RULE_BLOCK);
        if (!take_block(options, &block))
            return false;
    }
    return true;
}

/* A try for a value goes on past a window, which costs little, and may then meet a loop. */
static bool take_by_window(struct rule_options *options, const struct rule_column *interval,
                           uint32_t lanes)
{
    const struct rule_memo *memo = options->tools.memo;
    if (memo->is_outcome && !close_group(options))
        return false;
    options->has_move = true;
    uint64_t lane = rule_windows_open(&options->windows, interval, lanes);
    bool has_loser = memo->is_outcome && rule_windows_absent(&options->windows, 0) > 0;
    for (; lane < lanes && options->missing < options->wanted && !has_loser; lane++) {
        reserve(options, 1);
        const int64_t *option = stage(options, memo->width, interval, lane);
        const uint32_t cell = rule_memo_cell(memo, option);
        has_loser = memo->is_outcome && cell == CELL_LOSES;
        if (!cell)
            add_missing(options, memo->width,
                        memo->is_outcome ? 1 : distance_to(options, memo->width, option));
    }
    options->loser_rank = has_loser;
    return !memo->is_outcome || close_group(options);
}

/* Fails if the interval holds the state in hand, which a search might take too long to come to. */
static void refuse_loop(const struct rule_options *options, const struct rule_batch *batch)
{
    const size_t width = options->tools.memo->width;
    size_t moving = 0;
    while (batch->columns[moving].step == 0)
        moving++;
    const struct rule_column *column = &batch->columns[moving];
    const int64_t gap = options->state[moving] - column->first;
    const int64_t lane = llabs(column->step) == 1 ? gap * column->step : gap / column->step;
    if (lane < 0 || (uint64_t)lane >= batch->lanes)
        return;
    int64_t option[RULE_MOST_WIDTH] = {0};
    rule_read_lane(batch->columns, width, (uint64_t)lane, option);
    if (memcmp(option, options->state, width * sizeof *option) == 0)
        rule_fail_loop(options->tools.machine, options->state);
}

static bool take_interval(struct rule_options *options, const struct rule_batch *batch)
{
    struct work *work = options->tools.work;
    const struct rule_memo *memo = options->tools.memo;
    if (batch->lanes < SHORTEST_WINDOW)
        return take_block(options, batch);
    refuse_loop(options, batch);
    if (!memo->is_outcome && batch->lanes > work->limits->memory_mib * MIB / sizeof(uint32_t))
        work_fail_memory(work, SIZE_MAX / 2); /* a value needs every one of these states */

    int64_t first[RULE_MOST_WIDTH] = {0};
    int64_t last[RULE_MOST_WIDTH] = {0};
    rule_read_lane(batch->columns, memo->width, 0, first);
    rule_read_lane(batch->columns, memo->width, batch->lanes - 1, last);
    const bool is_reversed =
        distance_to(options, memo->width, last) > distance_to(options, memo->width, first);
    bool fits = batch->lanes <= UINT32_MAX && options->windows.open.count < RULE_MOST_WINDOWS;
    struct rule_column interval[RULE_MOST_WIDTH]; /* from its far end */
    for (size_t i = 0; i < memo->width; i++) {
        interval[i] = is_reversed ? (struct rule_column){NULL, last[i], -batch->columns[i].step}
                                  : batch->columns[i];
        fits &= (first[i] | last[i]) >> 62 == 0;
    }
    return fits ? take_by_window(options, interval, (uint32_t)batch->lanes)
                : take_in_blocks(options, interval, batch->lanes);
}

static bool take(struct rule_sink *sink, const struct rule_batch *batch)
{
    return (batch->is_interval ? take_interval : take_block)((struct rule_options *)sink, batch);
}

static uint32_t find_mex(const struct rule_options *options)
{
    uint32_t value = 0;
    for (uint32_t before = 1; value != before;) {
        before = value;
        value = next_unmarked(&options->marks, value);
        work_charge(options->tools.work, value - before);
        if (options->windows.open.count == 0)
            break;
        value = rule_windows_absent(&options->windows, value);
    }
    if (value > MOST_VALUE)
        rule_fail_at_state(options->tools.machine, options->state, ERROR_LIMIT,
                           "has a value past %d", MOST_VALUE);
    return value;
}

static uint64_t seen_so_far(const struct rule_options *options)
{
    if (options->missing >= options->wanted || options->lacks_piece ||
        options->windows.open.count > 0)
        return UINT64_MAX;
    uint64_t seen = 0;
    for (size_t value = MIN(options->marks.size, 64); value-- > 0;)
        seen = 2 * seen + (options->marks.stamps[value] == options->marks.stamp);
    return seen;
}

static int compare_ranks(const void *a, const void *b)
{
    return word_compare(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Sorts the missing options that come before any known loser, and says how many they are. */
static size_t sort_missing(struct rule_options *options)
{
    uint64_t *ranks = options->ranks;
    size_t count = 0;
    for (size_t i = 0; i < options->missing; i++)
        if (ranks[i] > options->loser_rank)
            ranks[count++] = ranks[i];
    if (count > LONGEST_INSERTION_SORT) {
        work_charge(options->tools.work, 2 * STEPS_PER_MISSING * count);
        qsort(ranks, count, sizeof *ranks, compare_ranks);
        return count;
    }
    for (size_t i = 1; i < count; i++) {
        const uint64_t rank = ranks[i];
        size_t place = i;
        for (; place > 0 && ranks[place - 1] > rank; place--)
            ranks[place] = ranks[place - 1];
        ranks[place] = rank;
    }
    return count;
}

struct rule_findings rule_options_try(struct rule_options *options, const int64_t *state,
                                      size_t wanted)
{
    const struct rule_memo *memo = options->tools.memo;
    work_charge(options->tools.work, STEPS_PER_TRY);
    options->state = state;
    options->wanted = wanted;
    options->missing = options->group_lanes = options->loser_rank = 0;
    options->group_size = FIRST_GROUP;
    options->has_move = options->lacks_piece = options->is_cut = false;
    if (!memo->is_outcome)
        clear_marks(options->tools.work, &options->marks, memo->largest);
    rule_windows_begin(&options->windows);
    rule_run_moves(options->tools.machine, state, &options->sink);

    struct rule_findings found = {.missing = sort_missing(options), .seen = UINT64_MAX};
    if (memo->is_outcome && (options->loser_rank || !options->is_cut))
        found.cell = rule_memo_cell_for(memo, options->loser_rank > 0, options->has_move);
    else if (!memo->is_outcome && found.missing == 0)
        found.cell = rule_memo_cell_for(memo, find_mex(options), options->has_move);
    else if (!memo->is_outcome)
        found.seen = seen_so_far(options);
    return found;
}

const int64_t *rule_options_missing(const struct rule_options *options, size_t index)
{
    return options->states + (uint32_t)~options->ranks[index] * options->tools.memo->width;
}

struct rule_options *rule_options_new(struct rule_tools tools, struct rule_window **kept)
{
    struct rule_options *options = work_allocate(tools.work, 1, sizeof *options);
    *options = (struct rule_options){
        .sink = {take, .takes_intervals = true, .ignores_order = true,
                 .stops_early = tools.memo->is_outcome},
        .tools = tools,
        .windows = {.work = tools.work, .table = tools.table, .memo = tools.memo, .kept = kept},
    };
    for (size_t i = 0; i < tools.memo->width; i++)
        options->most_gaps[i] = tools.program->kinds[i] == FIELD_NUMBER
                                    ? (INT64_MAX - 1) / (int64_t)tools.memo->width
                                    : 0;
    return options;
}
