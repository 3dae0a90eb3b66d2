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

static void clear_marks(struct marks *marks)
{
    if (++marks->stamp == 0)
        marks->size = 0;
}

/* Gives an empty set room for any xor of values up to this one. */
static void grow_marks(struct work *work, struct marks *marks, uint32_t largest)
{
    const uint32_t size = UINT32_C(2) << (31 - __builtin_clz(largest));
    work_charge(work, size);
    marks->stamps = work_resize(work, marks->stamps, size + 2, sizeof *marks->stamps);
    memset(marks->stamps, 0, (size + 2) * sizeof *marks->stamps);
    marks->size = size;
    marks->stamp = 1;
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

/* The bits of a positive float rise as it does, so they can stand for a rough distance. */
INLINE uint64_t rank_of(int64_t distance, size_t index)
{
    const float real = (float)distance;
    uint32_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)~index;
}

/* Makes room for so many more missing options. */
static void reserve(struct rule_options *options, size_t more)
{
    struct work *work = options->tools.work;
    const size_t count = options->missing + more;
    if (count > options->state_capacity)
        options->states = work_grow(work, options->states, &options->state_capacity, count,
                                    options->tools.memo->width * sizeof *options->states);
    if (count > options->rank_capacity)
        options->ranks =
            work_grow(work, options->ranks, &options->rank_capacity, count, sizeof *options->ranks);
}

/* Ranks one option that is missing, or else known to lose. There must be room for it. */
INLINE void rank_option(struct rule_options *options, size_t width,
                        const struct rule_column *columns, uint64_t lane, bool is_missing)
{
    const size_t index = options->missing;
    int64_t distance = 1;
    bool is_same = true;
    for (size_t i = 0; i < width; i++) {
        const int64_t number = rule_column_at(columns[i], lane);
        distance += MIN(llabs(number - options->state[i]), options->most_gaps[i]);
        is_same &= number == options->state[i];
        options->states[index * width + i] = number;
    }
    if (is_same)
        rule_fail_loop(options->tools.machine, options->state);
    const uint64_t rank = options->ranks[index] = rank_of(distance, index);
    options->loser_rank = MAX(options->loser_rank, is_missing ? 0 : rank);
    options->missing += is_missing;
}

INLINE void rank_lanes(struct rule_options *options, size_t width, const struct rule_batch *batch,
                       const uint32_t *cells)
{
    const uint32_t bound = options->tools.memo->is_outcome ? CELL_WINS : CELL_KNOWN;
    for (struct rule_cursor at = rule_batch_live(batch); rule_advance(&at); cells++)
        if (*cells < bound)
            rank_option(options, width, batch->columns, at.lane, *cells == 0);
}

/* Ranks the missing and the losing options of a batch of one piece. */
static void rank_batch(struct rule_options *options, const struct rule_batch *batch,
                       const uint32_t *cells)
{
    const size_t missing = options->missing;
    reserve(options, batch->lanes);
    if (options->tools.memo->width == 1)
        rank_lanes(options, 1, batch, cells);
    else
        rank_lanes(options, options->tools.memo->width, batch, cells);
    work_charge(options->tools.work,
                2 * rule_batch_count(batch) + STEPS_PER_MISSING * (options->missing - missing));
}

/* Returns the number of cells. */
static size_t read_cells(struct rule_options *options, const struct rule_batch *batch,
                         uint32_t *cells)
{
    const uint64_t steps = rule_memo_read(options->tools.memo, READER_BUILDS, batch, cells);
    work_charge(options->tools.work, steps + rule_batch_count(batch) / 2);
    return rule_batch_count(batch);
}

/* Ranks the missing pieces of the moves whose cells are not known. */
static void rank_pieces(struct rule_options *options, const struct rule_batch *batch,
                        const uint32_t *moves)
{
    struct rule_batch part = *batch;
    part.pieces = part.copies = 1;
    options->lacks_piece = true;
    for (size_t piece = 0; piece < batch->pieces; piece++) {
        uint32_t cells[RULE_BLOCK];
        const size_t count = read_cells(options, &part, cells);
        for (size_t i = 0; i < count; i++)
            cells[i] |= moves[i] & CELL_KNOWN;
        rank_batch(options, &part, cells);
        part.columns += options->tools.memo->width;
    }
}

/* Lanes that lie on lines in the box are quicker to read whole, unless few of them are live. */
static bool is_read_whole(const struct rule_memo *memo, const struct rule_batch *batch)
{
    bool is_whole =
        batch->mask && 3 * batch->mask->live > batch->lanes && memo->hashed <= memo->boxed;
    for (size_t i = 0; is_whole && i < batch->pieces * memo->width; i++)
        is_whole = !batch->columns[i].items;
    return is_whole;
}

/* Says whether the try should go on. */
static bool take_values(struct rule_options *options, const struct rule_batch *given)
{
    const struct rule_memo *memo = options->tools.memo;
    if (memo->largest >= options->marks.size)
        grow_marks(options->tools.work, &options->marks, memo->largest);
    struct rule_batch whole;
    const struct rule_batch *batch = given;
    if (is_read_whole(memo, given)) {
        whole = *given;
        whole.mask = NULL;
        batch = &whole;
    }
    uint32_t cells[RULE_BLOCK];
    const size_t count = read_cells(options, batch, cells);
    if (batch != given)
        rule_mask_out(cells, given->mask, CELL_NO_MOVE);
    const uint32_t common = mark(&options->marks, cells, count);
    options->has_move |= common != CELL_NO_MOVE;
    if (common < CELL_KNOWN && batch->pieces == 1 && batch->copies == 1)
        rank_batch(options, batch, cells);
    else if (common < CELL_KNOWN)
        rank_pieces(options, batch, cells);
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

static bool take_outcomes(struct rule_options *options, const struct rule_batch *batch)
{
    uint32_t cells[RULE_BLOCK];
    const size_t live = read_cells(options, batch, cells);
    const uint32_t common = common_bits(cells, live);
    options->has_move |= common != CELL_NO_MOVE;
    options->group_lanes += live;
    const bool ends_group = options->group_lanes >= options->group_size;
    if (common == CELL_LOSES && (batch->pieces == 0 || (ends_group && options->missing == 0)))
        options->loser_rank = UINT64_MAX; /* nothing can come before it */
    else if (common <= CELL_LOSES)
        rank_batch(options, batch, cells);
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
        int64_t option[RULE_MOST_WIDTH] = {0};
        work_charge(options->tools.work, STEPS_PER_MISSING);
        rule_read_lane(interval, memo->width, lane, option);
        const uint32_t cell = rule_memo_cell(memo, option);
        has_loser = memo->is_outcome && cell == CELL_LOSES;
        if (cell)
            continue;
        reserve(options, 1);
        rank_option(options, memo->width, interval, lane, true);
        if (memo->is_outcome) /* they keep the interval's own order */
            options->ranks[options->missing - 1] = rank_of(1, options->missing - 1);
    }
    options->loser_rank = has_loser;
    return !memo->is_outcome || close_group(options);
}

/* Whether the interval holds the state in hand, which a search might take too long to come to. */
static OUT_OF_LINE bool holds_state(const struct rule_options *options,
                                    const struct rule_batch *batch)
{
    const size_t width = options->tools.memo->width;
    size_t moving = 0;
    while (batch->columns[moving].step == 0)
        moving++;
    const struct rule_column *column = &batch->columns[moving];
    int64_t option[RULE_MOST_WIDTH] = {0};
    rule_read_lane(batch->columns, width,
                   (uint64_t)((options->state[moving] - column->first) / column->step), option);
    return memcmp(option, options->state, width * sizeof *option) == 0;
}

static bool take_interval(struct rule_options *options, const struct rule_batch *batch)
{
    struct work *work = options->tools.work;
    const struct rule_memo *memo = options->tools.memo;
    struct rule_column reversed[RULE_MOST_WIDTH];
    __int128_t gain = 0; /* in distance, from its first state to its last */
    bool spans_state = true;
    bool fits = batch->lanes <= UINT32_MAX && options->windows.open.count < RULE_MOST_WINDOWS;
    for (size_t i = 0; i < memo->width; i++) {
        const int64_t first = batch->columns[i].first;
        const int64_t last = rule_column_at(rule_even(batch->columns[i]), batch->lanes - 1);
        const int64_t own = options->state[i];
        reversed[i] = (struct rule_column){NULL, last, -batch->columns[i].step};
        gain += llabs(last - own) - llabs(first - own);
        spans_state &= MIN(first, last) <= own && own <= MAX(first, last);
        fits &= (first | last) >> 62 == 0;
    }
    if (spans_state && holds_state(options, batch))
        rule_fail_loop(options->tools.machine, options->state);
    if (!memo->is_outcome && batch->lanes > work->limits->memory_mib * MIB / sizeof(uint32_t))
        work_fail_memory(work, SIZE_MAX / 2); /* a value needs every one of these states */
    /* The interval is taken from its far end. */
    const struct rule_column *interval = gain > 0 ? reversed : batch->columns;
    return fits ? take_by_window(options, interval, (uint32_t)batch->lanes)
                : take_in_blocks(options, interval, batch->lanes);
}

static bool take(struct rule_sink *sink, const struct rule_batch *batch)
{
    const bool is_long = batch->is_interval && batch->lanes >= SHORTEST_WINDOW;
    return (is_long ? take_interval : take_block)((struct rule_options *)sink, batch);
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
    clear_marks(&options->marks);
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
