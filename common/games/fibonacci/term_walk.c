/*
 * Finds the two terms between which a number lies, for a factor whose terms have no closed form.
 *
 * The terms must be generated from 1 upwards, which is called a *walk*. There are two walks. One
 * jumps over whole runs of evenly spaced terms, and suits a large K. The other goes term by term,
 * holds only the last few, and suits a huge number. The cost of each is estimated first. The
 * cheaper one is used, and if both cost too much the number is refused at once.
 */
#include <math.h>

#include "games/fibonacci/numeration.h"

enum {
    STEPS_PER_SECOND = 1000000000,
    /*
     * One walk may use only a share of the time and of the memory, since a request makes several.
     */
    TIME_SHARES = 20,
    MEMORY_SHARES = 2,

    FIRST_CAPACITY = 128,
    STEPS_PER_RUN = 40,
    STEPS_PER_BIG_RUN = 1000,
    STEPS_PER_DIGIT = 1,

    STEPS_PER_TERM = 50,
    STEPS_PER_LIMB = 2,
    BYTES_PER_TERM = 64, /* beside its limbs */
    DIGITS_PER_LIMB = 19,
};

/* What a walk from 1 to some number takes, roughly. */
struct walk_cost {
    double steps;
    double bytes;
};

static double factor_log10(const struct factor *factor)
{
    return number_log10(factor->numerator) - number_log10(factor->denominator);
}

/*
 * About how many terms are at most 10^log10_n, and never far too few. Every number up to K is a
 * term, and from there each is at least 1 + 1/K times the last.
 */
static double terms_up_to(const struct factor *factor, double log10_n)
{
    const double log10_factor = factor_log10(factor);
    if (log10_n <= log10_factor)
        return pow(10, log10_n) + 1;
    return (pow(10, log10_factor) + 1) * (1 + (log10_n - log10_factor) * M_LN10);
}

/*
 * The walk by runs. The *step* is the difference between two neighbouring terms, and is itself an
 * earlier term. The step stays the same until the terms pass K times the step. So the terms up to n
 * form as many evenly spaced runs as there are terms up to n / K. For K = 100000, a thousand runs
 * hold all 800000 terms up to 10^8.
 */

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

static struct walk_cost runs_cost(const struct factor *factor, struct number n)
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

static bool runs_cover(const struct term_runs *runs, struct number n)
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

static struct term_runs *runs_of(struct work *work, struct factor_numeration *numeration)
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

/*
 * The next run's step is the term after this run's step. `source` tracks the run that holds that
 * term.
 */
static struct run run_after(struct work *work, const struct factor_numeration *numeration,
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

struct term_place term_runs_locate(struct work *work, struct factor_numeration *numeration,
                                   struct number n)
{
    struct term_runs *runs = runs_of(work, numeration);
    const struct word_run start = runs->items[find(runs, n.word)];
    struct run run = {number_of(start.first), number_of(start.rank), start.step};
    if (runs_cover(runs, n))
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

/*
 * The walk term by term. It keeps a window of terms, from the current term t down to its step,
 * which is the least term s with K s >= t. The window holds about K ln K terms, however large they
 * are. The walk can also go backwards, because each term that has left the window is the difference
 * of two terms within it.
 */

struct term_window {
    struct cleanup cleanup;
    mpz_t *ring; /* the term of rank r is at r modulo the capacity */
    size_t capacity;
    size_t bottom; /* the rank of the step */
    size_t top;    /* the rank of the current term */
    size_t booked_limbs;
    mpz_t scratch[2];
};

/* A term is at least 1 + 1/K times the last, and the top at most K times the bottom. */
static double most_terms_held(const struct factor *factor)
{
    const double log10_factor = factor_log10(factor);
    return (pow(10, log10_factor) + 1) * log10_factor * M_LN10 + 4;
}

static struct walk_cost window_cost(const struct factor *factor, struct number n)
{
    const double digits = number_log10(n);
    const double limbs = digits / DIGITS_PER_LIMB + 1;
    const double factor_limbs = number_log10(factor->numerator) / DIGITS_PER_LIMB + 1;
    const double each = STEPS_PER_TERM + STEPS_PER_LIMB * limbs * factor_limbs / 2;
    const double held = most_terms_held(factor);
    return (struct walk_cost){(terms_up_to(factor, digits) + held) * each,
                              held * (BYTES_PER_TERM + limbs * sizeof(mp_limb_t))};
}

static mpz_ptr term_at(const struct term_window *window, size_t rank)
{
    return window->ring[rank % window->capacity];
}

static void close_window(struct cleanup *cleanup)
{
    struct term_window *window = (struct term_window *)cleanup;
    for (size_t i = 0; i < window->capacity; i++)
        mpz_clear(window->ring[i]);
    mpz_clears(window->scratch[0], window->scratch[1], NULL);
}

static struct term_window *open_window(struct work *work, const struct factor *factor)
{
    const size_t capacity = (size_t)most_terms_held(factor);
    work_charge(work, capacity * STEPS_PER_TERM);
    work_book(work, capacity * (BYTES_PER_TERM - sizeof(mpz_t)));
    struct term_window *window = work_allocate(work, 1, sizeof *window);
    *window = (struct term_window){
        .ring = work_allocate(work, capacity, sizeof *window->ring),
        .capacity = capacity,
        .bottom = 1,
        .top = 1,
    };
    for (size_t i = 0; i < capacity; i++)
        mpz_init(window->ring[i]);
    mpz_inits(window->scratch[0], window->scratch[1], NULL);
    work_on_end(work, &window->cleanup, close_window);
    mpz_set_ui(term_at(window, 1), 1);
    return window;
}

/* Books the ring and the scratch space for numbers of so many limbs. */
static void book_limbs(struct work *work, struct term_window *window, size_t limbs)
{
    if (limbs <= window->booked_limbs)
        return;
    work_book(work, (window->capacity + 2) * (limbs - window->booked_limbs) * sizeof(mp_limb_t));
    window->booked_limbs = limbs;
}

static void climb(struct work *work, struct term_window *window, const struct factor *factor,
                  mpz_srcptr n)
{
    struct number_view views[2];
    const mpz_srcptr numerator = number_integer(work, factor->numerator, &views[0]);
    const mpz_srcptr denominator = number_integer(work, factor->denominator, &views[1]);
    while (mpz_cmp(term_at(window, window->top), n) <= 0) {
        const mpz_srcptr step = term_at(window, window->bottom);
        mpz_ptr term = term_at(window, window->top + 1);
        work_charge(work, STEPS_PER_TERM + STEPS_PER_LIMB * mpz_size(step) * mpz_size(numerator));
        mpz_add(term, term_at(window, window->top++), step);
        mpz_mul(window->scratch[0], step, numerator);
        mpz_mul(window->scratch[1], term, denominator);
        if (mpz_cmp(window->scratch[0], window->scratch[1]) < 0)
            window->bottom++;
    }
}

static void descend(struct work *work, struct term_window *window, mpz_srcptr n)
{
    mpz_ptr step = window->scratch[0];
    while (mpz_cmp(term_at(window, window->top), n) > 0) {
        const mpz_srcptr term = term_at(window, window->top--);
        work_charge(work, STEPS_PER_TERM + mpz_size(term));
        mpz_sub(step, term, term_at(window, window->top));
        if (mpz_cmp(step, term_at(window, window->bottom)) < 0)
            mpz_swap(step, term_at(window, --window->bottom));
    }
}

struct term_place term_window_locate(struct work *work, struct factor_numeration *numeration,
                                     struct number n)
{
    if (!numeration->window)
        numeration->window = open_window(work, &numeration->factor);
    struct term_window *window = numeration->window;
    struct number_view view;
    const mpz_srcptr integer = number_integer(work, n, &view);
    book_limbs(work, window, mpz_size(integer) + 1);
    climb(work, window, &numeration->factor, integer);
    descend(work, window, integer);

    const mpz_srcptr term = term_at(window, window->top);
    mpz_add(window->scratch[0], term, term_at(window, window->bottom));
    return (struct term_place){number_from_integer(work, term),
                               number_from_integer(work, window->scratch[0]),
                               number_of(window->top)};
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
    work_fail_limit(
        work, for_memory ? &work->limits->memory_mib : &work->limits->request_seconds,
        "only a factor below 5/2 reaches any size; with this one, a number of %.0f digits "
        "has too many terms below it to walk within",
        floor(number_log10(n)) + 1);
}

struct term_place term_walk_locate(struct work *work, struct factor_numeration *numeration,
                                   struct number n)
{
    if (runs_cover(numeration->runs, n))
        return term_runs_locate(work, numeration, n);
    const struct limits *limits = work->limits;
    const struct walk_cost runs = runs_cost(&numeration->factor, n);
    const struct walk_cost window = window_cost(&numeration->factor, n);
    if (fits(limits, runs) && (runs.steps <= window.steps || !fits(limits, window)))
        return term_runs_locate(work, numeration, n);
    if (!fits(limits, window))
        refuse(work, n, fits_time(limits, runs) || fits_time(limits, window));
    return term_window_locate(work, numeration, n);
}
