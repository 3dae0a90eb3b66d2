/*
 * A test goes through the starts in stages. A stage is all the starts whose largest number is the
 * next one, or all the strings up to the next length. So small starts come first, and a test that
 * runs out of work can still say exactly what it has covered.
 */
#include "solver/claims.h"

#include "games/registry.h"
#include "games/rule/laws.h"
#include "model/fields.h"

enum {
    GLANCE_STEPS = 200000, /* a test that comes before the hunt for a proof */
    PERIOD_STEPS = 1000000000,
    TEST_STEPS = 1000000000,
    STEPS_PER_START = 3, /* of the search's budget */
};

struct inquiry inquiry_new(struct work *work, const struct rules *rules, struct start_range range)
{
    struct inquiry inquiry = {work, rules, .range = range};
    const char *text = rules->game->as_rule ? rules->game->as_rule(work, rules) : NULL;
    if (text)
        inquiry.bare = game_read(work, (struct alias_list){0}, span_of(text), rules->play);
    else if (rule_tree_of(rules))
        inquiry.bare = rules;
    return inquiry;
}

struct hunt_result inquiry_law(const struct inquiry *inquiry, enum claim_kind kind)
{
    const bool is_misere = inquiry->rules->play == PLAY_MISERE;
    if (!inquiry->bare)
        return (struct hunt_result){.obstacle = "this game is beyond the prover"};
    if (is_misere && kind == CLAIM_VALUE)
        return (struct hunt_result){.obstacle = "misere values are beyond the prover"};
    const enum law_question outcomes = is_misere ? QUESTION_MISERE_OUTCOMES : QUESTION_OUTCOMES;
    return rule_hunt(inquiry->bare, kind == CLAIM_VALUE ? QUESTION_VALUES : outcomes);
}

const struct period *inquiry_period(struct inquiry *inquiry)
{
    const struct rules *bare = inquiry->bare;
    if (!inquiry->has_sought_period && bare && bare->play == PLAY_NORMAL)
        rules_try_period(inquiry->work, rules_twin(inquiry->work, bare), PERIOD_STEPS,
                         &inquiry->period);
    inquiry->has_sought_period = true;
    return number_is(inquiry->period.length, 0) ? NULL : &inquiry->period;
}

/* That a rule is a subtraction or an octal game settles every size only once it has a period. */
enum theorem_kind inquiry_theorem(struct inquiry *inquiry)
{
    if (!inquiry->bare || inquiry->bare->play != PLAY_NORMAL)
        return THEOREM_NONE;
    const enum theorem_kind kind = rule_theorem_kind(inquiry->bare);
    return kind == THEOREM_MAXIMUM_NIM || inquiry_period(inquiry) ? kind : THEOREM_NONE;
}

struct number inquiry_truth(struct solver *solver, enum claim_kind kind, struct part state)
{
    const struct position position = position_of(&state);
    return kind == CLAIM_VALUE ? solver_value(solver, &position)
                               : number_of(!solver_loses(solver, &position));
}

struct claim_test {
    const struct inquiry *inquiry;
    struct solver solver;
    struct starts starts;
    struct state_formula *claims[CLAIM_KINDS];
    unsigned free_fields; /* those of a start, and those with a default that a claim uses */
    uint64_t checked;
    bool has_stage;         /* one is complete */
    struct verdict verdict; /* as it stood after the last such */
};

/* Notes a refutation in the verdict if the claim does not hold. */
static bool holds_at(struct claim_test *test, enum claim_kind kind, struct part state)
{
    struct work *work = test->inquiry->work;
    const struct number truth = inquiry_truth(&test->solver, kind, state);
    const struct value said = state_formula_at(test->claims[kind], &state);
    if (kind == CLAIM_LOSES ? (said.word != 0) == number_is(truth, 0)
                            : said.word >= 0 && number_equal(work, value_number(work, said), truth))
        return true;
    test->verdict =
        (struct verdict){.kind = CLAIM_REFUTED, .refuted = kind, .state = state, .truth = truth};
    return false;
}

/* False once a claim is refuted. */
static bool run_stage(struct claim_test *test)
{
    struct starts *starts = &test->starts;
    const struct number_mark mark = number_mark(starts->work);
    do {
        starts_release(starts, mark);
        search_budget_spend(starts->work, STEPS_PER_START);
        if (!starts_is_valid(starts))
            continue;
        const struct part state = *starts_position(starts).parts;
        for (enum claim_kind kind = CLAIM_LOSES; kind <= CLAIM_VALUE; kind++)
            if (test->claims[kind] && !holds_at(test, kind, state))
                return false;
        test->checked++;
    } while (starts_advance(starts));
    test->has_stage = true;
    test->verdict = (struct verdict){.kind = CLAIM_UNDECIDED,
                                     .upto = starts->range.upto,
                                     .length = starts->range.length,
                                     .checked = test->checked};
    return true;
}

static void run_stages(struct work *work, void *argument)
{
    struct claim_test *test = argument;
    const struct rules *rules = test->inquiry->rules;
    struct start_range range = test->inquiry->range;
    /* A range of lists has an order of its own, by length, and is one stage. */
    if (range.bounded && shape_has_field(rules->shape, FIELD_LIST, FIELD_STRING)) {
        while (run_stage(test) && test->inquiry->lengthens) {
            range.length += 1 + range.length / 16;
            test->starts = starts_of_states(&test->solver, rules, test->free_fields, range);
            test->checked = 0;
        }
        return;
    }
    for (struct number largest = range.from; range_holds(work, &range, &largest, 1);
         largest = number_next(work, largest)) {
        starts_open_shell(&test->starts, largest);
        if (!run_stage(test))
            return;
    }
}

static void prepare_test(struct claim_test *test, const struct inquiry *inquiry,
                         const struct formula *const claims[CLAIM_KINDS])
{
    struct work *work = inquiry->work;
    const struct shape *shape = inquiry->rules->shape;
    *test = (struct claim_test){.inquiry = inquiry,
                                .solver = solver_for(work),
                                .free_fields = (1U << shape->start) - 1,
                                .verdict = {.kind = CLAIM_UNDECIDED}};
    for (size_t kind = 0; kind < CLAIM_KINDS; kind++) {
        test->claims[kind] = state_formula_new(work, shape, claims[kind]);
        test->free_fields |= claims[kind] ? claims[kind]->fields_used : 0;
    }
    test->starts =
        starts_of_states(&test->solver, inquiry->rules, test->free_fields, inquiry->range);
    work->search->spent = 0; /* each test has the whole budget */
}

struct verdict claims_test(const struct inquiry *inquiry,
                           const struct formula *const claims[CLAIM_KINDS])
{
    struct work *work = inquiry->work;
    struct claim_test test;
    prepare_test(&test, inquiry, claims);
    if (inquiry->range.bounded && !inquiry->lengthens) {
        run_stages(work, &test);
        return test.verdict;
    }
    const uint64_t asked = word_min(work->search->asked, INT64_MAX / SEARCH_STEP_COST);
    const enum try_end end =
        work_try(work, asked ? asked * SEARCH_STEP_COST : TEST_STEPS, run_stages, &test);
    if (end == TRY_FAILED && (work->error != ERROR_LIMIT || !test.has_stage))
        work_fail_again(work);
    if (end == TRY_SPENT && !test.has_stage)
        work_fail(work, ERROR_LIMIT,
                  "even the first starts take too long to test: a larger search= goes further");
    return test.verdict;
}

struct claim_decision claim_prove(struct inquiry *inquiry, enum claim_kind kind,
                                  const struct formula *claim)
{
    struct work *work = inquiry->work;
    const struct claim_decision by_period = claim_prove_by_period(inquiry, kind, claim);
    if (by_period.verdict != CLAIM_UNDECIDED)
        return by_period;
    const struct law *law = inquiry_law(inquiry, kind).law;
    if (!law)
        return by_period;
    struct arena arena = {.work = work};
    const struct claim_scope scope = {rule_tree_of(inquiry->bare),
                                      value_of_number(&arena, inquiry->range.from),
                                      claim->fields_used, inquiry->range.only};
    return claim_decide(work, law, &scope, kind, claim);
}

/* A bare rule may have states that its game has not, such as candy with one empty pile. */
static bool is_refutation(struct claim_test *test, enum claim_kind kind, const struct value *fields)
{
    const struct inquiry *inquiry = test->inquiry;
    const size_t given = (size_t)(32 - __builtin_clz(test->free_fields));
    struct arena arena = {.work = inquiry->work};
    struct part state = state_of_fields(&arena, inquiry->rules, fields, given);
    return state_is_admitted(inquiry->work, test->starts.filter, &state) &&
           !holds_at(test, kind, state);
}

struct verdict claim_settle(struct inquiry *inquiry, enum claim_kind kind,
                            const struct formula *claim)
{
    const struct formula *claims[CLAIM_KINDS] = {NULL};
    claims[kind] = claim;
    struct claim_test test;
    prepare_test(&test, inquiry, claims);
    if (inquiry->bare && !inquiry->rules->shape->intern)
        work_try(inquiry->work, GLANCE_STEPS, run_stages, &test);
    if (test.verdict.kind == CLAIM_REFUTED)
        return test.verdict;

    const struct claim_decision decision = claim_prove(inquiry, kind, claim);
    if (decision.verdict == CLAIM_PROVED)
        return (struct verdict){.kind = CLAIM_PROVED};
    prepare_test(&test, inquiry, claims);
    if (decision.verdict == CLAIM_REFUTED && is_refutation(&test, kind, decision.state))
        return test.verdict;
    return claims_test(inquiry, claims);
}
