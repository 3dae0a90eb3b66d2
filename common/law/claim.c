/*
 * A claim and a law are both automata, so the states at which they differ are one too. The claim is
 * proved if that automaton accepts no state in its scope, and else it accepts the counterexamples.
 */
#include "law/claim.h"

#include "automata/arithmetic.h"
#include "law/translate.h"

enum {
    CLAIM_STEPS = 300 * 1000 * 1000,
};

/* The automaton of a test. It must not fault at any of the states, which have all the fields. */
static const struct automaton *
translate_test(struct automata *automata, const struct automaton *states, struct linear_test test)
{
    struct work *work = automata->work;
    if (test.context.refusal)
        work_fail(work, ERROR_UNSUPPORTED, "%s", test.context.refusal);
    if (!translate_suits(&test.context, automata->numeration))
        work_fail(work, ERROR_UNSUPPORTED,
                  "the formula reads digits in another base than the law, %s",
                  numeration_name(work, automata->numeration));
    const struct automaton *hazard = translate_guard(automata, test.context.hazard);
    if (!automaton_is_empty(automaton_and(automata, hazard, states)))
        work_fail(work, ERROR_UNSUPPORTED, "the formula may fault at some state");
    return automaton_and(automata, translate_guard(automata, test.guard), states);
}

static bool is_free(const struct claim_scope *scope, size_t field)
{
    return field < scope->rule->start || scope->free_defaults >> field & 1;
}

const struct automaton *claim_states(struct automata *automata, const struct claim_scope *scope)
{
    const struct rule_tree *rule = scope->rule;
    const struct automaton *states = automaton_constant(automata, tracks_below(rule->width), 1);
    for (size_t field = 0; field < rule->width; field++) {
        const struct track_sum shortfall = {1, {(uint32_t)field}, {-1}, scope->from};
        if (is_free(scope, field))
            states = automaton_and(automata, automaton_at_most_zero(automata, &shortfall), states);
    }
    for (size_t field = 0; field < rule->width; field++)
        if (!is_free(scope, field))
            states =
                translate_test(automata, states, linear_default_of(automata->work, rule, field));
    if (!scope->only)
        return states;
    return translate_test(automata, states,
                          linear_truth_of(automata->work, scope->only, rule->width));
}

/* A claim, and what has become of it. */
struct claim_check {
    const struct law *law;
    const struct claim_scope *scope;
    enum claim_kind kind;
    const struct formula *claim;
    struct automata *automata;
    const struct automaton *wrong; /* accepts the counterexamples */
    struct claim_decision decision;
};

static const struct automaton *wrong_outcomes(const struct claim_check *check,
                                              const struct automaton *states)
{
    struct automata *automata = check->automata;
    const struct automaton *claimed = translate_test(
        automata, states, linear_truth_of(automata->work, check->claim, check->law->width));
    const struct automaton *losers =
        automaton_and(automata, law_losers(automata, check->law), states);
    return automaton_or(automata, automaton_minus(automata, claimed, losers),
                        automaton_minus(automata, losers, claimed));
}

/* The states that have this value, and at which the claim gives another. */
static const struct automaton *wrong_at_value(const struct claim_check *check,
                                              const struct automaton *states, unsigned value)
{
    struct automata *automata = check->automata;
    const struct law *law = check->law;
    states = automaton_and(
        automata, automaton_select(automata, &law->automaton, UINT64_C(1) << value), states);
    const struct linear_test test =
        linear_equation_of(automata->work, check->claim, law->width, SIDE_CONSTANT, value);
    return automaton_minus(automata, states, translate_test(automata, states, test));
}

static const struct automaton *wrong_values(const struct claim_check *check,
                                            const struct automaton *states)
{
    struct automata *automata = check->automata;
    const struct law *law = check->law;
    if (law->kind == LAW_SMALL_VALUES) {
        uint64_t values = 0;
        for (uint32_t state = 0; state < law->automaton.states; state++)
            values |= law->automaton.outputs[state];
        const struct automaton *wrong = automaton_constant(automata, states->tracks, 0);
        for (; values; values &= values - 1)
            wrong = automaton_or(automata, wrong,
                                 wrong_at_value(check, states, (unsigned)__builtin_ctzll(values)));
        return wrong;
    }
    const bool is_weight = law->kind == LAW_WEIGHT_TRACK;
    if (law->kind == LAW_OUTCOMES || (is_weight && law->numeration.is_second_order))
        work_fail(automata->work, ERROR_UNSUPPORTED,
                  "the law's values cannot be set beside a formula");
    const struct linear_test test =
        linear_equation_of(automata->work, check->claim, law->width,
                           is_weight ? SIDE_LOGARITHM : SIDE_VARIABLE, law->numeration.multiplier);
    states = automaton_and(automata, &law->automaton, states);
    return automaton_minus(automata, states, translate_test(automata, states, test));
}

/* Keeps the tuples in which the variable is least, and tells what it then is. */
static const struct automaton *keep_least(struct automata *automata, const struct automaton *a,
                                          size_t variable, struct value *least)
{
    const struct tracks alone = tracks_with(automata->work, tracks_below(0), variable);
    struct example example;
    automaton_example(automata, automaton_project(automata, a, alone), &example);
    *least = example_number(automata, &example, variable);
    return automaton_and(
        automata, automaton_number(automata, variable, value_number(automata->work, *least)), a);
}

static void find_least_counterexample(struct work *work UNUSED, void *argument)
{
    struct claim_check *check = argument;
    const struct automaton *wrong = check->wrong;
    struct automata *automata = check->automata;
    const size_t width = check->law->width;
    const size_t bound = width + 1;
    for (size_t field = 0; field < width; field++)
        if (is_free(check->scope, field))
            wrong = automaton_and(automata, automaton_at_most(automata, field, bound), wrong);
    struct value least_bound;
    wrong = keep_least(automata, wrong, bound, &least_bound);
    struct value least[RULE_MOST_WIDTH] = {0};
    for (size_t field = 0; field < width; field++)
        wrong = keep_least(automata, wrong, field, &least[field]);
    memcpy(check->decision.state, least, sizeof least);
}

static void decide(struct work *work, void *argument)
{
    struct claim_check *check = argument;
    check->automata = automata_new(work, check->law->numeration);
    const struct automaton *states = claim_states(check->automata, check->scope);
    check->wrong =
        check->kind == CLAIM_LOSES ? wrong_outcomes(check, states) : wrong_values(check, states);
    struct example example;
    const bool is_refuted = automaton_example(check->automata, check->wrong, &example);
    for (size_t field = 0; is_refuted && field < check->law->width; field++)
        check->decision.state[field] = example_number(check->automata, &example, field);
    check->decision.verdict = is_refuted ? CLAIM_REFUTED : CLAIM_PROVED;
}

struct claim_decision claim_decide(struct work *work, const struct law *law,
                                   const struct claim_scope *scope, enum claim_kind kind,
                                   const struct formula *claim)
{
    struct claim_check check = {.law = law, .scope = scope, .kind = kind, .claim = claim};
    const enum try_end end = work_try(work, CLAIM_STEPS, decide, &check);
    /* If the least counterexample costs too much, one of the shortest stands. */
    if (end == TRY_DONE && check.decision.verdict == CLAIM_REFUTED)
        work_try(work, CLAIM_STEPS, find_least_counterexample, &check);
    if (end == TRY_DONE)
        return check.decision;
    return (struct claim_decision){
        .verdict = CLAIM_UNDECIDED,
        .obstacle = end == TRY_SPENT ? "the formula's automaton is too large"
                                     : work_format(work, "%s", work->message),
    };
}
