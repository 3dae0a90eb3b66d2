/*
 * There are three ways to fill. The outcomes of a subtraction game are sieved (losers.c). The
 * values of one with many takes come from the built-in game's table. Any other rule is solved in
 * the order that suits its moves (order.c): a block at a time if it has few moves (dense.c), and
 * else by a walker, which also finds any options that lie later or outside the box.
 *
 * A fill visits states that no request needs. So their faults are not errors: such a state is left
 * unsolved, and the search reports it if it ever comes there.
 */
#include "rule/sweep.h"

#include "rule/dense.h"

enum {
    SLICE = 1 << 18, /* steps, between two looks at the credit */
    FEWEST_TAKES = 16,
    LONGEST_MEAN_RUN = 16, /* of consecutive takes; a window does better with longer ones */
    GROWTH = 8,            /* of the box's memory, and of the heaps whose takes are listed */
    SHORTEST_ROW = 128,    /* shorter ones share a block */
    FIRST_LANES = 8,
    STEPS_PER_RUN = 40,
};

static void restart(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    fill->course = filler->plan;
    fill->position = fill->singles = fill->singles_left = 0;
    fill->done = (struct rule_pace){0};
}

/* Goes on past some states. */
static void advance(struct rule_fill *fill, uint64_t states)
{
    fill->position += states;
    fill->done.states += states;
}

static void give_up_takes(struct rule_filler *filler)
{
    if (rule_is_sieved(filler)) {
        memset(filler->plan.extents, 0, sizeof filler->plan.extents);
        restart(filler);
    }
    filler->fill->is_other_game = true;
}

/* Lists the takes within some extents; or notes that the rule is no subtraction game. */
static bool list_takes(struct rule_filler *filler, const uint64_t *extents,
                       struct rule_takes *takes)
{
    struct work *work = filler->tools.work;
    filler->is_listing = true;
    if (!filler->tree)
        filler->tree = language_read_rule(work, filler->source);
    const bool is_subtraction = rule_takes_within(work, filler->tree, extents, takes);
    filler->is_listing = false;
    if (!is_subtraction)
        give_up_takes(filler);
    return is_subtraction;
}

static void sieve_losers(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    struct rule_losers *losers = &fill->losers;
    const size_t last = filler->tools.memo->width - 1;
    if (!losers->wins.words ||
        memcmp(fill->course.extents, filler->plan.extents, sizeof fill->course.extents) != 0) {
        struct rule_takes takes;
        if (!list_takes(filler, filler->plan.extents, &takes))
            return;
        rule_losers_start(&filler->tools, losers, filler->plan.extents, takes);
        restart(filler);
    }
    const uint64_t start = work_steps(filler->tools.work);
    rule_losers_run(&filler->tools, losers, start + filler->slice);
    fill->done.steps += work_steps(filler->tools.work) - start;
    fill->done.states = losers->wins.words
                            ? losers->row * fill->course.extents[last] + losers->next[last]
                            : filler->volume;
}

/* Keeps the takes of a game of one heap, if its values should come from them. */
static void list_heap_takes(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    const struct rule_tools *tools = &filler->tools;
    const uint64_t heaps = MIN(MAX(filler->volume, GROWTH * fill->listed), SEQUENCE_MOST);
    struct rule_takes takes;
    if (!list_takes(filler, &heaps, &takes))
        return;
    struct take_range *ranges = work_allocate(tools->work, takes.count, sizeof *ranges);
    size_t count = 0;
    for (size_t i = 0; i < takes.count; i++) {
        const uint32_t take = takes.items[i].amounts[0];
        if (count == 0 || ranges[count - 1].last + 1 < take)
            ranges[count++].first = take;
        ranges[count - 1].last = take;
    }
    if (takes.count < FEWEST_TAKES || takes.count > LONGEST_MEAN_RUN * count ||
        !work_can_hold(tools->work, 4 * filler->volume * sizeof(uint32_t)))
        count = 0;
    fill->takes = table_resize(tools->work, tools->table, fill->takes, count, sizeof *ranges);
    if (count > 0)
        memcpy(fill->takes, ranges, count * sizeof *ranges);
    fill->take_count = count;
    fill->listed = heaps;
}

static uint64_t heaps_at_once(const struct rule_fill *fill)
{
    return fill->takes ? 64 + 4 * SLICE / fill->take_count : 0;
}

static void copy_heap_values(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    const struct rule_tools *tools = &filler->tools;
    const struct sequence values = sequence_of_takes(fill->takes, fill->take_count);
    struct table *table = table_open(tools->work, &values.kind->table, values.key, values.key_size);
    const uint64_t end = MIN(filler->volume, fill->done.states + heaps_at_once(fill));
    const uint32_t *items = table_reach(tools->work, table, end).items;
    for (int64_t heap = (int64_t)fill->done.states; (uint64_t)heap < end; heap++) {
        work_charge(tools->work, 4);
        if (!rule_memo_cell(tools->memo, &heap))
            rule_memo_store(tools->work, tools->table, tools->memo, &heap,
                            CELL_KNOWN | items[heap]);
        advance(fill, 1);
    }
}

/* The box grows in long strides, so that a fill which is given up has taken little memory. */
static void reserve(struct rule_filler *filler, uint64_t states)
{
    const struct rule_tools *tools = &filler->tools;
    const uint64_t plane = filler->volume / filler->plan.extents[0];
    const uint64_t needed =
        MIN(rule_is_open_ended(filler) ? states / plane + 1 : UINT64_MAX, filler->plan.extents[0]);
    uint64_t extents[RULE_MOST_WIDTH];
    memcpy(extents, filler->plan.extents, sizeof extents);
    while (extents[0] / GROWTH >= needed)
        extents[0] /= GROWTH;
    if (tools->memo->box.extents[0] >= needed)
        extents[0] = needed;
    rule_memo_reserve(tools->work, tools->table, tools->memo, extents);
}

/* Lists the states of a block that spans several short rows. */
static void list_states(const struct rule_filler *filler, struct rule_column *columns, size_t lanes)
{
    const size_t width = filler->tools.memo->width;
    int64_t state[RULE_MOST_WIDTH];
    rule_read_lane(columns, width, 0, state);
    work_charge(filler->tools.work, lanes * width);
    for (size_t lane = 0; lane < lanes; lane++, rule_course_step(&filler->plan, width, state))
        for (size_t i = 0; i < width; i++)
            filler->numbers[i][lane] = state[i];
    for (size_t i = 0; i < width; i++)
        columns[i].items = filler->numbers[i];
}

static void solve_block(struct rule_filler *filler, struct rule_run *run)
{
    struct rule_fill *fill = filler->fill;
    const size_t width = filler->tools.memo->width;
    const bool spans_rows = width > 1 && !filler->plan.order.is_by_sum &&
                            rule_course_run(&filler->plan, width, 0).length < SHORTEST_ROW;
    const size_t lanes = MIN(MAX(fill->lanes, FIRST_LANES),
                             spans_rows ? filler->volume - fill->position : run->length);
    if (spans_rows)
        list_states(filler, run->states, lanes);
    const size_t solved = rule_dense_solve(filler->dense, run->states, lanes);
    advance(fill, solved);
    if (2 * solved >= lanes) {
        fill->lanes = MIN(2 * MAX(fill->lanes, lanes), RULE_BLOCK);
        fill->singles = 0;
        fill->singles_left = lanes - solved;
    } else {
        fill->lanes = 0;
        fill->singles_left = fill->singles = 2 * fill->singles + 4 * FIRST_LANES;
    }
}

static void solve_singly(struct rule_filler *filler, const struct rule_run *run, uint64_t pause)
{
    struct rule_fill *fill = filler->fill;
    const uint64_t lanes = MIN(run->length, MIN(fill->singles_left, RULE_BLOCK));
    for (uint64_t lane = 0; lane < lanes && work_steps(filler->tools.work) < pause; lane++) {
        int64_t state[RULE_MOST_WIDTH];
        rule_read_lane(run->states, filler->tools.memo->width, lane, state);
        if (!rule_walker_solve(filler->walker, state, pause))
            return;
        advance(fill, 1);
        fill->singles_left--;
    }
}

static void solve_run(struct rule_filler *filler, uint64_t pause)
{
    struct rule_fill *fill = filler->fill;
    struct rule_run run = rule_course_run(&filler->plan, filler->tools.memo->width, fill->position);
    work_charge(filler->tools.work, STEPS_PER_RUN);
    if (run.is_gap)
        fill->position += run.length;
    else if (fill->singles_left > 0)
        solve_singly(filler, &run, pause);
    else
        solve_block(filler, &run);
}

bool rule_sweep_goes_on(const struct rule_filler *filler)
{
    const struct rule_fill *fill = filler->fill;
    bool is_same = rule_same_order(fill->course.order, filler->plan.order);
    for (size_t i = rule_is_open_ended(filler); i < filler->tools.memo->width; i++)
        is_same &= fill->course.extents[i] == filler->plan.extents[i];
    return is_same;
}

static void solve_in_order(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    const struct rule_tools *tools = &filler->tools;
    const size_t width = tools->memo->width;
    if (!rule_sweep_goes_on(filler))
        restart(filler);
    fill->course.extents[0] = filler->plan.extents[0];
    const bool may_list = width == 1 && !tools->memo->is_misere && !fill->is_other_game;
    if (may_list && fill->listed < MIN(filler->volume, SEQUENCE_MOST))
        list_heap_takes(filler);
    if (!filler->walker) {
        filler->dense = rule_dense_new(*tools);
        filler->numbers = work_allocate(tools->work, width, sizeof *filler->numbers);
        filler->walker = rule_walker_new(*tools, &fill->windows);
    }
    const uint64_t last_step = fill->done.steps + filler->slice;
    while (fill->position < filler->volume && fill->done.steps < last_step) {
        reserve(filler, fill->done.states + MAX(RULE_BLOCK, heaps_at_once(fill)));
        const uint64_t start = work_steps(tools->work);
        if (fill->takes && fill->listed >= filler->volume && rule_is_open_ended(filler))
            copy_heap_values(filler);
        else
            solve_run(filler, start + filler->slice);
        fill->done.steps += work_steps(tools->work) - start;
    }
}

static void run_slice(struct work *work UNUSED, void *filler)
{
    (rule_is_sieved(filler) ? sieve_losers : solve_in_order)(filler);
}

bool rule_sweep(struct rule_filler *filler, uint64_t credit)
{
    struct work *work = filler->tools.work;
    filler->volume = rule_course_length(&filler->plan, filler->tools.memo->width);
    filler->slice = MIN(SLICE, credit / 2);
    filler->is_listing = false;
    const enum try_end end = work_try(work, credit, run_slice, filler);
    if (end == TRY_DONE)
        return true;
    if (end == TRY_SPENT || work->limit)
        return false;
    if (filler->is_listing) {
        give_up_takes(filler);
    } else if (!rule_is_sieved(filler)) {
        advance(filler->fill, 1);
        filler->fill->faults++;
    }
    return true;
}
