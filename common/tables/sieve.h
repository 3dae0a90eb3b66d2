/* The primes, from a shared table. */
#pragma once

#include "base/work.h"

/* It knows the numbers below `length`, until the request ends. */
struct sieve {
    const uint64_t *composite;
    size_t length;
};

struct sieve sieve_reach(struct work *work, size_t length);

static inline bool sieve_is_prime(struct sieve sieve, size_t n)
{
    return !(sieve.composite[n / 64] >> n % 64 & 1);
}
