/*
 * Filling the whole box is always enough, so its estimate gives a setting that should work. Where
 * there is no such box, nothing tells how many states are left, and the advice only goes further.
 */
#include "rule/refusal.h"

#include <inttypes.h>
#include <math.h>

enum {
    MORE_MEMORY = 4,      /* times the present setting, where there is no estimate */
    MORE_SEARCH = 12,     /* the same; it about fills the usual limits.request_seconds */
    MOST_WORTH_IT = 1000, /* times the present search=: about an hour */
    MOST_BOX_MIB = 20000, /* a box has fewer than 2^32 cells */
};

/* Rounds up to one significant digit. */
static uint64_t round_up(double number)
{
    const double unit = pow(10, floor(log10(MIN(number, 1e18))));
    return (uint64_t)(ceil(MIN(number, 1e18) / unit) * unit);
}

/* A box needs room for its smaller self while it grows. */
static double box_mib(struct rule_shortfall shortfall)
{
    return 1.25 * shortfall.box.bytes / MIB;
}

static const char *advise_memory(struct work *work, struct rule_shortfall shortfall)
{
    const double limit = (double)work->limits->memory_mib;
    const double needed = box_mib(shortfall);
    const bool is_known = needed < MOST_BOX_MIB;
    return work_format(work, "limits.memory_mib = %" PRIu64 " %s",
                       round_up(is_known ? MAX(needed, limit) + limit : MORE_MEMORY * limit),
                       is_known ? "would hold them all" : "goes further");
}

/* The words for more time, if so many units of search= would need it. */
static const char *advise_time(struct work *work, double least_search, uint64_t advice)
{
    const double seconds_each = RULE_STEPS_PER_SEARCH / (double)CLOCK_SECOND;
    if (least_search * seconds_each <= (double)work->limits->request_seconds)
        return "";
    return work_format(work, ", with limits.request_seconds = %" PRIu64,
                       MIN(round_up((double)advice * seconds_each), 86400));
}

/* A box that was never filled may lack steps as well as memory. */
static const char *advise_box(struct work *work, struct rule_shortfall shortfall)
{
    const char *memory = advise_memory(work, shortfall);
    const double search = shortfall.box.usual_steps / RULE_STEPS_PER_SEARCH;
    if (box_mib(shortfall) >= MOST_BOX_MIB || search <= (double)shortfall.search)
        return memory;
    return work_format(work, "%s, but they also need search=%" PRIu64 " or more%s", memory,
                       round_up(search), advise_time(work, search, round_up(search)));
}

/* Later states often have more moves, so the steps may grow as the square of the states. */
static const char *advise_search(struct work *work, struct rule_shortfall shortfall)
{
    const double search = (double)shortfall.search;
    const double done = MIN(shortfall.box.fraction, 1);
    const double so_far =
        shortfall.box.steps ? (double)shortfall.box.steps / RULE_STEPS_PER_SEARCH : search;
    const bool is_known = 3 * so_far < MOST_WORTH_IT * search * done * done;
    const uint64_t advice =
        round_up(is_known ? 3 * MAX(so_far / (done * done), search) : MORE_SEARCH * search);
    const double least_search = is_known ? so_far / done : MORE_SEARCH * search;
    return work_format(work, "search=%" PRIu64 " %s%s", advice,
                       is_known ? "should be enough" : "goes further",
                       advise_time(work, least_search, advice));
}

static const char *tell_progress(struct work *work, struct rule_shortfall shortfall)
{
    const double percent = floor(100 * shortfall.box.fraction);
    if (shortfall.solved == 0 && shortfall.survey.depth > 0)
        return work_format(work, "%" PRIu64 " moves into a line of play", shortfall.survey.depth);
    return work_format(
        work, "with %" PRIu64 " states solved%s", shortfall.solved,
        percent >= 1 && percent < 100 ? work_format(work, ", about %.0f%% of all", percent) : "");
}

void rule_refuse(struct work *work, struct rule_shortfall shortfall)
{
    const bool lacks_box = rule_survey_is_deep(&shortfall.survey) &&
                           shortfall.box.fraction < 0.01 &&
                           box_mib(shortfall) > (double)work->limits->memory_mib;
    const bool wants_memory =
        shortfall.lacks_memory || (lacks_box && box_mib(shortfall) < MOST_BOX_MIB);
    const char *remark = "";
    if (!wants_memory && shortfall.solved > 0)
        remark = "; solved states are kept, so a retry goes on from there";
    else if (shortfall.solved == 0 && box_mib(shortfall) >= MOST_BOX_MIB &&
             (lacks_box || wants_memory))
        remark = ", but no memory would hold all the smaller states";
    work_fail(work, ERROR_LIMIT, "the search of the rule ran out of %s %s: %s%s",
              shortfall.lacks_memory ? "memory" : "steps", tell_progress(work, shortfall),
              wants_memory ? advise_box(work, shortfall) : advise_search(work, shortfall), remark);
}
