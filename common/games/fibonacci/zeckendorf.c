/*
 * Zeckendorf's expansion of a huge number, and its smallest term.
 *
 * The greedy algorithm takes time quadratic in the digits. Both methods here are faster, and rest
 * on one fact: multiplying by the golden ratio phi takes each Fibonacci number almost exactly to
 * the next. So the smallest term of n can be read from how far n phi is from an integer. And
 * dividing by phi shifts an expansion by one place, which lets the whole expansion be found by
 * divide and conquer, as in a conversion between bases. Each method is explained where its code
 * begins.
 */
#include "games/fibonacci/zeckendorf.h"

#include <math.h>

enum {
    CONSTANT_POINT = 128,
    /*
     * A step of Newton's method turns an error e into 1.35 e^2, which these bits keep below the
     * last place.
     */
    GUARD_BITS = 4,
    WORD_PLACES = 91, /* any number of so many places fits in a word */
    STEPS_PER_WORD = 200,
    MOST_LEVELS = 64,
};

#define LOG2_PHI       0.69424191363061730
#define LOG2_ROOT_FIVE 1.16096404744368117

/* 2^128 / phi, rounded down. */
#define GOLDEN_FRACTION_128                                                                        \
    ((__uint128_t)UINT64_C(0x9e3779b97f4a7c15) << 64 | UINT64_C(0xf39cc0605cedc834))

/* Newton's method on x^2 + x = 1. It needs no division, since 1 / (2x + 1) is (2x + 1) / 5. */
mpz_ptr zeckendorf_golden_fraction(struct work *work, size_t point)
{
    mpz_ptr result = number_variable(work, point);
    if (point <= CONSTANT_POINT) {
        const __uint128_t constant = GOLDEN_FRACTION_128;
        mpz_import(result, 1, 1, sizeof constant, 0, 0, &constant);
        mpz_fdiv_q_2exp(result, result, CONSTANT_POINT - point);
        return result;
    }
    const struct number_mark mark = number_mark(work);
    const size_t half = point / 2 + GUARD_BITS;
    const mpz_srcptr x = zeckendorf_golden_fraction(work, half);
    mpz_ptr step = number_variable(work, 2 * half + GMP_NUMB_BITS);
    number_charge_product(work, point);

    mpz_setbit(result, half);
    mpz_sub(step, result, x);
    mpz_mul_2exp(step, step, half);
    mpz_submul(step, x, x);      /* 1 - x - x^2 */
    mpz_addmul_ui(result, x, 2); /* 2x + 1 */
    mpz_mul(step, step, result);
    mpz_fdiv_q_2exp(step, step, 3 * half - point);
    mpz_fdiv_q_ui(step, step, 5);

    mpz_mul_2exp(result, x, point - half);
    mpz_add(result, result, step);
    number_release(work, mark, NULL, 0);
    return result;
}

/*
 * The smallest Zeckendorf term, without the expansion.
 *
 * Call the distance from n phi to the nearest integer, with its sign, the drift of n. F(k) has the
 * drift -(-1/phi)^k, and drifts add, so the smallest term outweighs all the others: its index k is
 * odd when the drift is positive, and phi^(-k-1) < |drift| < phi^(-k+1). Here 1 may come out as
 * F(1).
 */

/*
 * Each test below is the sign of the drift of some m < 3n. That drift exceeds 1/(3m) and its error
 * is under m / 2^128, so the sign is right for any n under this bound.
 */
static const uint64_t fixed_point_bound = UINT64_C(1) << 61;

static size_t smallest_by_fixed_point(uint64_t n)
{
    const bool negative = n * GOLDEN_FRACTION_128 >> 127;
    size_t k = negative ? 2 : 1;
    /* Adding F(k+1) takes phi^(-k-1) off the drift's size: k is right if the sign survives that. */
    while ((bool)((n + fibonacci_words[k + 1]) * GOLDEN_FRACTION_128 >> 127) != negative)
        k += 2;
    return k;
}

static size_t smallest_of_word(uint64_t n)
{
    while (n >= fixed_point_bound) {
        const size_t largest = fibonacci_word_index(n);
        n -= fibonacci_words[largest];
        if (n == 0)
            return largest;
    }
    return smallest_by_fixed_point(n);
}

struct drift {
    bool negative; /* exact */
    double level;  /* |drift| = phi^-level, to within FIBONACCI_LEVEL_MARGIN */
};

static double log2_of_size(mpz_srcptr integer)
{
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, integer);
    return log2(fabs(mantissa)) + (double)exponent;
}

/*
 * With t the integer of n's parity nearest to n sqrt(5), the drift is (n sqrt(5) - t) / 2, which is
 * (5 n^2 - t^2) / (2 (n sqrt(5) + t)). The numerator is exact, so nothing is lost to cancellation.
 */
static struct drift exact_drift(struct work *work, mpz_srcptr integer)
{
    const size_t bits = 2 * mpz_sizeinbase(integer, 2) + 3;
    const struct number_mark mark = number_mark(work);
    mpz_ptr excess = number_variable(work, bits);
    mpz_ptr root = number_variable(work, bits / 2);

    number_charge_product(work, bits);
    mpz_mul(excess, integer, integer);
    mpz_mul_ui(excess, excess, 5);
    number_charge_product(work, bits);
    mpz_sqrtrem(root, excess, excess);
    if (mpz_odd_p(root) != mpz_odd_p(integer)) { /* then t is the root plus 1 */
        mpz_submul_ui(excess, root, 2);
        mpz_sub_ui(excess, excess, 1);
    }

    const double log2_drift = log2_of_size(excess) - log2_of_size(integer) - LOG2_ROOT_FIVE - 2;
    const struct drift drift = {mpz_sgn(excess) < 0, -log2_drift / LOG2_PHI};
    number_release(work, mark, NULL, 0);
    return drift;
}

/*
 * The drift times 2^128, to within 2^32. Of the product of n and 1 / phi only the limbs just below
 * the point matter, and each limb of n gives to those through three limbs of 1 / phi.
 */
static __int128_t rough_drift(struct work *work, mpz_srcptr integer)
{
    const size_t size = mpz_size(integer);
    const struct number_mark mark = number_mark(work);
    const mp_limb_t *fraction =
        mpz_limbs_read(zeckendorf_golden_fraction(work, (size + 2) * GMP_NUMB_BITS));
    const mp_limb_t *limbs = mpz_limbs_read(integer);
    mp_limb_t sum[3] = {0};
    for (size_t i = 0; i < size; i++)
        mpn_addmul_1(sum, &fraction[size - 1 - i], 3, limbs[i]);
    number_release(work, mark, NULL, 0);
    return (__int128_t)((__uint128_t)sum[2] << GMP_NUMB_BITS | sum[1]);
}

/*
 * A rough drift is enough if it is so much larger than its error that its level is within the
 * margin.
 */
static bool settle_drift(__int128_t scaled, double error, struct drift *drift)
{
    const double rough = (double)scaled;
    *drift = (struct drift){rough < 0, (128 - log2(fabs(rough))) / LOG2_PHI};
    return fabs(rough) > error * 0x1p16;
}

/*
 * A large smallest term makes the drift tiny. So the methods are tried from the roughest to the
 * exact one.
 */
static struct drift drift_of(struct work *work, struct number n)
{
    const struct span text = number_unconverted(n);
    __int128_t scaled = 0;
    struct drift drift;
    if (zeckendorf_drift_of_text(work, text, &scaled) &&
        settle_drift(scaled, 0x1p51 * (double)text.length, &drift))
        return drift;
    struct number_view view;
    const mpz_srcptr integer = number_integer(work, n, &view);
    return settle_drift(rough_drift(work, integer), 0x1p32, &drift) ? drift
                                                                    : exact_drift(work, integer);
}

static size_t smallest_of_big(struct work *work, struct number n)
{
    const struct drift drift = drift_of(work, n);
    const size_t nearest = (size_t)lround(drift.level);
    if ((nearest % 2 == 0) == drift.negative)
        return nearest;
    if (fabs(drift.level - (double)nearest) > FIBONACCI_LEVEL_MARGIN)
        return drift.level < (double)nearest ? nearest - 1 : nearest + 1;

    /* Too close to call in doubles. The drift exceeds F(nearest)'s if their sum keeps its sign. */
    const struct number_mark mark = number_mark(work);
    const struct drift sum = drift_of(work, number_add(work, n, fibonacci_number(work, nearest)));
    number_release(work, mark, NULL, 0);
    return sum.negative == drift.negative ? nearest - 1 : nearest + 1;
}

size_t zeckendorf_smallest(struct work *work, struct number n)
{
    const size_t index = number_is_word(n) ? smallest_of_word(n.word) : smallest_of_big(work, n);
    return index == 1 ? 2 : index;
}

/*
 * The whole Zeckendorf expansion, by halves.
 *
 * Moving each term of a number A up by b places gives F(b+1) A + F(b) A', where A' is A moved down
 * one place, which is (A+1) / phi rounded down. The upper half of n is the largest A that still
 * fits in n when moved up, and the lower half is what is left.
 */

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

struct halving {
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
        return zeckendorf_golden_fraction(work, point);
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
static void step_down(const struct halving *halving, const struct level *level)
{
    const int parity = mpz_tstbit(halving->fixed, level->point);
    mpz_sub_ui(level->upper, level->upper, 1);
    mpz_sub(halving->fixed, halving->fixed, level->inverse);
    mpz_add(level->lower, level->lower, level->next);
    if (mpz_tstbit(halving->fixed, level->point) != parity)
        mpz_add(level->lower, level->lower, level->fibonacci);
}

static void split(const struct halving *halving, const struct level *level, mpz_srcptr n)
{
    /* The quotient is within 1 of A, so this starts at most two steps too high. */
    number_charge_product(halving->work, 2 * level->point);
    mpz_tdiv_q(level->upper, n, level->lucas);
    mpz_add_ui(level->upper, level->upper, 1);

    number_charge_product(halving->work, 2 * level->point);
    mpz_mul(halving->fixed, level->upper, level->inverse);
    mpz_add(halving->fixed, halving->fixed, level->inverse);
    mpz_fdiv_q_2exp(halving->lowered, halving->fixed, level->point);

    mpz_set(level->lower, n);
    mpz_submul(level->lower, level->upper, level->next);
    mpz_submul(level->lower, halving->lowered, level->fibonacci);
    while (mpz_sgn(level->lower) < 0)
        step_down(halving, level);
}

/* n has at most twice the places of the level at `depth`. Returns whether more is wanted. */
static bool expand(const struct halving *halving, size_t depth, mpz_srcptr n, size_t offset)
{
    if (mpz_fits_ulong_p(n))
        return expand_word(halving->work, mpz_get_ui(n), offset, halving->sink);
    const struct level *level = &halving->levels[depth];
    split(halving, level, n);
    return expand(halving, depth + 1, level->lower, offset) &&
           expand(halving, depth + 1, level->upper, offset + level->places);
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

    const struct halving halving = {
        .work = work,
        .sink = sink,
        .levels = levels,
        .fixed = number_variable(work, 2 * levels[0].point),
        .lowered = number_variable(work, levels[0].point),
    };
    struct number_view view;
    expand(&halving, 0, number_integer(work, n, &view), 0);
}

void zeckendorf_expand(struct work *work, struct number n, struct index_sink *sink)
{
    if (number_is_word(n))
        expand_word(work, n.word, 0, sink);
    else
        expand_big(work, n, sink);
}
