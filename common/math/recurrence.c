/*
 * Finds the recurrence with the Berlekamp-Massey algorithm, modulo a prime. The terms are read from
 * the last one back, so that early exceptions do not disturb it. The result is then checked in the
 * integers.
 */
#include "math/recurrence.h"

#include "number/number.h"

enum {
    MOST_READ = 2 * RECURRENCE_LONGEST + RECURRENCE_SPARE_TERMS,
};

static const uint64_t prime = (UINT64_C(1) << 61) - 1;

static uint64_t times(uint64_t a, uint64_t b)
{
    return (uint64_t)((__uint128_t)a * b % prime);
}

/* The sum of weights[i] x(j + i), for i up to `length`, is 0 among the terms that were read. */
struct relation {
    uint64_t *weights;
    size_t length;
    uint64_t error; /* of that sum, at the term where it first failed */
    size_t age;     /* the terms read since then */
};

/* Mends a relation that has failed, with the one that failed when the length last grew. */
static void mend(struct relation *now, struct relation *before, size_t read)
{
    const struct relation failed = *now;
    uint64_t weights[MOST_READ + 1];
    memcpy(weights, now->weights, (failed.length + 1) * sizeof *weights);
    for (size_t i = 0; i <= failed.length; i++)
        now->weights[i] = times(now->weights[i], before->error);
    for (size_t i = 0; i <= before->length; i++) {
        uint64_t *weight = &now->weights[i + before->age];
        *weight = (*weight + prime - times(before->weights[i], now->error)) % prime;
    }
    if (2 * failed.length < read) {
        now->length = read - failed.length;
        memcpy(before->weights, weights, (failed.length + 1) * sizeof *weights);
        *before = (struct relation){before->weights, failed.length, failed.error, 0};
    }
}

__int128_t recurrence_next(const struct recurrence *recurrence, const uint32_t *terms)
{
    __int128_t sum = 0;
    for (size_t i = 0; i < recurrence->length; i++)
        sum += (__int128_t)recurrence->coefficients[i] * terms[recurrence->length - 1 - i];
    return sum;
}

/* Whether the term after these follows from them. */
static bool predicts(const struct recurrence *recurrence, const uint32_t *terms)
{
    return recurrence_next(recurrence, terms) == terms[recurrence->length];
}

/* Solves a relation for its latest term, and follows it back from the end as far as it holds. */
static struct recurrence follow(struct work *work, const struct relation *relation,
                                const uint32_t *terms, size_t count)
{
    const size_t length = relation->length;
    struct recurrence found = {work_allocate(work, length, sizeof *found.coefficients), length,
                               count - length};
    const uint64_t scale =
        prime - number_inverse(work, number_of(relation->weights[length]), number_of(prime)).word;
    for (size_t i = 0; i < length; i++) {
        const uint64_t residue = times(relation->weights[length - 1 - i], scale);
        found.coefficients[i] = (int64_t)residue - (residue > prime / 2 ? (int64_t)prime : 0);
    }
    for (; found.first > 0 && predicts(&found, terms + found.first - 1); found.first--)
        work_charge(work, length);
    return found;
}

struct recurrence recurrence_find(struct work *work, const uint32_t *terms, size_t count)
{
    const size_t most = word_min(count, MOST_READ);
    struct relation now = {.weights = work_allocate_zeroed(work, most + 1, sizeof(uint64_t))};
    struct relation before = {work_allocate_zeroed(work, most + 1, sizeof(uint64_t)), .error = 1};
    now.weights[0] = before.weights[0] = 1;
    for (size_t read = 1; read <= most; read++) {
        work_charge(work, 30 * now.length);
        before.age++;
        now.error = 0;
        for (size_t i = 0; i <= now.length; i++)
            now.error = (now.error + times(now.weights[i], terms[count - read + i])) % prime;
        if (now.error)
            mend(&now, &before, read);
        if (read != 2 * now.length + RECURRENCE_SPARE_TERMS || !now.weights[now.length])
            continue;
        const struct recurrence found = follow(work, &now, terms, count);
        if (count - found.first >= read)
            return found;
    }
    return (struct recurrence){0};
}
