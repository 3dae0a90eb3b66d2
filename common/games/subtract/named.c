/* The members of the named sets: squares, Fibonacci numbers and primes. */
#include "games/subtract/subtract.h"
#include "games/subtract/take_values.h"
#include "math/fibonacci_numbers.h"

enum {
    /* A longer test for primality could not be interrupted in time. */
    LONGEST_TESTED_BITS = 4096,
    PRIMALITY_ROUNDS = 24, /* with no more than this, GMP does the Baillie-PSW test alone */
};

static void offer_squares(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    /* No request lasts for 2^32 moves. */
    for (uint64_t root = 1; root <= UINT32_MAX && root * root <= part->heaps[0].word; root++)
        if (!offer_take(sink, 0, number_of(root * root)))
            return;
}

static bool contains_square(struct work *work, const struct rules *rules UNUSED, struct number take)
{
    const struct number root = number_root(work, take);
    return number_equal(work, number_multiply(work, root, root), take);
}

const struct set_form squares_form = {offer_squares, contains_square};

static void offer_fibonacci(struct work *work, const struct part *part, struct move_sink *sink)
{
    const struct number_mark mark = number_mark(work);
    struct number pair[2] = {number_of(1), number_of(1)};
    while (!number_less(work, part->heaps[0], pair[1]) && offer_take(sink, 0, pair[1])) {
        const struct number next = number_add(work, pair[0], pair[1]);
        pair[0] = pair[1];
        pair[1] = next;
        number_release(work, mark, pair, 2);
    }
    number_release(work, mark, NULL, 0);
}

static bool contains_fibonacci(struct work *work, const struct rules *rules UNUSED,
                               struct number take)
{
    return fibonacci_is_number(work, take);
}

const struct set_form fibonacci_form = {offer_fibonacci, contains_fibonacci};

static void offer_primes(struct work *work, const struct part *part, struct move_sink *sink)
{
    struct sieve *sieve = &((struct subtract_set *)part->rules->detail)->sieve;
    for (uint64_t take = 2; take <= part->heaps[0].word; take++) {
        if (take >= sieve->length)
            *sieve = sieve_reach(work, 2 * take);
        work_charge(work, 1);
        if (sieve_is_prime(*sieve, take) && !offer_take(sink, 0, number_of(take)))
            return;
    }
}

/* Baillie-PSW is known to be right below 2^64. Past that it can prove only that a take is not. */
static bool contains_prime(struct work *work, const struct rules *rules UNUSED, struct number take)
{
    const size_t bits = number_bits(work, take);
    if (bits <= LONGEST_TESTED_BITS) {
        struct number_view view;
        work_charge(work, 10000 + bits * bits);
        const bool passes = mpz_probab_prime_p(number_integer(work, take, &view), PRIMALITY_ROUNDS);
        if (!passes || number_is_word(take))
            return passes;
    }
    work_fail(work, ERROR_LIMIT, "a take is proved prime only below 2^64, and %s is larger",
              number_brief(work, take));
}

const struct set_form primes_form = {offer_primes, contains_prime};
