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
#include <sys/param.h>

#include "number/number.h"
#include "rule/marks.h"
#include "rule/window.h"

enum {
    FIRST_GROUP = 32,
    SHORTEST_WINDOW = 64,
    LONGEST_INSERTION_SORT = 32,
    MOST_VALUE = (1 << 30) - 1,
    STEPS_PER_TRY = 30,
    STEPS_PER_BOX_LOOKUP = 3,
    STEPS_PER_HASH_LOOKUP = 14,
    STEPS_PER_MISSING = 20,
};

struct rule_options {
    struct rule_sink sink;
    struct rule_tools tools;
    unsigned number_fields; /* a bit for each; the words of lists have no distance */
    struct rule_marks marks;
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
    bool has_marks;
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

static void read_lane(const struct rule_column *columns, size_t width, uint64_t lane,
                      int64_t *option)
{
    for (size_t i = 0; i < width; i++)
        option[i] = rule_column_at(columns[i], lane);
}

/* A rough distance from the state in hand. The bits of a positive float rise as it does. */
static uint32_t distance_to(const struct rule_options *options, const int64_t *option)
{
    float sum = 1;
    for (size_t i = 0; i < options->tools.memo->width; i++)
        if (options->number_fields >> i & 1)
            sum += (float)llabs(option[i] - options->state[i]);
    uint32_t bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    return bits;
}

/* Of options at one distance, the earlier in the rule's order has the greater rank. */
static uint64_t next_rank(const struct rule_options *options, uint32_t distance)
{
    return (uint64_t)distance << 32 | (uint32_t)~options->missing;
}

static void add_missing(struct rule_options *options, const int64_t *option, uint32_t distance)
{
    struct work *work = options->tools.work;
    const size_t width = options->tools.memo->width;
    const size_t index = options->missing;
    work_charge(work, STEPS_PER_MISSING);
    if (index == options->state_capacity)
        options->states = work_grow(work, options->states, &options->state_capacity, index + 1,
                                    width * sizeof *option);
    if (index == options->rank_capacity)
        options->ranks = work_grow(work, options->ranks, &options->rank_capacity, index + 1,
                                   sizeof *options->ranks);
    bool is_same = true;
    for (size_t i = 0; i < width; i++) {
        options->states[index * width + i] = option[i];
        is_same &= option[i] == options->state[i];
    }
    if (is_same)
        rule_fail_loop(options->tools.machine, options->state);
    options->ranks[index] = next_rank(options, distance);
    options->missing++;
}

static void read_cells(struct rule_options *options, const struct rule_batch *batch,
                       uint32_t *cells)
{
    const struct rule_memo *memo = options->tools.memo;
    const size_t steps = memo->hashed > memo->boxed ? STEPS_PER_HASH_LOOKUP : STEPS_PER_BOX_LOOKUP;
    work_charge(options->tools.work, batch->lanes * (1 + batch->pieces * steps));
    rule_memo_read(memo, batch, cells);
}

/* Says whether the try should go on. */
static bool take_values(struct rule_options *options, const struct rule_batch *batch)
{
    const struct rule_memo *memo = options->tools.memo;
    if (!options->has_marks)
        rule_marks_begin(options->tools.work, &options->marks, memo);
    options->has_marks = true;
    const uint32_t stamp_of_zero = options->marks.stamps[0];
    if ((options->has_move || !memo->is_misere) &&
        rule_marks_add_batch(options->tools.work, &options->marks, memo, batch))
        return true;
    options->marks.stamps[0] = stamp_of_zero; /* an option that is not solved was read as 0 */
    uint32_t cells[RULE_BLOCK];
    const size_t missing = options->missing;
    read_cells(options, batch, cells);
    for (size_t lane = 0; lane < batch->lanes; lane++) {
        if (cells[lane] >= CELL_KNOWN && cells[lane] != CELL_NO_MOVE) {
            rule_marks_add(&options->marks, cells[lane] & CELL_VALUE);
            options->has_move = true;
        }
        for (size_t piece = 0; cells[lane] < CELL_KNOWN && piece < batch->pieces; piece++) {
            int64_t option[RULE_MOST_WIDTH] = {0};
            read_lane(batch->columns + piece * memo->width, memo->width, lane, option);
            if (batch->pieces == 1 || !rule_memo_cell(memo, option))
                add_missing(options, option, distance_to(options, option));
        }
    }
    options->lacks_piece |= options->missing > missing && (batch->pieces > 1 || batch->copies > 1);
    return options->missing < options->wanted;
}

/* Says whether the try should go on to the next group. */
static bool close_group(struct rule_options *options)
{
    options->group_lanes = 0;
    options->is_cut = options->missing > 0 || options->loser_rank > 0;
    return !options->is_cut;
}

static bool take_outcomes(struct rule_options *options, const struct rule_batch *batch)
{
    uint32_t cells[RULE_BLOCK];
    read_cells(options, batch, cells);
    for (size_t lane = 0; lane < batch->lanes; lane++) {
        options->has_move |= cells[lane] != CELL_NO_MOVE;
        if (cells[lane] > CELL_LOSES)
            continue;
        int64_t option[RULE_MOST_WIDTH] = {0};
        uint32_t distance = UINT32_MAX; /* of a move that leaves nothing */
        if (batch->pieces > 0) {
            read_lane(batch->columns, options->tools.memo->width, lane, option);
            distance = distance_to(options, option);
        }
        if (cells[lane] == CELL_LOSES)
            options->loser_rank = MAX(options->loser_rank, next_rank(options, distance));
        else
            add_missing(options, option, distance);
    }
    options->group_lanes += batch->lanes;
    if (options->group_lanes < options->group_size)
        return true;
    options->group_size *= 4;
    return close_group(options);
}

static bool take_block(struct rule_options *options, const struct rule_batch *batch)
{
    return options->tools.memo->is_outcome ? take_outcomes(options, batch)
                                           : take_values(options, batch);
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
        work_charge(options->tools.work, STEPS_PER_HASH_LOOKUP);
        read_lane(interval, memo->width, lane, option);
        const uint32_t cell = rule_memo_cell(memo, option);
        has_loser = memo->is_outcome && cell == CELL_LOSES;
        if (!cell)
            add_missing(options, option, memo->is_outcome ? 1 : distance_to(options, option));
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
    read_lane(batch->columns, width, (uint64_t)lane, option);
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
    read_lane(batch->columns, memo->width, 0, first);
    read_lane(batch->columns, memo->width, batch->lanes - 1, last);
    const bool is_reversed = distance_to(options, last) > distance_to(options, first);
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
        while (options->has_marks && rule_marks_has(&options->marks, value))
            value++;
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
        seen = 2 * seen + rule_marks_has(&options->marks, (uint32_t)value);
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
    options->has_marks = options->has_move = options->lacks_piece = options->is_cut = false;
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
        .sink = {take, .takes_intervals = true, .stops_early = tools.memo->is_outcome},
        .tools = tools,
        .windows = {.work = tools.work, .table = tools.table, .memo = tools.memo, .kept = kept},
    };
    for (size_t i = 0; i < tools.memo->width; i++)
        options->number_fields |= (unsigned)(tools.program->kinds[i] == FIELD_NUMBER) << i;
    return options;
}
