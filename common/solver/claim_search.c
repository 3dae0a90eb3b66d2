/* Has formula/ look for a claim: the solver is its oracle, and a proof from the law its judge. */
#include "formula/formula.h"
#include "model/fields.h"
#include "solver/claims.h"

enum {
    LARGEST_FROM = 1 << 20, /* past this, a formula is fitted from 1, which says no less */
};

struct claim_search {
    struct inquiry *inquiry;
    enum claim_kind kind;
    struct solver solver;
    struct arena arena;
    struct state_formula *filter;
};

static int64_t ask_solver(void *context, const struct value *start)
{
    struct claim_search *search = context;
    struct work *work = search->inquiry->work;
    const struct rules *rules = search->inquiry->rules;
    const struct number_mark mark = number_mark(work);
    arena_release(&search->arena, (struct arena_mark){0});
    work->search->spent = 0; /* the search for a formula counts its own steps */
    struct part state = state_of_fields(&search->arena, rules, start, rules->shape->start);
    if (!state_is_admitted(work, search->filter, &state))
        return ORACLE_EXCLUDED;
    const uint64_t truth = inquiry_truth(&search->solver, search->kind, state).word;
    number_release(work, mark, NULL, 0);
    return truth <= INT64_MAX ? (int64_t)truth : ORACLE_OUT_OF_REACH;
}

static enum judge_verdict ask_prover(void *context, const char *claim, struct value *counterexample)
{
    const struct claim_search *search = context;
    struct inquiry *inquiry = search->inquiry;
    const struct shape *shape = inquiry->rules->shape;
    const struct claim_decision decision = claim_prove(
        inquiry, search->kind, state_formula_read(inquiry->work, shape, span_of(claim)));
    if (decision.verdict != CLAIM_REFUTED)
        return decision.verdict == CLAIM_PROVED ? JUDGE_ACCEPTS : JUDGE_CANNOT_SAY;
    for (size_t i = 0; i < shape->start; i++) {
        if (decision.state[i].big)
            return JUDGE_CANNOT_SAY;
        counterexample[i] = decision.state[i];
    }
    return JUDGE_REFUTES;
}

/* What the prover can read in the law's numeration, or from a period alone. */
static unsigned vocabulary_for(const struct law *law, bool has_period)
{
    if (!law)
        return has_period ? VOCABULARY_LINEAR : VOCABULARY_ALL;
    if (numeration_equals(law->numeration, NUMERATION_BASE(2)))
        return VOCABULARY_BINARY;
    return numeration_equals(law->numeration, NUMERATION_ZECKENDORF) ? VOCABULARY_ZECKENDORF
                                                                     : VOCABULARY_LINEAR;
}

const char *claim_find(struct inquiry *inquiry, enum claim_kind kind, const struct law *law)
{
    struct work *work = inquiry->work;
    const struct shape *shape = inquiry->rules->shape;
    const struct period *period = inquiry_period(inquiry);
    struct field fields[RULE_MOST_WIDTH];
    shape_fields(shape, fields);
    struct claim_search search = {inquiry,
                                  kind,
                                  solver_for(work),
                                  {.work = work},
                                  state_formula_new(work, shape, inquiry->range.only)};
    const struct formula_problem problem = {
        .goal = kind == CLAIM_LOSES ? FORMULA_LOSES : FORMULA_VALUE,
        .fields = fields,
        .width = shape->start,
        .from = inquiry->range.from.word < LARGEST_FROM ? (int64_t)inquiry->range.from.word : 1,
        .letters = inquiry->range.letters,
        .vocabulary = vocabulary_for(law, period != NULL),
        .period = period ? (int32_t)word_min(period->length.word, INT32_MAX) : 0,
        .context = &search,
        .oracle = ask_solver,
        .judge = law || period ? ask_prover : NULL,
    };
    return formula_find(work, &problem);
}
