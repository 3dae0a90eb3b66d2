/*
 * The whole Zeckendorf expansion, by halves.
 *
 * Moving each term of a number A up by b places gives F(b+1) A + F(b) A', where A' is A moved down
 * one place, which is (A+1) / phi rounded down. The upper half of n is the largest A that still
 * fits in n when moved up, and the lower half is what is left.
 */
#include "games/fibonacci/zeckendorf.h"

#include "games/fibonacci/golden_fraction.h"

enum {
    WORD_PLACES = 91, /* any number of so many places fits in a word */
    STEPS_PER_WORD = 200,
    MOST_LEVELS = 64,
};

/* What it takes to split numbers of 2b places in two. */
struct level {
    size_t places;     /* b */
    mpz_ptr fibonacci; /* F(b) */
    mpz_ptr next;      /* F(b+1) */
    mpz_ptr lucas;     /* F(b-1) + F(b+1), the integer nearest to phi^b */
    size_t point;      /* enough binary places to make A' exact */
    mpz_ptr inverse;   /* 2^point / phi, to within 2 */
    mpz_ptr upper;     /* the halves of the number in hand */
    mpz_ptr lower;
};

struct expansion {
    struct work *work;
    struct index_sink *sink;
    struct level *levels; /* the widest first */
    mpz_ptr fixed;        /* (A+1) / phi, in fixed point */
    mpz_ptr lowered;      /* A' */
};

static bool expand_word(struct work *work, uint64_t n, size_t offset, struct index_sink *sink)
{
    size_t indices[FIBONACCI_WORDS / 2];
    size_t count = 0;
    work_charge(work, STEPS_PER_WORD);
    for (; n > 0; count++) {
        indices[count] = fibonacci_word_index(n);
        n -= fibonacci_words[indices[count]];
    }
    while (count > 0)
        if (!sink->accept(sink, offset + indices[--count]))
            return false;
    return true;
}

static mpz_ptr inverse_for(struct work *work, size_t point, const struct level *wider)
{
    if (!wider)
        return golden_fraction(work, point);
    mpz_ptr inverse = number_variable(work, point);
    mpz_fdiv_q_2exp(inverse, wider->inverse, wider->point - point);
    return inverse;
}

static struct level make_level(struct work *work, size_t places, const struct level *wider)
{
    const size_t bits = fibonacci_bits(places + 3);
    /* m / phi is over 1/(3m) from any integer, and is computed to within 2m / 2^point. */
    const size_t point = 2 * bits + 3;
    struct level level = {
        .places = places,
        .fibonacci = number_variable(work, bits),
        .next = number_variable(work, bits),
        .lucas = number_variable(work, bits),
        .point = point,
        .inverse = inverse_for(work, point, wider),
        .upper = number_variable(work, bits),
        .lower = number_variable(work, 2 * bits),
    };
    number_charge_product(work, bits);
    mpz_fib2_ui(level.next, level.fibonacci, places + 1);
    mpz_mul_2exp(level.lucas, level.next, 1);
    mpz_sub(level.lucas, level.lucas, level.fibonacci);
    return level;
}

/* Lowers A by 1, which gives back F(b+1), and F(b) too when A' falls with it. */
static void step_down(const struct expansion *expansion, const struct level *level)
{
    const int parity = mpz_tstbit(expansion->fixed, level->point);
    mpz_sub_ui(level->upper, level->upper, 1);
    mpz_sub(expansion->fixed, expansion->fixed, level->inverse);
    mpz_add(level->lower, level->lower, level->next);
    if (mpz_tstbit(expansion->fixed, level->point) != parity)
        mpz_add(level->lower, level->lower, level->fibonacci);
}

static void split(const struct expansion *expansion, const struct level *level, mpz_srcptr n)
{
    /* The quotient is within 1 of A, so this starts at most two steps too high. */
    number_charge_product(expansion->work, 2 * level->point);
    mpz_tdiv_q(level->upper, n, level->lucas);
    mpz_add_ui(level->upper, level->upper, 1);

    number_charge_product(expansion->work, 2 * level->point);
    mpz_mul(expansion->fixed, level->upper, level->inverse);
    mpz_add(expansion->fixed, expansion->fixed, level->inverse);
    mpz_fdiv_q_2exp(expansion->lowered, expansion->fixed, level->point);

    mpz_set(level->lower, n);
    mpz_submul(level->lower, level->upper, level->next);
    mpz_submul(level->lower, expansion->lowered, level->fibonacci);
    while (mpz_sgn(level->lower) < 0)
        step_down(expansion, level);
}

/* n has at most twice the places of the level at `depth`. Returns whether more is wanted. */
static bool expand(const struct expansion *expansion, size_t depth, mpz_srcptr n, size_t offset)
{
    if (mpz_fits_ulong_p(n))
        return expand_word(expansion->work, mpz_get_ui(n), offset, expansion->sink);
    const struct level *level = &expansion->levels[depth];
    split(expansion, level, n);
    return expand(expansion, depth + 1, level->lower, offset) &&
           expand(expansion, depth + 1, level->upper, offset + level->places);
}

static void expand_big(struct work *work, struct number n, struct index_sink *sink)
{
    struct level levels[MOST_LEVELS];
    size_t places = (size_t)fibonacci_level(n); /* the largest index is at most one more */
    size_t depth = 0;
    do {
        places = (places + 1) / 2;
        levels[depth] = make_level(work, places, depth > 0 ? &levels[depth - 1] : NULL);
        depth++;
    } while (places > WORD_PLACES);

    const struct expansion expansion = {
        .work = work,
        .sink = sink,
        .levels = levels,
        .fixed = number_variable(work, 2 * levels[0].point),
        .lowered = number_variable(work, levels[0].point),
    };
    struct number_view view;
    expand(&expansion, 0, number_integer(work, n, &view), 0);
}

void zeckendorf_expand(struct work *work, struct number n, struct index_sink *sink)
{
    if (number_is_word(n))
        expand_word(work, n.word, 0, sink);
    else
        expand_big(work, n, sink);
}
