/*
 * The smallest term of Zeckendorf's expansion, without the expansion.
 *
 * Multiplying by the golden ratio phi takes each Fibonacci number almost exactly to the next. Call
 * the distance from n phi to the nearest integer, with its sign, the *drift* of n. F(k) has the
 * drift -(-1/phi)^k, and drifts add, so the smallest term outweighs all the others: its index k is
 * odd when the drift is positive, and phi^(-k-1) < |drift| < phi^(-k+1). Here 1 may come out as
 * F(1).
 */
#include "games/fibonacci/zeckendorf.h"

#include <math.h>

#define LOG2_PHI       0.69424191363061730
#define LOG2_ROOT_FIVE 1.16096404744368117

/* 2^128 / phi, rounded down. */
#define GOLDEN_FRACTION_128                                                                        \
    ((__uint128_t)UINT64_C(0x9e3779b97f4a7c15) << 64 | UINT64_C(0xf39cc0605cedc834))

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
    const mp_limb_t *fraction = mpz_limbs_read(
        halving_inverse_ratio(work, NUMERATION_ZECKENDORF, (size + 2) * GMP_NUMB_BITS));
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
