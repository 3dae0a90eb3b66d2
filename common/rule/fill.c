/* Decides when a fill is worth its steps, and which box it covers. sweep.c then fills that box. */
#include "rule/sweep.h"

#include <math.h>

enum {
    LEAST_CREDIT = 1 << 17, /* a search that earns less is over before a fill would have begun */
    CREDIT_PER_BYTE = 1000, /* of the rule's text, which a fill may have to read again */
    MOST_KEPT_CREDIT = 1 << 30,
    DENSE_SHARE = 16, /* the credit for a step of a search that seems to need most states */
    SIEVE_SHARE = 8,  /* a sieve's first losers are dense, and cost far more than the rest */
    MOST_FAULTS = 1 << 12,
    USUAL_SLOWNESS = 5, /* of a rule with a few moves, over the quickest fill that there can be */
    MOST_OVERSHOOT = 3, /* of a whole box's extents, over the numbers that the search has met */
    WHOLE_CAUTION = 4,
    MOST_BLOCK_STEPS = 60, /* for a state */
    STEPS_PER_SLICE = 200,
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

/* An upper bound on the fraction of its box that the search can reach, judged by its strides. */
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
            memo->is_outcome && !rule_is_sieved(filler) && !rule_survey_is_deep(survey);
        share = MIN(share * density_of(survey, memo->width), is_sparse ? 0.5 : share);
    }
    const uint64_t credit = (uint64_t)(share * (double)steps);
    filler->walked += steps;
    filler->credit += credit;
    filler->fill->credit = MIN(filler->fill->credit + credit, MOST_KEPT_CREDIT);
}

static double bytes_for(const struct rule_filler *filler, const uint64_t *extents)
{
    const size_t width = filler->tools.memo->width;
    return rule_is_sieved(filler)
               ? (double)rule_losers_bytes(extents, width)
               : (double)rule_volume(extents, width) * (double)filler->tools.memo->box.cell_size;
}

static bool can_hold_box(const struct rule_filler *filler)
{
    const struct rule_memo *memo = filler->tools.memo;
    const uint64_t *held =
        rule_is_sieved(filler) ? filler->fill->losers.wins.extents : memo->box.extents;
    uint64_t extents[RULE_MOST_WIDTH] = {0};
    bool is_held = true;
    for (size_t i = 0; i < memo->width; i++) {
        is_held &= filler->plan.extents[i] <= held[i];
        extents[i] = rule_is_sieved(filler) ? filler->plan.extents[i]
                                            : MAX(filler->plan.extents[i], held[i]);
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
        filler->plan.extents[i] =
            grow(memo->wins.extents[i], memo->wins.extents[i], corner[i], horizon);
    const uint64_t volume = rule_volume(filler->plan.extents, memo->width);
    const uint64_t left = rule_volume(fill->course.extents, memo->width) - fill->done.states;
    if (!fill->losers.wins.words || left / DENSE_SHARE > volume)
        return volume == rule_volume(memo->wins.extents, memo->width) ? 0 : volume;
    memcpy(filler->plan.extents, fill->course.extents, sizeof fill->course.extents);
    return left;
}

static uint64_t plan_open_ended(struct rule_filler *filler, const int64_t *corner, int64_t horizon)
{
    const struct rule_fill *fill = filler->fill;
    const size_t width = filler->tools.memo->width;
    for (size_t i = 1; i < width; i++)
        filler->plan.extents[i] =
            grow(fill->course.extents[i], fill->course.extents[i] / 4, corner[i], horizon);
    const uint64_t done = rule_sweep_goes_on(filler) ? fill->done.states : 0;
    const uint64_t plane = rule_volume(filler->plan.extents + 1, width - 1);
    const uint64_t needed = rule_volume((const uint64_t[]){(uint64_t)corner[0] + 1, plane}, 2);
    const uint64_t planes = fill->course.extents[0];
    const bool is_on_course = (uint64_t)corner[0] < planes && (uint64_t)corner[0] >= planes / 2;
    filler->plan.extents[0] =
        is_on_course ? planes : grow(done / plane, done / plane / 4, corner[0], horizon);
    return needed > done ? needed - done : 0;
}

/* The box should hold the ends of the game, so it grows to the states that were solved past it. */
static uint64_t plan_whole(struct rule_filler *filler, const int64_t *corner, int64_t horizon)
{
    const struct rule_fill *fill = filler->fill;
    const struct rule_memo *memo = filler->tools.memo;
    for (size_t i = 0; i < memo->width; i++) {
        const uint64_t extent = fill->course.extents[i];
        const int64_t met = MIN(corner[i], UINT32_MAX);
        const int64_t solved = MAX(memo->corner[i], (int64_t)memo->box.extents[i] - 1);
        const int64_t wanted = MAX(met, MIN(solved, MOST_OVERSHOOT * met));
        const bool has_run_out = fill->position >= rule_course_length(&fill->course, memo->width);
        const bool is_short = (uint64_t)met >= extent || has_run_out;
        filler->plan.extents[i] = is_short ? grow(extent, extent / 4, wanted, horizon) : extent;
    }
    return rule_volume(filler->plan.extents, memo->width) -
           (rule_sweep_goes_on(filler) ? fill->done.states : 0);
}

static uint64_t plan(struct rule_filler *filler, const struct rule_survey *survey, int64_t horizon)
{
    if (rule_is_sieved(filler))
        return plan_sieve(filler, survey->corner, horizon);
    filler->plan.order =
        rule_choose_order(filler->fill->course.order, &survey->trends, filler->tools.memo->width);
    return (rule_is_open_ended(filler) ? plan_open_ended : plan_whole)(filler, survey->corner,
                                                                       horizon);
}

static double least_steps_for(const struct rule_filler *filler, double states)
{
    return states * (rule_is_sieved(filler) ? 0.05 : 4);
}

/*
 * Whether to go on with a fill that has so many states left. The pace of its first states may
 * mislead, so a fill that could pay off at the best pace always gets a small part of the search's
 * time. Beyond that, the credit must cover the rest at the measured pace. A fill that cannot finish
 * in this request leaves most of the steps to the search, which may still finish.
 */
static bool is_worth_it(const struct rule_filler *filler, uint64_t states, uint64_t credit,
                        uint64_t budget)
{
    const struct rule_pace done = filler->fill->done;
    const double steps = (double)states * (double)done.steps / (double)MAX(done.states, 1);
    /* A whole box takes all of its memory at once, so even a trial of it must be well funded. */
    const double caution = rule_is_open_ended(filler) ? 1 : WHOLE_CAUTION;
    if (caution * least_steps_for(filler, (double)states) > (double)credit)
        return false;
    if (done.steps <=
        (rule_is_sieved(filler) ? SIEVE_SHARE * filler->walked : filler->walked / DENSE_SHARE))
        return true;
    /* A whole box may be far larger than the game, so it pays only if most of it goes in blocks. */
    const bool is_slow = !rule_is_open_ended(filler) && done.steps > MOST_BLOCK_STEPS * done.states;
    return steps * (is_slow ? DENSE_SHARE : 1) <= (double)credit &&
           (steps < (double)budget || filler->filled < filler->walked / 4);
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
    filler->due = LEAST_CREDIT;

    const uint64_t start = work_steps(work);
    if (!rule_sweep(filler, credit))
        filler->due = 2 * credit;
    const uint64_t steps = work_steps(work) - start + STEPS_PER_SLICE;
    filler->filled += steps;
    filler->credit -= MIN(steps, filler->credit);
    fill->credit -= MIN(steps, fill->credit);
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
