/*
 * Walks the terms one by one, in a window that reaches from the current term down to its step, the
 * least term that, times K, reaches it. That is about K ln K terms, however large they are. The
 * walk can turn back, because each term that left the window is the difference of two within it.
 */
#include <math.h>

#include "games/fibonacci/term_walk.h"

enum {
    STEPS_PER_TERM = 50,
    STEPS_PER_LIMB = 2,
    BYTES_PER_TERM = 64, /* beside its limbs */
    DIGITS_PER_LIMB = 19,
};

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

struct walk_cost term_window_cost(const struct factor *factor, struct number n)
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

struct term_place term_window_locate(struct work *work, struct numeration *numeration,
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
