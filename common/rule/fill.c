/*
 * There are three ways to fill. The outcomes of a subtraction game are sieved (losers.c). The
 * values of one with many takes come from the built-in game's table. Any other rule is solved in
 * dictionary order: a block at a time if it has few moves (dense.c), and else by a walker, which
 * also finds any options that lie later or outside the box. For a game that counts upward, the
 * order is reversed.
 *
 * A fill visits states that no request needs. So their faults are not errors: such a state is left
 * unsolved, and the search reports it if it ever comes there.
 */
#include "rule/fill.h"

#include <math.h>
#include <sys/param.h>

#include "rule/dense.h"

enum {
    SLICE = 1 << 18,        /* steps, between two looks at the credit */
    LEAST_CREDIT = 1 << 17, /* a search that earns less is over before a fill would have begun */
    CREDIT_PER_BYTE = 1000, /* of the rule's text, which a fill may have to read again */
    MOST_KEPT_CREDIT = 1 << 30,
    DENSE_SHARE = 16, /* the credit for a step of a search that seems to need most states */
    SIEVE_SHARE = 8,  /* a sieve's first losers are dense, and cost far more than the rest */
    MOST_FAULTS = 1 << 12,
    FEWEST_TAKES = 16,
    LONGEST_MEAN_RUN = 16, /* of consecutive takes; a window does better with longer ones */
    GROWTH = 8,            /* of the box's memory, and of the heaps whose takes are listed */
    SHORTEST_ROW = 128,    /* shorter ones share a block */
    FIRST_LANES = 8,
    USUAL_SLOWNESS = 5, /* of a rule with a few moves, over the quickest fill that there can be */
    MOST_OVERSHOOT = 3, /* of a downward fill's extents, over the numbers that the search has met */
    STEPS_PER_SLICE = 200,
};

struct rule_filler {
    struct rule_tools tools;
    struct rule_fill *fill;
    struct span source;
    uint64_t walked; /* the steps of the request's search */
    uint64_t filled; /* and those of its fill */
    uint64_t credit;
    uint64_t due; /* the least credit with which to try again */
    bool has_numbers_only;

    /* The slice in hand. */
    uint64_t extents[RULE_MOST_WIDTH];
    uint64_t volume;
    bool is_downward;
    uint64_t slice; /* its steps */
    bool is_listing;

    /* These are made when they are first needed. */
    const struct rule_tree *tree;
    struct rule_walker *walker;
    struct rule_dense *space;
    int64_t (*numbers)[RULE_BLOCK];
};

struct rule_filler *rule_filler_new(struct rule_tools tools, struct rule_fill *fill,
                                    struct span source)
{
    struct rule_filler *filler = work_allocate(tools.work, 1, sizeof *filler);
    *filler = (struct rule_filler){.tools = tools,
                                   .fill = fill,
                                   .source = source,
                                   .due = LEAST_CREDIT + CREDIT_PER_BYTE * source.length,
                                   .has_numbers_only = true};
    for (size_t i = 0; i < tools.memo->width; i++)
        filler->has_numbers_only &= tools.program->kinds[i] == FIELD_NUMBER;
    return filler;
}

static bool is_sieved(const struct rule_filler *filler)
{
    return filler->tools.memo->is_outcome && !filler->fill->is_other_game;
}

/* At most this part of its box is within the search's reach. */
static double density_of(const struct rule_survey *survey, size_t width)
{
    double density = 1;
    for (size_t i = 0; survey->depth > 0 && i < width; i++)
        density /= survey->strides[i] ? (double)survey->strides[i] : (double)survey->corner[i] + 1;
    return density;
}

/* A short search for an outcome stops at many winning moves, and so skips most of its box. */
void rule_filler_earn(struct rule_filler *filler, const struct rule_survey *survey, int64_t horizon,
                      uint64_t steps)
{
    const struct rule_memo *memo = filler->tools.memo;
    double share = DENSE_SHARE;
    if (horizon == INT64_MAX) {
        const bool is_sparse =
            memo->is_outcome && !is_sieved(filler) && !rule_survey_is_deep(survey);
        share = MIN(share * density_of(survey, memo->width), is_sparse ? 0.5 : share);
    }
    const uint64_t credit = (uint64_t)(share * (double)steps);
    filler->walked += steps;
    filler->credit += credit;
    filler->fill->credit = MIN(filler->fill->credit + credit, MOST_KEPT_CREDIT);
}

static void restart(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    memcpy(fill->extents, filler->extents, sizeof fill->extents);
    fill->is_downward = filler->is_downward;
    fill->singles = fill->singles_left = 0;
    fill->done = (struct rule_pace){0};
}

static void give_up_takes(struct rule_filler *filler)
{
    if (is_sieved(filler)) {
        memset(filler->extents, 0, sizeof filler->extents);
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
    if (!losers->wins.words || memcmp(fill->extents, filler->extents, sizeof fill->extents) != 0) {
        struct rule_takes takes;
        if (!list_takes(filler, filler->extents, &takes))
            return;
        rule_losers_start(&filler->tools, losers, filler->extents, takes);
        restart(filler);
    }
    const uint64_t start = work_steps(filler->tools.work);
    rule_losers_run(&filler->tools, losers, start + filler->slice);
    fill->done.steps += work_steps(filler->tools.work) - start;
    fill->done.states = losers->wins.words ? losers->row * fill->extents[last] + losers->next[last]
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
        fill->done.states++;
    }
}

/* The box grows in long strides, so that a fill which is given up has taken little memory. */
static void reserve(struct rule_filler *filler, uint64_t states)
{
    const struct rule_tools *tools = &filler->tools;
    const uint64_t plane = filler->volume / filler->extents[0];
    const uint64_t needed =
        filler->is_downward ? filler->extents[0] : MIN(states / plane + 1, filler->extents[0]);
    uint64_t extents[RULE_MOST_WIDTH];
    memcpy(extents, filler->extents, sizeof extents);
    while (extents[0] / GROWTH >= needed)
        extents[0] /= GROWTH;
    if (tools->memo->box.extents[0] >= needed)
        extents[0] = needed;
    rule_memo_reserve(tools->work, tools->table, tools->memo, extents);
}

static void step_state(const struct rule_filler *filler, int64_t *state)
{
    const int64_t step = filler->is_downward ? -1 : 1;
    for (size_t i = filler->tools.memo->width; i-- > 0;) {
        state[i] += step;
        if ((uint64_t)state[i] < filler->extents[i])
            return;
        state[i] -= step * (int64_t)filler->extents[i];
    }
}

/* Sets the columns of the block of states from this one on, and returns its lanes. */
static size_t lay_out_block(struct rule_filler *filler, const int64_t *first,
                            struct rule_column *columns)
{
    assert(filler->tools.memo->width > 0);
    const size_t last = filler->tools.memo->width - 1;
    const bool is_row = last == 0 || filler->extents[last] >= SHORTEST_ROW;
    const uint64_t run = is_row ? filler->extents[last] : filler->volume;
    const size_t lanes =
        MIN(MAX(filler->fill->lanes, FIRST_LANES), run - filler->fill->done.states % run);
    const int64_t step = filler->is_downward ? -1 : 1;
    int64_t state[RULE_MOST_WIDTH] = {0};
    for (size_t i = 0; i <= last; i++) {
        columns[i] = is_row ? (struct rule_column){.first = first[i], .step = i == last ? step : 0}
                            : (struct rule_column){.items = filler->numbers[i]};
        state[i] = first[i];
    }
    for (size_t lane = 0; !is_row && lane < lanes; lane++, step_state(filler, state))
        for (size_t i = 0; i <= last; i++)
            filler->numbers[i][lane] = state[i];
    work_charge(filler->tools.work, 40 + (is_row ? 0 : lanes * (last + 1)));
    return lanes;
}

static void find_next_state(const struct rule_filler *filler, int64_t *state)
{
    const uint64_t done = filler->fill->done.states;
    uint64_t rest = filler->is_downward ? filler->volume - 1 - done : done;
    for (size_t i = filler->tools.memo->width; i-- > 0; rest /= filler->extents[i])
        state[i] = (int64_t)(rest % filler->extents[i]);
}

static void solve_block(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    int64_t state[RULE_MOST_WIDTH] = {0};
    struct rule_column columns[RULE_MOST_WIDTH];
    find_next_state(filler, state);
    const size_t lanes = lay_out_block(filler, state, columns);
    const size_t solved = rule_dense_solve(&filler->tools, filler->space, columns, lanes);
    fill->done.states += solved;
    if (2 * solved >= lanes) {
        fill->lanes = MIN(2 * MAX(fill->lanes, lanes), RULE_BLOCK);
        fill->singles = 0;
        fill->singles_left = lanes - solved;
    } else {
        fill->lanes = 0;
        fill->singles_left = fill->singles = 2 * fill->singles + 4 * FIRST_LANES;
    }
}

static void solve_singly(struct rule_filler *filler, uint64_t pause)
{
    struct rule_fill *fill = filler->fill;
    const uint64_t end =
        MIN(filler->volume, fill->done.states + MIN(fill->singles_left, RULE_BLOCK));
    int64_t state[RULE_MOST_WIDTH] = {0};
    find_next_state(filler, state);
    while (fill->done.states < end && work_steps(filler->tools.work) < pause) {
        rule_walker_aim(filler->walker, state);
        if (!rule_walker_run(filler->walker, pause))
            return;
        step_state(filler, state);
        fill->done.states++;
        fill->singles_left--;
    }
}

/* Whether the states that are done also come first in the planned box. */
static bool goes_on(const struct rule_filler *filler)
{
    const struct rule_fill *fill = filler->fill;
    bool is_same = fill->is_downward == filler->is_downward;
    for (size_t i = filler->is_downward ? 0 : 1; i < filler->tools.memo->width; i++)
        is_same &= fill->extents[i] == filler->extents[i];
    return is_same;
}

static void solve_in_order(struct rule_filler *filler)
{
    struct rule_fill *fill = filler->fill;
    const struct rule_tools *tools = &filler->tools;
    const size_t width = tools->memo->width;
    if (!goes_on(filler))
        restart(filler);
    fill->extents[0] = filler->extents[0];
    const bool may_list = width == 1 && !tools->memo->is_misere && !fill->is_other_game;
    if (may_list && fill->listed < MIN(filler->volume, SEQUENCE_MOST))
        list_heap_takes(filler);
    if (!filler->walker) {
        filler->space = rule_dense_new(tools->work);
        filler->numbers = work_allocate(tools->work, width, sizeof *filler->numbers);
        filler->walker = rule_walker_new(*tools, &fill->windows);
    }
    const uint64_t last_step = fill->done.steps + filler->slice;
    while (fill->done.states < filler->volume && fill->done.steps < last_step) {
        reserve(filler, fill->done.states + MAX(RULE_BLOCK, heaps_at_once(fill)));
        const uint64_t start = work_steps(tools->work);
        if (fill->takes && fill->listed >= filler->volume && !fill->is_downward)
            copy_heap_values(filler);
        else if (fill->singles_left > 0)
            solve_singly(filler, start + filler->slice);
        else
            solve_block(filler);
        fill->done.steps += work_steps(tools->work) - start;
    }
}

static void run_slice(struct work *work UNUSED, void *filler)
{
    (is_sieved(filler) ? sieve_losers : solve_in_order)(filler);
}

static double bytes_for(const struct rule_filler *filler, const uint64_t *extents)
{
    const size_t width = filler->tools.memo->width;
    return is_sieved(filler) ? (double)rule_losers_bytes(extents, width)
                             : (double)rule_volume(extents, width) * sizeof(uint32_t);
}

static bool can_hold_box(const struct rule_filler *filler)
{
    const struct rule_memo *memo = filler->tools.memo;
    const uint64_t *held =
        is_sieved(filler) ? filler->fill->losers.wins.extents : memo->box.extents;
    uint64_t extents[RULE_MOST_WIDTH] = {0};
    bool is_held = true;
    for (size_t i = 0; i < memo->width; i++) {
        is_held &= filler->extents[i] <= held[i];
        extents[i] = is_sieved(filler) ? filler->extents[i] : MAX(filler->extents[i], held[i]);
        if (extents[i] > UINT32_MAX)
            return false;
    }
    const double bytes = bytes_for(filler, extents);
    return is_held || (bytes < 0x1p60 && work_can_hold(filler->tools.work, (size_t)bytes));
}

/* Questions often come in rising order, so an extent that must grow gets some room to spare. */
static uint64_t grow(uint64_t extent, uint64_t spare, int64_t number, int64_t horizon)
{
    if ((uint64_t)number < extent)
        return extent;
    const uint64_t most = number <= horizon ? (uint64_t)horizon + 1 : UINT64_MAX;
    return MAX((uint64_t)number + 1, MIN(extent + spare, most));
}

/*
 * These three choose the box, and return how many of its states have yet to be done for the corner.
 * A sieve that is under way is finished first, unless it is far larger than this request needs.
 */
static uint64_t plan_sieve(struct rule_filler *filler, const int64_t *corner, int64_t horizon)
{
    const struct rule_fill *fill = filler->fill;
    const struct rule_memo *memo = filler->tools.memo;
    for (size_t i = 0; i < memo->width; i++)
        filler->extents[i] = grow(memo->wins.extents[i], memo->wins.extents[i], corner[i], horizon);
    const uint64_t volume = rule_volume(filler->extents, memo->width);
    const uint64_t left = rule_volume(fill->extents, memo->width) - fill->done.states;
    if (!fill->losers.wins.words || left / DENSE_SHARE > volume)
        return volume == rule_volume(memo->wins.extents, memo->width) ? 0 : volume;
    memcpy(filler->extents, fill->extents, sizeof fill->extents);
    return left;
}

static uint64_t plan_in_order(struct rule_filler *filler, const int64_t *corner, int64_t horizon)
{
    const struct rule_fill *fill = filler->fill;
    const size_t width = filler->tools.memo->width;
    for (size_t i = 1; i < width; i++)
        filler->extents[i] = grow(fill->extents[i], fill->extents[i] / 4, corner[i], horizon);
    const uint64_t done = goes_on(filler) ? fill->done.states : 0;
    const uint64_t plane = rule_volume(filler->extents + 1, width - 1);
    const uint64_t needed = rule_volume((const uint64_t[]){(uint64_t)corner[0] + 1, plane}, 2);
    const uint64_t planes = fill->extents[0];
    const bool is_on_course = (uint64_t)corner[0] < planes && (uint64_t)corner[0] >= planes / 2;
    filler->extents[0] =
        is_on_course ? planes : grow(done / plane, done / plane / 4, corner[0], horizon);
    return needed > done ? needed - done : 0;
}

/* The box should hold the ends of the game, so it grows to the states that were solved past it. */
static uint64_t plan_downward(struct rule_filler *filler, const int64_t *corner, int64_t horizon)
{
    const struct rule_fill *fill = filler->fill;
    const struct rule_memo *memo = filler->tools.memo;
    for (size_t i = 0; i < memo->width; i++) {
        const uint64_t extent = fill->extents[i];
        const int64_t met = MIN(corner[i], UINT32_MAX);
        const int64_t solved = MAX(memo->corner[i], (int64_t)memo->box.extents[i] - 1);
        const int64_t wanted = MAX(met, MIN(solved, MOST_OVERSHOOT * met));
        filler->extents[i] = grow(extent, extent / 4, wanted, horizon);
    }
    return rule_volume(filler->extents, memo->width) - (goes_on(filler) ? fill->done.states : 0);
}

static uint64_t plan(struct rule_filler *filler, const struct rule_survey *survey, int64_t horizon)
{
    if (is_sieved(filler))
        return plan_sieve(filler, survey->corner, horizon);
    struct rule_fill *fill = filler->fill;
    fill->has_fall |= survey->has_fall;
    filler->is_downward = !fill->has_fall && (survey->depth > 0 || fill->is_downward);
    return (filler->is_downward ? plan_downward : plan_in_order)(filler, survey->corner, horizon);
}

static double least_steps_for(const struct rule_filler *filler, double states)
{
    return states * (is_sieved(filler) ? 0.05 : 4);
}

/*
 * Whether to go on with so many states. The first states may mislead, so a fill gets a small part
 * of the search's time if the least rate that there can be would do. It gets a larger part if it is
 * worth its steps but cannot finish in this request: the search may, and else a retry goes on.
 */
static bool is_worth_it(const struct rule_filler *filler, uint64_t states, uint64_t credit,
                        uint64_t budget)
{
    const struct rule_pace done = filler->fill->done;
    const double steps = (double)states * (double)done.steps / (double)MAX(done.states, 1);
    if (least_steps_for(filler, (double)states) > (double)credit)
        return false;
    if (done.steps <=
        (is_sieved(filler) ? SIEVE_SHARE * filler->walked : filler->walked / DENSE_SHARE))
        return true;
    return steps <= (double)credit &&
           (steps < (double)budget || filler->filled < filler->walked / 4);
}

/* After a slice that the work cut short. */
static void recover(struct rule_filler *filler, enum try_end end, uint64_t credit)
{
    if (end == TRY_SPENT || filler->tools.work->limit) {
        filler->due = 2 * credit;
    } else if (filler->is_listing) {
        give_up_takes(filler);
    } else if (!is_sieved(filler)) {
        filler->fill->done.states++;
        filler->fill->faults++;
    }
}

bool rule_filler_run(struct rule_filler *filler, const struct rule_survey *survey, int64_t horizon,
                     uint64_t budget)
{
    struct rule_fill *fill = filler->fill;
    struct work *work = filler->tools.work;
    const uint64_t credit = MAX(filler->credit, fill->credit);
    if (credit < filler->due || !filler->has_numbers_only || fill->faults > MOST_FAULTS)
        return false;
    const uint64_t left = plan(filler, survey, horizon);
    if (left == 0 || !is_worth_it(filler, left, credit, budget) || !can_hold_box(filler))
        return false;
    filler->volume = rule_volume(filler->extents, filler->tools.memo->width);
    filler->slice = MIN(SLICE, credit / 2);
    filler->is_listing = false;
    filler->due = LEAST_CREDIT;

    const uint64_t start = work_steps(work);
    const enum try_end end = work_try(work, credit, run_slice, filler);
    const uint64_t steps = work_steps(work) - start + STEPS_PER_SLICE;
    filler->filled += steps;
    filler->credit -= MIN(steps, filler->credit);
    fill->credit -= MIN(steps, fill->credit);
    if (end != TRY_DONE)
        recover(filler, end, credit);
    return true;
}

struct rule_estimate rule_filler_estimate(const struct rule_filler *filler,
                                          const struct rule_survey *survey)
{
    const struct rule_memo *memo = filler->tools.memo;
    const struct rule_fill *fill = filler->fill;
    if (!filler->has_numbers_only || fill->faults > MOST_FAULTS)
        return (struct rule_estimate){.bytes = INFINITY};
    uint64_t extents[RULE_MOST_WIDTH] = {0};
    for (size_t i = 0; i < memo->width; i++)
        extents[i] = (uint64_t)survey->corner[i] + 1;
    const uint64_t done = MAX(fill->done.states, memo->boxed);
    const double states = (double)rule_volume(extents, memo->width);
    return (struct rule_estimate){
        .bytes = bytes_for(filler, extents),
        .usual_steps = USUAL_SLOWNESS * least_steps_for(filler, states),
        .fraction = (double)done / states,
        .steps = fill->done.states > done - done / 16 ? fill->done.steps : 0,
    };
}
