/*
 * Proves a claim from a proved period, which may be far too long for an automaton.
 *
 * A claim such as `n%5001 == 0` has a period of its own, which its tree shows. Past the game's
 * preperiod, the game and the claim both repeat with the least common multiple of the two periods.
 * So if they agree on one such stretch, and on all starts before it, they agree at every size.
 */
#include "language/arithmetic.h"
#include "model/fields.h"
#include "solver/claims.h"

enum {
    TRIAL_STEPS = 1000000000,
    MOST_STARTS = 4000000, /* that a proof may go through */
};

/* A *drift* says that f(n + period) = f(n) + rise for every n. A period of 0 says nothing. */
struct claim_drift {
    int64_t period;
    int64_t rise;
};

/* The same drift, over so many of its periods. */
static struct claim_drift repeated(struct claim_drift drift, int64_t times)
{
    unsigned faults = 0;
    drift = (struct claim_drift){multiply(drift.period, times, &faults),
                                 multiply(drift.rise, times, &faults)};
    return faults || magnitude(drift.rise) > INT32_MAX ? (struct claim_drift){0, 0} : drift;
}

static struct claim_drift sum_of(struct claim_drift a, struct claim_drift b)
{
    unsigned faults = 0;
    if (a.period == 0 || b.period == 0)
        return (struct claim_drift){0, 0};
    const int64_t common = gcd(a.period, b.period, &faults);
    const struct claim_drift first = repeated(a, b.period / common);
    const struct claim_drift second = repeated(b, a.period / common);
    return (struct claim_drift){second.period ? first.period : 0, first.rise + second.rise};
}

/* A constant from 1 to 2^31 - 1; or 0. */
static int64_t small_constant(const struct expression *expression)
{
    const int64_t word = expression->value.word;
    const bool is_word = expression->kind == EXPRESSION_CONSTANT && !expression->value.big;
    return is_word && word > 0 && word <= INT32_MAX ? word : 0;
}

static struct claim_drift drift_of(const struct expression *expression);

/* The operators that can take an operand that rises. False for any other. */
static bool linear_drift(enum rule_op op, const struct expression *left,
                         const struct expression *right, struct claim_drift *drift)
{
    unsigned faults = 0;
    const int64_t constant = small_constant(right);
    if (op == OP_ADD || op == OP_SUBTRACT) {
        struct claim_drift second = drift_of(right);
        second.rise *= op == OP_ADD ? 1 : -1;
        *drift = sum_of(drift_of(left), second);
        return true;
    }
    if (op == OP_MULTIPLY && !constant && small_constant(left))
        return linear_drift(op, right, left, drift);
    if (!constant || (op != OP_MULTIPLY && op != OP_DIVIDE && op != OP_MODULO))
        return false;
    *drift = drift_of(left);
    if (op == OP_MULTIPLY) {
        drift->rise *= constant;
    } else {
        *drift = repeated(*drift, constant / gcd(drift->rise, constant, &faults));
        drift->rise = op == OP_DIVIDE ? drift->rise / constant : 0;
    }
    *drift = repeated(*drift, 1);
    return true;
}

/* Any function of operands that repeat, repeats. */
static struct claim_drift drift_of(const struct expression *expression)
{
    struct claim_drift drift = {1, 0};
    if (expression->kind == EXPRESSION_VARIABLE)
        return (struct claim_drift){expression->variable == 0, 1};
    if (expression->kind == EXPRESSION_COMPREHENSION)
        return (struct claim_drift){0, 0};
    if (expression->kind == EXPRESSION_OPERATOR &&
        linear_drift(expression->op, expression->operands[0], expression->operands[1], &drift))
        return drift;
    for (size_t i = 0; i < expression->count; i++) {
        const struct claim_drift operand = drift_of(expression->operands[i]);
        drift = operand.rise ? (struct claim_drift){0, 0} : sum_of(drift, operand);
    }
    return drift;
}

struct trial {
    struct inquiry inquiry;
    const struct formula *claims[CLAIM_KINDS];
    struct verdict verdict;
};

static void run_trial(struct work *work UNUSED, void *argument)
{
    struct trial *trial = argument;
    trial->verdict = claims_test(&trial->inquiry, trial->claims);
}

struct claim_decision claim_prove_by_period(struct inquiry *inquiry, enum claim_kind kind,
                                            const struct formula *claim)
{
    const struct claim_decision undecided = {.verdict = CLAIM_UNDECIDED};
    const struct formula *only = inquiry->range.only;
    const struct claim_drift filter = only ? drift_of(only->root) : (struct claim_drift){1, 0};
    const struct claim_drift said = drift_of(claim->root);
    const bool repeats = said.period != 0 && said.rise == 0 && filter.rise == 0;
    const struct period *game = repeats ? inquiry_period(inquiry) : NULL;
    if (!game || game->length.word > MOST_STARTS || game->preperiod.word > MOST_STARTS)
        return undecided;
    const int64_t period =
        sum_of(sum_of(said, filter), (struct claim_drift){(int64_t)game->length.word, 0}).period;
    if (period == 0 || period > MOST_STARTS)
        return undecided;

    struct work *work = inquiry->work;
    struct trial trial = {.inquiry = *inquiry};
    trial.claims[kind] = claim;
    trial.inquiry.rules = inquiry->bare;
    trial.inquiry.range.bounded = true;
    trial.inquiry.range.upto =
        number_add(work, inquiry->range.from, number_of(game->preperiod.word + (uint64_t)period));
    if (work_try(work, TRIAL_STEPS, run_trial, &trial) != TRY_DONE)
        return undecided;
    struct claim_decision decision = {.verdict = CLAIM_PROVED};
    if (trial.verdict.kind == CLAIM_REFUTED) {
        struct arena arena = {.work = work};
        decision.verdict = CLAIM_REFUTED;
        fields_of_state(&arena, &trial.verdict.state, decision.state);
    }
    return decision;
}
