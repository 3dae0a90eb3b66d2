/* Finds a number's place among the terms by the cheaper walk, or refuses it at once. */
#include "games/fibonacci/term_walk.h"

#include <math.h>

enum {
    STEPS_PER_SECOND = 1000000000,
    /* One walk may take this part of each limit: a request makes several, and shares the memory. */
    TIME_SHARES = 20,
    MEMORY_SHARES = 2,
};

double factor_log10(const struct factor *factor)
{
    return number_log10(factor->numerator) - number_log10(factor->denominator);
}

/* Every number up to K is a term, and from there each is at least 1 + 1/K times the last. */
double terms_up_to(const struct factor *factor, double log10_n)
{
    const double log10_factor = factor_log10(factor);
    if (log10_n <= log10_factor)
        return pow(10, log10_n) + 1;
    return (pow(10, log10_factor) + 1) * (1 + (log10_n - log10_factor) * M_LN10);
}

static bool fits_time(const struct limits *limits, struct walk_cost cost)
{
    return cost.steps <= (double)limits->request_seconds * STEPS_PER_SECOND / TIME_SHARES;
}

static bool fits(const struct limits *limits, struct walk_cost cost)
{
    return fits_time(limits, cost) &&
           cost.bytes <= (double)limits->memory_mib * MIB / MEMORY_SHARES;
}

static noreturn void refuse(struct work *work, struct number n, bool for_memory)
{
    work_fail(work, ERROR_LIMIT,
              "with this factor a number of %.0f digits has too many terms below it to walk within "
              "limits.%s = %zu; only a factor below 5/2 reaches any size",
              floor(number_log10(n)) + 1, for_memory ? "memory_mib" : "request_seconds",
              for_memory ? work->limits->memory_mib : work->limits->request_seconds);
}

struct term_place term_walk_locate(struct work *work, struct numeration *numeration,
                                   struct number n)
{
    if (term_runs_cover(numeration->runs, n))
        return term_runs_locate(work, numeration, n);
    const struct limits *limits = work->limits;
    const struct walk_cost runs = term_runs_cost(&numeration->factor, n);
    const struct walk_cost window = term_window_cost(&numeration->factor, n);
    if (fits(limits, runs) && (runs.steps <= window.steps || !fits(limits, window)))
        return term_runs_locate(work, numeration, n);
    if (!fits(limits, window))
        refuse(work, n, fits_time(limits, runs) || fits_time(limits, window));
    return term_window_locate(work, numeration, n);
}
