/* Primes, prime factors and divisors of any 63-bit number. */
#pragma once

#include "tables/sieve.h"

/* The sieve starts zeroed, and grows as it is needed. */

bool rule_is_prime(struct work *work, struct sieve *sieve, int64_t n);

enum {
    RULE_MOST_FACTORS = 63,
};

/* Stores the prime factors of n >= 1, rising and with their repeats, and says how many. */
size_t rule_factorise(struct work *work, struct sieve *sieve, int64_t n, int64_t *primes);

size_t rule_count_divisors(const int64_t *primes, size_t count);

/* Stores the divisors of their product, rising. `divisors` has room for twice as many. */
void rule_list_divisors(const int64_t *primes, size_t count, int64_t *divisors);
