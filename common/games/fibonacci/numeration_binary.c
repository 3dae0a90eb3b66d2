/* The numeration for 1 <= K < 2, whose terms are the powers of two. */
#include "games/fibonacci/numeration_method.h"

static struct number power_of_two(struct work *work, size_t exponent)
{
    if (exponent < 64)
        return number_of(UINT64_C(1) << exponent);
    work_charge(work, exponent / 64);
    mpz_ptr power = number_variable(work, exponent + 1);
    mpz_setbit(power, exponent);
    return number_from_integer(work, power);
}

/* The place of n's lowest 1 from `start` up. There must be one. */
static size_t next_one(struct work *work, struct number n, size_t start)
{
    struct number_view view;
    return mpz_scan1(number_integer(work, n, &view), start);
}

static struct term_place locate(struct work *work, struct numeration *numeration UNUSED,
                                struct number n)
{
    const size_t bits = number_bits(work, n);
    return (struct term_place){power_of_two(work, bits - 1), power_of_two(work, bits),
                               number_of(bits)};
}

static struct number smallest(struct work *work, struct numeration *numeration UNUSED,
                              struct number n)
{
    return power_of_two(work, next_one(work, n, 0));
}

static void clear_tails(struct work *work, struct numeration *numeration, struct number n,
                        struct tail_sink *sink)
{
    const size_t top = number_bits(work, n) - 1;
    const struct number_mark mark = number_mark(work);
    size_t place = next_one(work, n, 0);
    struct number tail = power_of_two(work, place);
    while (place < top && !number_less(work, sink->most, tail)) {
        place = next_one(work, n, place + 1);
        const struct number term = power_of_two(work, place);
        if (tail_is_clear(work, numeration, tail, term) && !offer_tail(work, sink, tail))
            return;
        tail = number_add(work, tail, term);
        number_release(work, mark, &tail, 1);
    }
    offer_tail(work, sink, tail);
}

const struct numeration_method binary_method = {
    .locate = locate,
    .smallest = smallest,
    .clear_tails = clear_tails,
};
