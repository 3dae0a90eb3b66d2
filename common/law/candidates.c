/* Which numerations and kinds of law a hunt tries, and how much of its time each deserves. */
#include "law/candidates.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    LARGEST_BASE = 64,
    LARGEST_FACTOR = 1 << 16, /* a factor costs about as many states */
    PERIODIC_SHARE = 4,
};

/* The sizes of the constants by which a rule multiplies or divides. */
struct rule_factors {
    bool occurs[LARGEST_BASE + 1];
    int64_t least; /* of those above 1 */
    int64_t greatest;
};

static void note_sum(struct rule_factors *factors, const struct linear_sum *sum)
{
    for (size_t i = 0; i < sum->count; i++) {
        const int64_t factor = llabs(sum->terms[i].coefficient);
        if (factor <= LARGEST_BASE)
            factors->occurs[factor] = true;
        if (factor > 1)
            factors->least = MIN(factors->least, factor);
        factors->greatest = MAX(factors->greatest, factor);
    }
}

static void note_guard(struct work *work, struct rule_factors *factors, const struct guard *guard)
{
    for (; guard; guard = guard->left) {
        work_charge(work, 10);
        note_sum(factors, &guard->sum);
        note_guard(work, factors, guard->right);
    }
}

static struct rule_factors factors_of(struct work *work, const struct linear_rule *rule)
{
    struct rule_factors factors = {.least = LARGEST_FACTOR};
    for (size_t i = 0; i < rule->piece_count; i++) {
        const struct linear_piece *piece = &rule->pieces[i];
        note_guard(work, &factors, piece->guard);
        for (size_t result = 0; result < piece->part_count * rule->width; result++)
            note_sum(&factors, &piece->results[result]);
    }
    return factors;
}

static bool is_power_of(int64_t n, int64_t base)
{
    while (n % base == 0)
        n /= base;
    return n == 1;
}

/* A base and its powers have the same laws. */
static bool is_new_base(int64_t base)
{
    return base > 1 && base <= LARGEST_BASE && !is_power_of(base, 2) && !is_power_of(base, 3);
}

/* The four usual numerations, and then the bases that the rule's factors suggest. */
static size_t list_numerations(const struct linear_rule *rule, const struct rule_factors *factors,
                               struct numeration *numerations)
{
    const unsigned needed = rule->context.base;
    if (needed != LINEAR_ANY_BASE) {
        numerations[0] =
            needed == LINEAR_ZECKENDORF ? NUMERATION_ZECKENDORF : NUMERATION_BASE(needed);
        return 1;
    }
    size_t count = 0;
    numerations[count++] = NUMERATION_BASE(2);
    numerations[count++] = NUMERATION_ZECKENDORF;
    numerations[count++] = NUMERATION_BASE(3);
    numerations[count++] = NUMERATION_PELL;
    /* Where the players choose among factors, one tends to take the least and one the greatest. */
    const int64_t product = factors->least * factors->greatest;
    if (factors->least < factors->greatest && is_new_base(product))
        numerations[count++] = NUMERATION_BASE((unsigned)product);
    for (unsigned base = LARGEST_BASE; base > 1 && count < MOST_NUMERATIONS; base--)
        if (factors->occurs[base] && is_new_base(base))
            numerations[count++] = NUMERATION_BASE(base);
    return count;
}

static bool may_split(const struct linear_rule *rule)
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
    if (!may_split(rule))
        return question == QUESTION_VALUES;
    return kind == LAW_SMALL_VALUES ||
           (kind == LAW_VALUE_TRACK && numeration_equals(numeration, NUMERATION_BASE(2)));
}

const char *candidates_list(struct work *work, const struct linear_rule *rule,
                            enum law_question question, struct law_candidates *list)
{
    /* Most laws are in base 2, and most of the others in Zeckendorf's numeration. */
    static const unsigned shares[MOST_NUMERATIONS] = {6, 3, 2, 2, 2, 2, 2};
    /* A law of the values serves more requests, so it comes first where either would do. */
    static const enum law_kind kinds[] = {LAW_SMALL_VALUES, LAW_VALUE_TRACK, LAW_WEIGHT_TRACK,
                                          LAW_OUTCOMES};
    if (rule->context.refusal)
        return rule->context.refusal;
    if (question == QUESTION_MISERE_OUTCOMES && may_split(rule))
        return "in misere play, a move that leaves several heaps is beyond the prover";
    const struct rule_factors factors = factors_of(work, rule);
    if (factors.greatest > LARGEST_FACTOR || rule->context.base > LARGEST_BASE)
        return "a factor, a divisor or a base is too large for the prover";

    struct numeration numerations[MOST_NUMERATIONS];
    const size_t numeration_count = list_numerations(rule, &factors, numerations);
    list->count = 0;
    if (!numerations[0].is_second_order) {
        const bool needs_values = is_wanted(rule, question, LAW_SMALL_VALUES, numerations[0]);
        list->items[list->count++] = (struct law_candidate){
            numerations[0], needs_values ? LAW_SMALL_VALUES : LAW_OUTCOMES, true, PERIODIC_SHARE};
    }
    for (size_t i = 0; i < numeration_count; i++)
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
            if (is_wanted(rule, question, kinds[k], numerations[i]))
                list->items[list->count++] =
                    (struct law_candidate){numerations[i], kinds[k], false, shares[i]};
    return NULL;
}
