/*
 * Filling the whole box is always enough, so its estimate gives a setting that should work. Where
 * there is no such box, nothing tells how many states are left, and the advice only goes further.
 */
#include "rule/refusal.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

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

/* Later states often have more moves, so the steps may grow as the square of the states. */
static const char *advise_search(struct work *work, struct rule_shortfall shortfall)
{
    const double search = (double)shortfall.search;
    const double done = MIN(shortfall.box.fraction, 1);
    const bool is_known = done * done * MOST_WORTH_IT > 3;
    const uint64_t advice = round_up(search * (is_known ? 3 / (done * done) : MORE_SEARCH));
    const double least_search = search * (is_known ? 1 / done : MORE_SEARCH);
    const double seconds = least_search * RULE_STEPS_PER_SEARCH / (double)CLOCK_SECOND;
    const char *time =
        seconds > (double)work->limits->request_seconds
            ? work_format(work, ", with limits.request_seconds = %" PRIu64,
                          MIN(round_up((double)advice / least_search * seconds), 86400))
            : "";
    return work_format(work, "search=%" PRIu64 " %s%s", advice,
                       is_known ? "should be enough" : "goes further", time);
}

void rule_refuse(struct work *work, struct rule_shortfall shortfall)
{
    const double needed = box_mib(shortfall);
    const bool needs_box = shortfall.is_deep && needed > (double)work->limits->memory_mib &&
                           needed < MOST_BOX_MIB && shortfall.box.fraction < 0.01;
    const char *share =
        shortfall.box.fraction >= 0.01 && shortfall.box.fraction < 1
            ? work_format(work, ", about %.0f%% of all", floor(100 * shortfall.box.fraction))
            : "";
    const bool wants_memory = shortfall.lacks_memory || needs_box;
    work_fail(work, ERROR_LIMIT,
              "the search of the rule ran out of %s with %" PRIu64 " states solved%s: %s%s",
              shortfall.lacks_memory ? "memory" : "steps", shortfall.solved, share,
              wants_memory ? advise_memory(work, shortfall) : advise_search(work, shortfall),
              wants_memory || shortfall.solved == 0
                  ? ""
                  : "; solved states are kept, so a retry goes on from there");
}
