/*
 * Walks the terms by runs. Each term in turn serves as the step between later terms, until they
 * pass K times that step. So the terms up to n form as many evenly spaced runs as there are terms
 * up to n / K: for K = 100000, a thousand runs hold all 800000 terms up to 10^8.
 */
#include <math.h>

#include "games/fibonacci/term_walk.h"

enum {
    FIRST_CAPACITY = 128,
    STEPS_PER_RUN = 40,
    STEPS_PER_BIG_RUN = 1000,
    STEPS_PER_DIGIT = 1,
};

/* Steps stay below this power of ten, so that they fit in a word. */
static const double most_step_digits = 18.9;

struct run {
    struct number first;
    struct number rank; /* of `first` */
    uint64_t step;
};

struct word_run {
    uint64_t first;
    uint64_t rank;
    uint64_t step;
};

/* The runs walked so far that start below 2^64. Later ones are walked again when needed. */
struct term_runs {
    struct word_run *items;
    size_t count;
    size_t capacity;
};

struct walk_cost term_runs_cost(const struct factor *factor, struct number n)
{
    const double digits = number_log10(n);
    const double step_digits = digits - factor_log10(factor);
    if (step_digits > most_step_digits)
        return (struct walk_cost){INFINITY, INFINITY};

    const double product_digits = step_digits + number_log10(factor->numerator);
    const double runs = terms_up_to(factor, step_digits);
    const double word_runs = terms_up_to(factor, fmin(digits, 20) - factor_log10(factor));
    const double each =
        product_digits < 19 ? STEPS_PER_RUN : STEPS_PER_BIG_RUN + STEPS_PER_DIGIT * product_digits;
    return (struct walk_cost){runs * each, word_runs * sizeof(struct word_run) * 5 / 4};
}

bool term_runs_cover(const struct term_runs *runs, struct number n)
{
    return runs && n.word < runs->items[runs->count - 1].first;
}

static void keep(struct work *work, struct term_runs *runs, const struct run *run)
{
    if (runs->count == runs->capacity) {
        runs->capacity += runs->capacity / 4 + FIRST_CAPACITY;
        runs->items = work_resize(work, runs->items, runs->capacity, sizeof *runs->items);
    }
    runs->items[runs->count++] = (struct word_run){run->first.word, run->rank.word, run->step};
}

static struct term_runs *runs_of(struct work *work, struct numeration *numeration)
{
    if (!numeration->runs) {
        numeration->runs = work_allocate_zeroed(work, 1, sizeof *numeration->runs);
        keep(work, numeration->runs, &(struct run){number_of(1), number_of(1), 1});
    }
    return numeration->runs;
}

/* The last run kept that starts at or below n. */
static size_t find(const struct term_runs *runs, uint64_t n)
{
    size_t low = 0;
    size_t high = runs->count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (runs->items[middle].first <= n)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* The place of n >= run->first, if the run went on for ever. */
static struct term_place place_in(struct work *work, const struct run *run, struct number n)
{
    const struct number step = number_of(run->step);
    const struct number count = number_divide(work, number_subtract(work, n, run->first), step);
    const struct number term = number_add(work, run->first, number_multiply(work, count, step));
    return (struct term_place){term, number_add(work, term, step),
                               number_add(work, run->rank, count)};
}

/* Its step is the term after `run`'s step, and `source` follows the run that holds that one. */
static struct run run_after(struct work *work, const struct numeration *numeration,
                            const struct run *run, size_t *source)
{
    const struct term_runs *runs = numeration->runs;
    while (*source + 1 < runs->count && runs->items[*source + 1].first <= run->step)
        ++*source;
    const struct number reach = factor_times(work, &numeration->factor, number_of(run->step));
    const struct term_place last = place_in(work, run, reach);
    return (struct run){last.next, number_next(work, last.rank),
                        run->step + runs->items[*source].step};
}

struct term_place term_runs_locate(struct work *work, struct numeration *numeration,
                                   struct number n)
{
    struct term_runs *runs = runs_of(work, numeration);
    const struct word_run start = runs->items[find(runs, n.word)];
    struct run run = {number_of(start.first), number_of(start.rank), start.step};
    if (term_runs_cover(runs, n))
        return place_in(work, &run, n);

    const struct number_mark mark = number_mark(work);
    size_t source = find(runs, run.step);
    for (;;) {
        work_charge(work, STEPS_PER_RUN);
        const struct run next = run_after(work, numeration, &run, &source);
        if (number_is_word(next.first))
            keep(work, runs, &next);
        if (number_less(work, n, next.first))
            return place_in(work, &run, n);
        run = next;
        number_release(work, mark, (struct number[]){run.first, run.rank}, 2);
    }
}
