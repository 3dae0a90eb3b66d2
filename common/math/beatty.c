/* Beatty pairs, in integers: floating point only proposes a root, which is then checked. */
#include "math/beatty.h"

#include <math.h>

/* Below these, every product in this file fits 128 bits. */
static const uint64_t word_bound = UINT64_C(1) << 62;
static const uint64_t gap_bound = UINT64_C(1) << 31;

static uint64_t word_scaled_root(uint64_t n, uint64_t discriminant)
{
    const __int128_t square = (__int128_t)n * n * discriminant;
    const double guess = (double)(int64_t)n * sqrt((double)discriminant);
    int64_t root = (int64_t)guess;
    /* One step of Newton's method. The shift brings the error within a word. */
    const int64_t error = (int64_t)((square - (__int128_t)root * root) >> 16);
    root += (int64_t)((double)error * 0x1p15 / guess);
    while ((__int128_t)root * root > square)
        root--;
    while ((__int128_t)(root + 1) * (root + 1) <= square)
        root++;
    return (uint64_t)root;
}

/* floor(n sqrt(A^2 + 4)). The product is irrational, unless n is 0. */
static struct number scaled_root(struct work *work, struct number gap, struct number n)
{
    if (number_is(n, 0))
        return n;
    if (gap.word < gap_bound && (__uint128_t)n.word * (gap.word + 2) < word_bound)
        return number_of(word_scaled_root(n.word, gap.word * gap.word + 4));
    const struct number_mark mark = number_mark(work);
    const struct number discriminant =
        number_add(work, number_multiply(work, gap, gap), number_of(4));
    const struct number root =
        number_root(work, number_multiply(work, number_multiply(work, n, n), discriminant));
    number_release(work, mark, &root, 1);
    return root;
}

static struct number twice(struct work *work, struct number n)
{
    return number_add(work, n, n);
}

struct pair beatty_pair(struct work *work, struct number gap, struct number index)
{
    const struct number difference = number_multiply(work, gap, index);
    const struct number sum = number_add(work, scaled_root(work, gap, index), twice(work, index));
    const struct number lower =
        number_divide(work, number_subtract(work, sum, difference), number_of(2));
    return (struct pair){lower, number_add(work, lower, difference)};
}

/*
 * With b = a + A n, the equation of x turns a <= n x into a b <= n (a + b). So a = floor(n x) when
 * that holds for (a, b) and fails for (a + 1, b + 1).
 */
static bool is_pair_at(struct work *work, struct pair pair, struct number index)
{
    if (pair.upper.word < word_bound) {
        const __int128_t a = pair.lower.word;
        const __int128_t b = pair.upper.word;
        const __int128_t n = index.word;
        return a * b <= n * (a + b) && (a + 1) * (b + 1) > n * (a + b + 2);
    }
    const struct number sum = number_add(work, pair.lower, pair.upper);
    const struct number product = number_multiply(work, pair.lower, pair.upper);
    const struct number bound = number_multiply(work, index, sum);
    return !number_less(work, bound, product) &&
           !number_less(work, number_add(work, product, sum),
                        number_add(work, bound, twice(work, index)));
}

bool beatty_is_pair(struct work *work, struct number gap, struct pair pair)
{
    const struct number difference = number_subtract(work, pair.upper, pair.lower);
    const struct number index = number_divide(work, difference, gap);
    return number_equal(work, number_multiply(work, index, gap), difference) &&
           is_pair_at(work, pair, index);
}

/* Upper members are floor(n y), with 1 / y = (A + 2 - sqrt(A^2 + 4)) / 2A: count by a ceiling. */
struct number beatty_count_uppers(struct work *work, struct number gap, struct number bound)
{
    if (number_is(bound, 0))
        return bound;
    const struct number whole = number_multiply(work, bound, number_add(work, gap, number_of(2)));
    const struct number scaled =
        number_previous(work, number_subtract(work, whole, scaled_root(work, gap, bound)));
    return number_next(work, number_divide(work, number_divide(work, scaled, number_of(2)), gap));
}

/* Every number below the bound is a lower or an upper member, and 0 is both. */
struct number beatty_count_lowers(struct work *work, struct number gap, struct number bound)
{
    if (number_is(bound, 0))
        return bound;
    return number_subtract(work, number_next(work, bound), beatty_count_uppers(work, gap, bound));
}

FLAT struct number beatty_partner(struct work *work, struct number gap, struct number n)
{
    const struct number last =
        number_previous(work, beatty_count_uppers(work, gap, number_next(work, n)));
    const struct number below = number_subtract(work, n, number_multiply(work, gap, last));
    if (is_pair_at(work, (struct pair){below, n}, last))
        return below;
    return number_add(work, n, number_multiply(work, gap, number_subtract(work, n, last)));
}

/* 1 / phi = phi - 1. */
struct number beatty_golden_quotient(struct work *work, struct number n)
{
    return number_subtract(work, beatty_pair(work, number_of(1), n).lower, n);
}
