/* Bouton's theory of nim heaps. */
#include "math/nim_sum.h"

/* The xor of the values that are no words, in place, so that short ones cost little. */
static struct number xor_of_bigs(struct work *work, const struct number *values, size_t count,
                                 size_t stride)
{
    size_t bits = 0;
    for (size_t i = 0; i < count; i += stride) {
        const size_t length = number_bits(work, values[i]);
        bits = length > bits ? length : bits;
    }
    mpz_ptr total = number_variable(work, bits);
    for (size_t i = 0; i < count; i += stride) {
        struct number_view view;
        if (!number_is_word(values[i]))
            mpz_xor(total, total, number_integer(work, values[i], &view));
    }
    return number_from_integer(work, total);
}

struct nim_sum nim_sum_of(struct work *work, const struct number *values, size_t count,
                          size_t stride, bool misere)
{
    struct nim_sum sum = {.misere = misere};
    uint64_t words = 0;
    size_t bigs = 0;
    work_charge(work, count);
    for (size_t i = 0; i < count; i += stride) {
        sum.large += values[i].word > 1;
        if (number_is_word(values[i])) {
            words ^= values[i].word;
        } else {
            sum.total = values[i];
            bigs++;
        }
    }
    if (bigs > 1)
        sum.total = xor_of_bigs(work, values, count, stride);
    sum.total = number_xor(work, sum.total, number_of(words));
    return sum;
}

struct number nim_sum_value(const struct nim_sum *sum)
{
    return sum->misere && sum->large == 0 ? number_of(sum->total.word ^ 1) : sum->total;
}

struct number nim_sum_target(struct work *work, const struct nim_sum *sum, struct number value)
{
    const struct nim_sum others = {
        .total = number_xor(work, sum->total, value),
        .large = sum->large - (value.word > 1),
        .misere = sum->misere,
    };
    return nim_sum_value(&others);
}

bool nim_sum_dwarfs(const struct nim_sum *sum, struct number heap)
{
    return !number_is_word(sum->total) &&
           number_digits_at_least(sum->total) > number_digits_at_least(heap) + 3;
}
