/*
 * Converts to and from Zeckendorf's and Pell's numerations by divide and conquer.
 *
 * Their weights obey W(i+2) = m W(i+1) + W(i). Let U obey that too, with U(0) = 0 and U(1) = 1, and
 * let r be the root of r^2 = m r + 1. For m = 1, those are the Fibonacci numbers and the golden
 * ratio. Moving each term of a number A up by b places gives U(b+1) A + U(b) A', where A' is A
 * moved down one place, which is (A+1) / r rounded down. The upper half of n is the largest A that
 * still fits in n when moved up, and the lower half is what is left.
 */
#include "automata/halving.h"

#include <math.h>

enum {
    LEAST_NEWTON_POINT = 512,
    /* Newton's method turns an error e into 1.35 e^2, which these bits keep below the last place.
     */
    GUARD_BITS = 4,
    WORD_WEIGHTS = 93,      /* Zeckendorf's weights below 2^64, and one more */
    MOST_SHORT_PLACES = 46, /* so many digits fit a word, in either numeration */
    STEPS_PER_WORD = 200,
    MOST_LEVELS = 40,
};

/*
 * 1/r is (sqrt(m^2 + 4) - m) / 2. Newton's method on x^2 + m x = 1 costs half as much as a long
 * square root. It needs no division, since 1 / (2x + m) is (2x + m) / (m^2 + 4).
 */
mpz_ptr halving_inverse_ratio(struct work *work, struct numeration numeration, size_t point)
{
    const unsigned long m = numeration.multiplier;
    const size_t half = point / 2 + GUARD_BITS;
    mpz_ptr result = number_variable(work, point);
    const struct number_mark mark = number_mark(work);
    mpz_ptr step = number_variable(work, 2 * point + GMP_NUMB_BITS);
    number_charge_product(work, point);
    mpz_set_ui(result, m);
    if (point < LEAST_NEWTON_POINT) {
        mpz_set_ui(step, m * m + 4);
        mpz_mul_2exp(step, step, 2 * point - 2);
        mpz_sqrt(step, step);
        mpz_mul_2exp(result, result, point - 1);
        mpz_sub(result, step, result);
    } else {
        const mpz_srcptr x = halving_inverse_ratio(work, numeration, half);
        mpz_mul_2exp(result, result, half);
        mpz_add(result, result, x);
        mpz_setbit(step, 2 * half);
        mpz_submul(step, result, x); /* 1 - m x - x^2 */
        mpz_add(result, result, x);  /* 2x + m */
        mpz_mul(step, step, result);
        mpz_fdiv_q_2exp(step, step, 3 * half - point);
        mpz_fdiv_q_ui(step, step, m * m + 4);
        mpz_mul_2exp(result, x, point - half);
        mpz_add(result, result, step);
    }
    number_release(work, mark, NULL, 0);
    return result;
}

/* What it takes to split numbers of 2b places in two. */
struct level {
    size_t places;   /* b */
    mpz_ptr u;       /* U(b) */
    mpz_ptr next;    /* U(b+1) */
    mpz_ptr lucas;   /* U(b-1) + U(b+1), the integer nearest to r^b */
    size_t point;    /* enough binary places to make A' exact */
    mpz_ptr inverse; /* 2^point / r, to within 2 */
    mpz_ptr upper;   /* the halves of the number in hand */
    mpz_ptr lower;
};

struct halving {
    struct work *work;
    struct numeration numeration;
    struct level levels[MOST_LEVELS]; /* each has twice the places of the one before */
    size_t count;
    mpz_ptr fixed;   /* (A+1) / r, in fixed point */
    mpz_ptr lowered; /* A' */
    struct index_sink *sink;
};

static double log2_of_ratio(struct numeration numeration)
{
    const double m = numeration.multiplier;
    return log2((m + sqrt(m * m + 4)) / 2);
}

static void add_level(struct halving *halving, size_t places)
{
    struct work *work = halving->work;
    const unsigned m = halving->numeration.multiplier;
    const size_t bits = (size_t)((double)places * log2_of_ratio(halving->numeration)) + GUARD_BITS;
    /* A / r is over 1/(4A) from any integer, and is computed to within 2A / 2^point. */
    const size_t point = 2 * bits + 3;
    struct level *level = &halving->levels[halving->count++];
    *level = (struct level){
        .places = places,
        .u = number_variable(work, bits),
        .next = number_variable(work, bits),
        .lucas = number_variable(work, bits),
        .point = point,
        .inverse = number_variable(work, point),
        .upper = number_variable(work, bits),
        .lower = number_variable(work, 2 * bits),
    };
    number_charge_product(work, 2 * bits);
    if (halving->count > 1) {
        const struct level *half = level - 1;
        mpz_mul(level->u, half->u, half->lucas);
        mpz_mul(level->next, half->u, half->u);
        mpz_addmul(level->next, half->next, half->next);
    } else {
        mpz_set_ui(level->next, 1);
        for (size_t i = 0; i < places; i++) {
            mpz_addmul_ui(level->u, level->next, m);
            mpz_swap(level->u, level->next);
        }
    }
    mpz_mul_2exp(level->lucas, level->next, 1);
    mpz_submul_ui(level->lucas, level->u, m);
}

/* Makes the levels for numerals of so many places. */
static void prepare(struct halving *halving, size_t places)
{
    size_t first = (places + 1) / 2;
    while (first > MOST_SHORT_PLACES)
        first = (first + 1) / 2;
    for (size_t half = first; half < places; half *= 2)
        add_level(halving, half);
    const size_t point = halving->levels[halving->count - 1].point;
    const mpz_srcptr inverse = halving_inverse_ratio(halving->work, halving->numeration, point);
    for (size_t i = 0; i < halving->count; i++)
        mpz_fdiv_q_2exp(halving->levels[i].inverse, inverse, point - halving->levels[i].point);
    halving->fixed = number_variable(halving->work, 2 * point);
    halving->lowered = number_variable(halving->work, point);
}

/* Sets `lowered` to the level's upper half plus `raise`, divided by r. */
static void lower_upper(const struct halving *halving, const struct level *level, bool raise)
{
    number_charge_product(halving->work, 2 * level->point);
    mpz_mul(halving->fixed, level->upper, level->inverse);
    mpz_addmul_ui(halving->fixed, level->inverse, raise);
    mpz_fdiv_q_2exp(halving->lowered, halving->fixed, level->point);
}

static void split(const struct halving *halving, const struct level *level, mpz_srcptr n)
{
    /* The quotient is within 1 of A, so this starts at most two steps too high. */
    number_charge_product(halving->work, 2 * level->point);
    mpz_tdiv_q(level->upper, n, level->lucas);
    mpz_add_ui(level->upper, level->upper, 1);
    lower_upper(halving, level, true);
    mpz_set(level->lower, n);
    mpz_submul(level->lower, level->upper, level->next);
    mpz_submul(level->lower, halving->lowered, level->u);
    /* Lowering A by 1 gives back U(b+1), and U(b) too when A' falls with it. */
    while (mpz_sgn(level->lower) < 0) {
        const int parity = mpz_tstbit(halving->fixed, level->point);
        mpz_sub_ui(level->upper, level->upper, 1);
        mpz_sub(halving->fixed, halving->fixed, level->inverse);
        mpz_add(level->lower, level->lower, level->next);
        if (mpz_tstbit(halving->fixed, level->point) != parity)
            mpz_add(level->lower, level->lower, level->u);
    }
}

static bool expand_word(unsigned m, uint64_t n, size_t offset, struct index_sink *sink)
{
    uint64_t weights[WORD_WEIGHTS] = {1, 2};
    size_t top = 1;
    while (weights[top] < n && !__builtin_mul_overflow(weights[top], m, &weights[top + 1]) &&
           !__builtin_add_overflow(weights[top + 1], weights[top - 1], &weights[top + 1]))
        top++;
    uint8_t places[WORD_WEIGHTS];
    size_t count = 0;
    for (size_t place = top + 1; place-- > 0;)
        for (unsigned i = 0; i < m; i++) {
            const bool fits = n >= weights[place]; /* a branch on it would be mispredicted */
            n -= fits * weights[place];
            places[count] = (uint8_t)place;
            count += fits;
        }
    while (count > 0)
        if (!sink->accept(sink, offset + places[--count]))
            return false;
    return true;
}

/* n has about twice the places of the last of the first `levels`. Says whether more is wanted. */
static bool expand(const struct halving *halving, size_t levels, mpz_srcptr n, size_t offset)
{
    work_charge(halving->work, STEPS_PER_WORD);
    if (mpz_fits_ulong_p(n))
        return expand_word(halving->numeration.multiplier, mpz_get_ui(n), offset, halving->sink);
    const struct level *level = &halving->levels[levels - 1];
    split(halving, level, n);
    return expand(halving, levels - 1, level->lower, offset) &&
           expand(halving, levels - 1, level->upper, offset + level->places);
}

void halving_expand(struct work *work, struct numeration numeration, struct number n, size_t offset,
                    struct index_sink *sink)
{
    if (number_is_word(n)) {
        expand_word(numeration.multiplier, n.word, offset, sink);
        return;
    }
    struct halving halving = {work, numeration, .sink = sink};
    prepare(&halving, (size_t)((double)number_bits(work, n) / log2_of_ratio(numeration)) + 2);
    expand(&halving, halving.count, number_integer(work, n, &(struct number_view){0}), offset);
}

static uint64_t read_word(unsigned m, const uint8_t *digits, size_t length)
{
    uint64_t value = 0;
    for (uint64_t shifted = 0; length-- > 0;) {
        const uint64_t twice_shifted = m * shifted + value;
        value = shifted + digits[length];
        shifted = twice_shifted + 2 * (uint64_t)digits[length];
    }
    return value;
}

static void join(const struct halving *halving, size_t levels, const uint8_t *digits, size_t length,
                 mpz_ptr n)
{
    work_charge(halving->work, STEPS_PER_WORD);
    if (length <= MOST_SHORT_PLACES) {
        mpz_set_ui(n, read_word(halving->numeration.multiplier, digits, length));
        return;
    }
    while (halving->levels[levels - 1].places >= length)
        levels--;
    const struct level *level = &halving->levels[levels - 1];
    const size_t half = level->places;
    join(halving, levels - 1, digits, half, n);
    join(halving, levels - 1, digits + half, length - half, level->upper);
    /* A numeral may not end in Pell's 2. Then A - 1 is one, and the last 1 has no lower place. */
    lower_upper(halving, level, digits[half] < 2);
    mpz_addmul(n, level->upper, level->next);
    mpz_addmul(n, halving->lowered, level->u);
}

struct number halving_read(struct work *work, struct numeration numeration, const uint8_t *digits,
                           size_t length)
{
    if (length <= MOST_SHORT_PLACES)
        return number_of(read_word(numeration.multiplier, digits, length));
    struct halving halving = {work, numeration, .count = 0};
    prepare(&halving, length);
    mpz_ptr n = number_variable(work, halving.levels[halving.count - 1].point);
    join(&halving, halving.count, digits, length, n);
    return number_from_integer(work, n);
}
