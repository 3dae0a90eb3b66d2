/* The sieve of Eratosthenes, in segments that fit the processor's cache. */
#include "tables/sieve.h"

#include "tables/table.h"

enum {
    SEGMENT = 1 << 16,
};

static void sift(uint64_t *composite, size_t from, size_t to)
{
    if (from == 0)
        composite[0] = 3; /* 0 and 1 */
    for (size_t p = 2; p * p < to; p++) {
        if (!sieve_is_prime((struct sieve){composite, to}, p))
            continue;
        const size_t first = p * p > from ? p * p : (from + p - 1) / p * p;
        for (size_t n = first; n < to; n += p)
            composite[n / 64] |= (uint64_t)1 << n % 64;
    }
}

static void extend_sieve(struct work *work, struct table *table, size_t wanted)
{
    const size_t segments = (wanted + SEGMENT - 1) / SEGMENT;
    uint64_t *composite = table_reserve(work, table, segments, SEGMENT / 8);
    for (size_t from = table_peek(table).length; from < wanted; from += SEGMENT) {
        work_charge(work, 4 * SEGMENT);
        sift(composite, from, from + SEGMENT);
        table_publish(table, from + SEGMENT);
    }
}

struct sieve sieve_reach(struct work *work, size_t length)
{
    static const struct table_kind kind = {.extend = extend_sieve};
    const struct table_view view = table_reach(work, table_open(work, &kind, NULL, 0), length);
    return (struct sieve){view.items, view.length};
}
