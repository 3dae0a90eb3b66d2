/* Chooses the method that suits a factor, and passes each question to it. */
#include "games/fibonacci/numeration_method.h"

struct number factor_times(struct work *work, const struct factor *factor, struct number n)
{
    return number_divide(work, number_multiply(work, factor->numerator, n), factor->denominator);
}

/* Below 5/2 the terms depend only on the whole part of K. */
static const struct numeration_method *method_for(struct work *work, const struct factor *factor)
{
    const uint64_t halves = factor_times(work, factor, number_of(2)).word;
    if (halves < 4)
        return &binary_method;
    return halves == 4 ? &zeckendorf_method : &walking_method;
}

void numeration_init(struct work *work, struct numeration *numeration, const struct factor *factor)
{
    *numeration = (struct numeration){.factor = *factor, .method = method_for(work, factor)};
}

bool numeration_is_zeckendorf(const struct numeration *numeration)
{
    return numeration->method == &zeckendorf_method;
}

struct term_place numeration_locate(struct work *work, struct numeration *numeration,
                                    struct number n)
{
    return numeration->method->locate(work, numeration, n);
}

bool numeration_is_term(struct work *work, struct numeration *numeration, struct number n)
{
    if (numeration->method->is_term)
        return numeration->method->is_term(work, n);
    return number_equal(work, numeration_locate(work, numeration, n).term, n);
}

struct number numeration_smallest(struct work *work, struct numeration *numeration, struct number n)
{
    return numeration->method->smallest(work, numeration, n);
}

void numeration_clear_tails(struct work *work, struct numeration *numeration, struct number n,
                            struct tail_sink *sink)
{
    numeration->method->clear_tails(work, numeration, n, sink);
}
