/* Primes, prime factors and divisors of any 63-bit number. */
#pragma once

#include "base/work.h"

/* One request's view of the table of least prime factors. It starts zeroed, and grows by itself. */
struct factor_table {
    const uint16_t *least; /* of the odd number 2i+1; 0 for a prime */
    uint64_t end;          /* it has the odd numbers below this one */
    uint64_t credit;       /* the steps spent on factors so far, which pay for a longer table */
    bool stays_empty;      /* set it where the steps must not depend on what is cached */
};

/* For n below the table's end. */
static inline bool factor_table_is_prime(struct factor_table table, uint64_t n)
{
    return ((table.least[n / 2] == 0) & n) | (n == 2);
}

bool rule_is_prime(struct work *work, struct factor_table *table, int64_t n);

enum {
    RULE_MOST_FACTORS = 63,
};

/* Stores the prime factors of n >= 1, rising and with their repeats, and says how many. */
size_t rule_factorise(struct work *work, struct factor_table *table, int64_t n, int64_t *primes);

size_t rule_count_divisors(const int64_t *primes, size_t count);

/* Stores the divisors of their product, rising. `divisors` has room for twice as many. */
void rule_list_divisors(const int64_t *primes, size_t count, int64_t *divisors);
