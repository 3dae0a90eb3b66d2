/*
 * The fraction of n / phi, straight from the decimal text of n, which is never converted to binary.
 *
 * Cut the text into chunks c(i) of 16 digits. The fraction is the sum of c(i) frac(10^(16 i) /
 * phi), modulo 1. Each weight frac(10^(16 i) / phi) is a stretch of the decimal digits of 1 / phi.
 * The weights do not depend on n, so they are kept in a shared table.
 *
 * The digits of 1 / phi are computed in decimal. That costs about as much as converting one n, and
 * half as much as computing them in binary and converting. GMP still does the products: each chunk
 * gets a *slot* of two limbs in a GMP integer, which leaves room for its carries.
 */
#include "base/octet.h"
#include "games/fibonacci/zeckendorf.h"
#include "number/decimal.h"
#include "tables/table.h"

enum {
    CHUNK_DIGITS = 2 * OCTET,
    GUARD_CHUNKS = 4, /* after the last weight: 128 bits need three, and the last is inexact */
    SLOT_LIMBS = 2,
    SLOT_BITS = SLOT_LIMBS * GMP_NUMB_BITS,
    MOST_CHUNKS = 1 << 22, /* a slot holds the sum of half as many products of chunks */
    LEAST_DIGITS = 2000,   /* a shorter number is converted in microseconds */
    BYTES_PER_DIGIT = 32,  /* more than making the table takes */
    STEPS_PER_CHUNK = 8,
};

static const uint64_t chunk_radix = (uint64_t)OCTET_RADIX * OCTET_RADIX;

/* Passes each slot's carry on. With `complement`, each chunk is then taken from the largest. */
static void carry(struct work *work, mpz_ptr slots, size_t count, bool complement)
{
    const size_t size = mpz_size(slots);
    const size_t room = count * SLOT_LIMBS;
    work_charge(work, count * STEPS_PER_CHUNK);
    assert(size <= room);
    mp_limb_t *limbs = mpz_limbs_modify(slots, (mp_size_t)room);
    memset(limbs + size, 0, (room - size) * sizeof *limbs);
    __uint128_t carried = 0;
    for (mp_limb_t *slot = limbs; slot < limbs + room; slot += SLOT_LIMBS) {
        const __uint128_t sum = carried + ((__uint128_t)slot[1] << GMP_NUMB_BITS | slot[0]);
        carried = sum / chunk_radix;
        const uint64_t chunk = (uint64_t)(sum - carried * chunk_radix);
        slot[0] = complement ? chunk_radix - 1 - chunk : chunk;
        slot[1] = 0;
    }
    assert(carried == 0);
    mpz_limbs_finish(slots, (mp_size_t)room);
}

/*
 * 1 / phi to `count` chunks, too small by less than 2 in the last. Newton's method adds
 * (1 - x - x^2) (2x + 1) / 5 to x, which never overshoots, so no term is negative.
 */
static mpz_ptr golden_chunks(struct work *work, size_t count)
{
    const size_t half = count / 2 + 1;
    mpz_ptr result = number_variable(work, (3 * half + 2) * SLOT_BITS);
    if (count <= 2) {
        const uint64_t first[] = {UINT64_C(6180339887498948), 0, UINT64_C(4820458683436563)};
        mpz_import(result, 2 * count - 1, 1, sizeof *first, 0, 0, first);
        return result;
    }
    const struct number_mark mark = number_mark(work);
    mpz_ptr x = golden_chunks(work, half);
    mpz_ptr residual = number_variable(work, (2 * half + 1) * SLOT_BITS);

    number_charge_product(work, 2 * half * SLOT_BITS);
    mpz_mul(residual, x, x);
    mpz_mul_2exp(result, x, half * SLOT_BITS);
    mpz_add(residual, residual, result);
    carry(work, residual, 2 * half, true);

    /* (2x + 1) / 5 has one chunk more than x, and is (4x + 2) / 10. */
    mpz_mul_2exp(result, x, 2);
    mpz_setbit(result, half * SLOT_BITS + 1);
    mpz_mul_ui(result, result, chunk_radix / 10);
    carry(work, result, half + 1, false);

    number_charge_product(work, 2 * half * SLOT_BITS);
    mpz_mul(residual, residual, result);
    mpz_mul_2exp(result, x, (2 * half + 1) * SLOT_BITS);
    mpz_add(result, result, residual);
    carry(work, result, 3 * half + 1, false);
    mpz_fdiv_q_2exp(result, result, (3 * half + 1 - count) * SLOT_BITS);
    number_release(work, mark, NULL, 0);
    return result;
}

/* Each weight is 2^128 frac(10^(16 i) / phi) to within 2, and is made from the one after it. */
static void extend_weights(struct work *work, struct table *table, size_t wanted)
{
    const size_t known = table_peek(table).length;
    const size_t length = wanted + wanted / 128; /* the next number may be a little longer */
    const size_t count = length + GUARD_CHUNKS;
    const struct number_mark mark = number_mark(work);
    const mpz_srcptr chunks = golden_chunks(work, count);
    __uint128_t *weights = table_reserve(work, table, length, sizeof *weights);
    work_charge(work, count * STEPS_PER_CHUNK);
    mp_limb_t window[SLOT_LIMBS + 1] = {0};
    for (size_t i = count; i-- > known;) {
        window[SLOT_LIMBS] = mpz_getlimbn(chunks, (mp_size_t)((count - 1 - i) * SLOT_LIMBS));
        mpn_divrem_1(window, 0, window, SLOT_LIMBS + 1, chunk_radix);
        if (i < length)
            weights[i] = (__uint128_t)window[1] << GMP_NUMB_BITS | window[0];
    }
    table_publish(table, length);
    number_release(work, mark, NULL, 0);
}

static const struct table_kind weights_kind = {.extend = extend_weights};

bool zeckendorf_drift_of_text(struct work *work, struct span digits, __int128_t *drift)
{
    const size_t whole = digits.length / CHUNK_DIGITS;
    if (digits.length < LEAST_DIGITS || whole >= MOST_CHUNKS ||
        digits.length * BYTES_PER_DIGIT > work->limits->memory_mib * MIB)
        return false;
    const __uint128_t *weights =
        table_reach(work, table_open(work, &weights_kind, NULL, 0), whole + 1).items;
    work_charge(work, whole * STEPS_PER_CHUNK);
    const char *chunk = digits.start + digits.length;
    __uint128_t sum = 0;
    for (size_t i = 0; i < whole; i++) {
        chunk -= CHUNK_DIGITS;
        sum += weights[i] * (octet_value(octet_load(chunk)) * OCTET_RADIX +
                             octet_value(octet_load(chunk + OCTET)));
    }
    sum +=
        weights[whole] * decimal_value((struct span){digits.start, digits.length % CHUNK_DIGITS});
    *drift = (__int128_t)sum;
    return true;
}
