/* Primes, prime factors and divisors of any 63-bit number. */
#include "language/factors.h"

#include <gmp.h>
#include <sys/param.h>

#include "language/arithmetic.h"

enum {
    SIEVED = 1 << 22,    /* numbers below this are looked up */
    LAST_TRIAL = 1 << 8, /* larger factors are left to Pollard's method, if they are not sieved */
    STEPS_PER_PRODUCT = 10,
    PRODUCTS_PER_GCD = 32,
    BAILLIE_PSW =
        24, /* the rounds that ask GMP for that test alone: no composite of 64 bits passes */
    STEPS_PER_PRIME = 5000,
    STEPS_PER_COMPOSITE = 300,
};

static uint64_t product_modulo(uint64_t a, uint64_t b, uint64_t n)
{
    return (uint64_t)((__uint128_t)a * b % n);
}

bool rule_is_prime(struct work *work, struct sieve *sieve, int64_t n)
{
    if (n < 2)
        return false;
    if (n < SIEVED) {
        if ((size_t)n >= sieve->length)
            *sieve = sieve_reach(work, MIN(2 * (size_t)n, SIEVED));
        return sieve_is_prime(*sieve, (size_t)n);
    }
    const mp_limb_t limb = (mp_limb_t)n;
    mpz_t view;
    const bool is_prime = mpz_probab_prime_p(mpz_roinit_n(view, &limb, 1), BAILLIE_PSW);
    work_charge(work, is_prime ? STEPS_PER_PRIME : STEPS_PER_COMPOSITE);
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
static size_t add_large_factors(struct work *work, struct sieve *sieve, int64_t n, int64_t *primes,
                                size_t count)
{
    if (rule_is_prime(work, sieve, n)) {
        size_t place = count;
        for (; place > 0 && primes[place - 1] > n; place--)
            primes[place] = primes[place - 1];
        primes[place] = n;
        return count + 1;
    }
    int64_t factor = n;
    for (uint64_t c = 1; factor == n; c++)
        factor = walk_to_factor(work, (uint64_t)n, c);
    count = add_large_factors(work, sieve, factor, primes, count);
    return add_large_factors(work, sieve, n / factor, primes, count);
}

size_t rule_factorise(struct work *work, struct sieve *sieve, int64_t n, int64_t *primes)
{
    size_t count = 0;
    int64_t trial = 2;
    while (n > 1) {
        if (n < SIEVED && rule_is_prime(work, sieve, n))
            break;
        const int64_t from = trial;
        while (n % trial != 0 && (n < SIEVED || trial < LAST_TRIAL))
            trial += 1 + trial % 2;
        work_charge(work, 2 * (uint64_t)(trial - from) + 5);
        if (n % trial != 0)
            break;
        primes[count++] = trial;
        n /= trial;
    }
    return n > 1 ? add_large_factors(work, sieve, n, primes, count) : count;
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
