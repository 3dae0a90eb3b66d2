/*
 * Primes, prime factors and divisors of any 63-bit number.
 *
 * A shared table has the least prime factor of each small number. Others are left to trial division
 * and Pollard's method. Once those have cost as much as a longer table would, the table grows.
 */
#include "language/factors.h"

#include <gmp.h>
#include <sys/param.h>

#include "language/arithmetic.h"
#include "tables/table.h"

enum {
    SEGMENT = 1 << 15,   /* odd numbers that are sieved at once, in the processor's cache */
    SMALL = 2 * SEGMENT, /* a number below this is quick to sieve, or to test by division */
    MOST_SIEVED = 1 << 27,
    LAST_TRIAL = 1 << 8,
    STEPS_PER_SIEVED = 2, /* number, odd or even */
    STEPS_PER_FACTOR = 8,
    STEPS_PER_PRODUCT = 10,
    PRODUCTS_PER_GCD = 32,
    BAILLIE_PSW = 24, /* asks GMP for that test alone, which no composite of 64 bits passes */
    STEPS_PER_PRIME = 5000,
    STEPS_PER_COMPOSITE = 300,
};

/* The sieve of Eratosthenes. Smaller primes come later, so that the least factor stays. */
static void sieve_segment(uint16_t *least, size_t from, size_t to)
{
    for (size_t p = (size_t)isqrt(2 * (int64_t)to, 0, &(unsigned){0}) | 1; p > 1; p -= 2) {
        if (from > 0 && least[p / 2] != 0)
            continue;
        const size_t square = p * p / 2;
        for (size_t i = square >= from ? square : from + p - 1 - (from - 1 - square) % p; i < to;
             i += p)
            least[i] = (uint16_t)p;
    }
    if (from == 0)
        least[0] = 1;
}

static void extend_factors(struct work *work, struct table *table, size_t wanted)
{
    uint16_t *least = table_reserve(work, table, howmany(wanted, SEGMENT), SEGMENT * sizeof *least);
    for (size_t from = table_peek(table).length; from < wanted; from += SEGMENT) {
        work_charge(work, 2 * STEPS_PER_SIEVED * SEGMENT);
        sieve_segment(least, from, from + SEGMENT);
        table_publish(table, from + SEGMENT);
    }
}

/* Whether the table has n, after it has grown if that is due. */
static bool has(struct work *work, struct factor_table *factors, uint64_t n)
{
    static const struct table_kind kind = {.extend = extend_factors};
    if (n < factors->end)
        return true;
    const uint64_t end = MIN(n + n / 2 + 1, MOST_SIEVED);
    if (factors->stays_empty || n >= end)
        return false;
    if (n >= SMALL && (factors->credit < n || !work_can_hold(work, 4 * end)))
        return false;
    const struct table_view view = table_reach(work, table_open(work, &kind, NULL, 0), end / 2 + 1);
    *factors = (struct factor_table){
        .least = view.items, .end = 2 * view.length, .credit = factors->credit + end};
    return true;
}

static void charge(struct work *work, struct factor_table *table, uint64_t steps)
{
    work_charge(work, steps);
    table->credit += steps;
}

static uint64_t product_modulo(uint64_t a, uint64_t b, uint64_t n)
{
    return (uint64_t)((__uint128_t)a * b % n);
}

bool rule_is_prime(struct work *work, struct factor_table *table, int64_t n)
{
    if (n < 2)
        return false;
    if (has(work, table, (uint64_t)n))
        return factor_table_is_prime(*table, (uint64_t)n);
    const mp_limb_t limb = (mp_limb_t)n;
    mpz_t view;
    const bool is_prime = mpz_probab_prime_p(mpz_roinit_n(view, &limb, 1), BAILLIE_PSW);
    charge(work, table, is_prime && n >= SMALL ? STEPS_PER_PRIME : STEPS_PER_COMPOSITE);
    return is_prime;
}

/* Pollard's rho, on the walk x -> x^2 + c. It gives n itself where the walk is unlucky. */
static int64_t walk_to_factor(struct work *work, uint64_t n, uint64_t c)
{
    uint64_t x = 2;
    uint64_t anchor = x;
    uint64_t product = 1;
    for (uint64_t step = 1;; step++) {
        work_charge(work, 2 * STEPS_PER_PRODUCT);
        x = (product_modulo(x, x, n) + c) % n;
        const uint64_t next = product_modulo(product, x > anchor ? x - anchor : anchor - x, n);
        product = next ? next : product;
        if (next == 0 || step % PRODUCTS_PER_GCD == 0) {
            unsigned faults = 0;
            const int64_t common = gcd((int64_t)product, (int64_t)n, &faults);
            if (common > 1 || next == 0)
                return common > 1 ? common : (int64_t)n;
        }
        if ((step & (step - 1)) == 0)
            anchor = x;
    }
}

/* Adds the prime factors of n to the `count` that are there, in their places. */
static size_t add_large_factors(struct work *work, struct factor_table *table, int64_t n,
                                int64_t *primes, size_t count)
{
    if (rule_is_prime(work, table, n)) {
        size_t place = count;
        for (; place > 0 && primes[place - 1] > n; place--)
            primes[place] = primes[place - 1];
        primes[place] = n;
        return count + 1;
    }
    int64_t factor = n;
    for (uint64_t c = 1; factor == n; c++)
        factor = walk_to_factor(work, (uint64_t)n, c);
    count = add_large_factors(work, table, factor, primes, count);
    return add_large_factors(work, table, n / factor, primes, count);
}

size_t rule_factorise(struct work *work, struct factor_table *table, int64_t n, int64_t *primes)
{
    size_t count = 0;
    for (; n % 2 == 0; n /= 2)
        primes[count++] = 2;
    for (int64_t trial = 3; trial < LAST_TRIAL && n > 1 && !has(work, table, (uint64_t)n);
         trial += 2) {
        charge(work, table, STEPS_PER_FACTOR);
        for (; n % trial == 0; n /= trial)
            primes[count++] = trial;
    }
    if (n > 1 && !has(work, table, (uint64_t)n))
        return add_large_factors(work, table, n, primes, count);
    for (uint32_t rest = (uint32_t)n; rest > 1; rest /= (uint32_t)primes[count++])
        primes[count] = table->least[rest / 2] ? table->least[rest / 2] : rest;
    work_charge(work, STEPS_PER_FACTOR * count);
    return count;
}

size_t rule_count_divisors(const int64_t *primes, size_t count)
{
    size_t divisors = 1;
    size_t before = 1; /* of the product of the smaller primes */
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && primes[i] != primes[i - 1])
            before = divisors;
        divisors += before;
    }
    return divisors;
}

/*
 * Takes in one prime factor p at a time. The new divisors are the old ones that p does not divide,
 * and p times each old one. Both lists rise, so they are merged.
 */
void rule_list_divisors(const int64_t *primes, size_t count, int64_t *divisors)
{
    int64_t *coprime = divisors + rule_count_divisors(primes, count);
    size_t coprime_count = 0;
    size_t length = 1;
    divisors[0] = 1;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || primes[i] != primes[i - 1]) {
            memcpy(coprime, divisors, length * sizeof *divisors);
            coprime_count = length;
        }
        size_t plain = coprime_count;
        size_t scaled = length;
        length += coprime_count;
        while (scaled > 0) { /* 1 is the least, so `plain` outlasts it */
            const int64_t multiple = divisors[scaled - 1] * primes[i];
            const bool is_plain = coprime[plain - 1] > multiple;
            divisors[plain + scaled - 1] = is_plain ? coprime[plain - 1] : multiple;
            plain -= is_plain;
            scaled -= !is_plain;
        }
        memcpy(divisors, coprime, plain * sizeof *divisors);
    }
}
