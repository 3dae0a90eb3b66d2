/* Which numerations and kinds of law a hunt tries, and how much of its time each deserves. */
#include "law/candidates.h"

#include <stdlib.h>

enum {
    LARGEST_BASE = 64,
    PERIODIC_SHARE = 3,
};

/* The factors in a sum that could be bases, as a set in which bit i stands for i + 1. */
static uint64_t factors_in_sum(const struct linear_sum *sum)
{
    uint64_t factors = 0;
    for (size_t i = 0; i < sum->count; i++) {
        const int64_t factor = llabs(sum->terms[i].coefficient);
        factors |= factor <= LARGEST_BASE ? UINT64_C(1) << (factor - 1) : 0;
    }
    return factors;
}

static uint64_t factors_in_guard(struct work *work, const struct guard *guard)
{
    work_charge(work, 5);
    if (!guard)
        return 0;
    return factors_in_sum(&guard->sum) | factors_in_guard(work, guard->left) |
           factors_in_guard(work, guard->right);
}

/* A base and its powers have the same laws. */
static bool is_power_of(uint64_t n, uint64_t base)
{
    while (n % base == 0)
        n /= base;
    return n == 1;
}

static bool is_new_base(unsigned base)
{
    return base > 1 && base <= LARGEST_BASE && !is_power_of(base, 2) && !is_power_of(base, 3);
}

/* The four usual numerations, and then the bases by which the rule multiplies or divides. */
static size_t list_numerations(struct work *work, const struct linear_rule *rule,
                               struct numeration *numerations)
{
    if (rule->context.base != LINEAR_ANY_BASE) {
        const unsigned base = rule->context.base;
        numerations[0] = base == LINEAR_ZECKENDORF ? NUMERATION_ZECKENDORF : NUMERATION_BASE(base);
        return base <= LARGEST_BASE;
    }
    uint64_t factors = 0;
    for (const struct linear_piece *piece = rule->pieces; piece < rule->pieces + rule->piece_count;
         piece++) {
        factors |= factors_in_guard(work, piece->guard);
        for (size_t i = 0; i < piece->part_count * rule->width; i++)
            factors |= factors_in_sum(&piece->results[i]);
    }
    size_t count = 0;
    numerations[count++] = NUMERATION_BASE(2);
    numerations[count++] = NUMERATION_ZECKENDORF;
    numerations[count++] = NUMERATION_BASE(3);
    numerations[count++] = NUMERATION_PELL;
    /* Where the players choose among factors, one tends to take the least and one the greatest. */
    factors &= ~UINT64_C(1);
    const unsigned product =
        factors & (factors - 1)
            ? (unsigned)((__builtin_ctzll(factors) + 1) * (64 - __builtin_clzll(factors)))
            : 0;
    if (is_new_base(product))
        numerations[count++] = NUMERATION_BASE(product);
    for (unsigned base = LARGEST_BASE; base > 1 && count < MOST_NUMERATIONS; base--)
        if (factors >> (base - 1) & 1 && is_new_base(base))
            numerations[count++] = NUMERATION_BASE(base);
    return count;
}

bool candidates_may_split(const struct linear_rule *rule)
{
    for (size_t i = 0; i < rule->piece_count; i++)
        if (rule->pieces[i].part_count > 1)
            return true;
    return false;
}

static bool is_wanted(const struct linear_rule *rule, enum law_question question,
                      enum law_kind kind, struct numeration numeration)
{
    if (kind == LAW_OUTCOMES)
        return question != QUESTION_VALUES;
    if (!candidates_may_split(rule))
        return question == QUESTION_VALUES;
    return kind == LAW_SMALL_VALUES ||
           (kind == LAW_VALUE_TRACK && numeration_equals(numeration, NUMERATION_BASE(2)));
}

size_t candidates_list(struct work *work, const struct linear_rule *rule,
                       enum law_question question, struct law_candidate *candidates)
{
    /* Most laws are in base 2, and most of the others in Zeckendorf's numeration. */
    static const unsigned shares[MOST_NUMERATIONS] = {6, 3, 2, 2, 2, 2, 2};
    /* A law of the values serves more requests, so it comes first where either would do. */
    static const enum law_kind kinds[] = {LAW_SMALL_VALUES, LAW_VALUE_TRACK, LAW_WEIGHT_TRACK,
                                          LAW_OUTCOMES};
    struct numeration numerations[MOST_NUMERATIONS];
    const size_t numeration_count = list_numerations(work, rule, numerations);
    size_t count = 0;
    if (numeration_count > 0 && !numerations[0].is_second_order) {
        const bool needs_values = is_wanted(rule, question, LAW_SMALL_VALUES, numerations[0]);
        candidates[count++] = (struct law_candidate){
            numerations[0], needs_values ? LAW_SMALL_VALUES : LAW_OUTCOMES, true, PERIODIC_SHARE};
    }
    for (size_t i = 0; i < numeration_count; i++)
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
            if (is_wanted(rule, question, kinds[k], numerations[i]))
                candidates[count++] =
                    (struct law_candidate){numerations[i], kinds[k], false, shares[i]};
    return count;
}
