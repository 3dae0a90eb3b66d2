/*
 * The search for a formula, by counterexample-guided synthesis.
 *
 * The search holds a *sample*: a few hundred solved starts, called its *rows*. In each round it
 * enumerates small terms (terms.c), and combines them into a formula that is right on every row: a
 * condition (decision_list.c) or a value (value_fit.c). It then tests the formula on many more
 * starts (examples.c). The starts at which the formula fails join the sample, and the next round
 * fits again.
 *
 * The search makes three *efforts*, each with more terms than the last. The first finds an easy
 * formula at once. A later one only looks for a formula that is cheaper than the best so far.
 *
 * Without a judge, the largest starts never join the sample, and a formula that fails on them is
 * dropped. So a formula that only memorises the small starts is caught by starts that it has not
 * seen.
 */
#include "formula/formula.h"

#include "formula/mining.h"
#include "formula/value_fit.h"

enum {
    FIRST_FITTED_LEVEL = 2,
    LINES = 12,           /* how many lines of starts are searched for a period */
    PERIOD_PARTS = 11,    /* the rows that sample one period */
    DISTANT_NUMBER = 200, /* a longer period may not show along a line */
    EFFORTS = 3,
    MOST_ROUNDS = 16,
    LONGEST_FORMULA = 120,
    /* A formula this cheap is believed even if all its test starts had the same answer. */
    PLAIN_COST = 16,
};

struct effort {
    size_t terms;
    int bound;  /* on the cost of a formula */
    int enough; /* a proved formula of this cost ends the search */
    bool mines;
};

static const struct plan {
    const char *word;
    size_t first_rows; /* of the sample, not counting their neighbours */
    size_t new_rows;   /* the counterexamples that a round adds */
    uint64_t steps;    /* after which no round begins */
    struct effort efforts[EFFORTS];
} plans[] = {
    [FORMULA_LOSES] = {"loses",
                       200,
                       12,
                       1000000000,
                       {{150, 36, 11, false}, {700, 70, 26, false}, {2500, 120, 120, true}}},
    [FORMULA_VALUE] = {"value",
                       48,
                       6,
                       250000000,
                       {{200, 30, 10, false}, {3000, 60, 16, false}, {40000, 60, 60, false}}},
};

struct synthesis {
    struct work *work;
    const struct formula_problem *problem;
    const struct plan *plan;
    struct examples examples;
    struct grammar *grammar;
    struct arena arena;  /* for one round */
    size_t fitted_level; /* the highest that has given rows to the sample */
    uint64_t last_step;
    struct labelled_rows hard[HARD_PARTS]; /* the rows that the last decision list found hardest */
};

enum outcome {
    OUTCOME_PASSED,
    OUTCOME_REFIT, /* the sample has new rows */
    OUTCOME_DROPPED,
};

/* A start just beside another shows where a boundary lies. */
static void add_row(struct synthesis *synthesis, struct solved_start example)
{
    struct grammar *grammar = synthesis->grammar;
    if (!example.start || grammar->row_count + 2 > MOST_ROWS)
        return;
    grammar->rows[grammar->row_count++] = example;
    const struct solved_start nearby = examples_ask_nearby(&synthesis->examples, example.start);
    if (nearby.start && nearby.answer != example.answer)
        grammar->rows[grammar->row_count++] = nearby;
}

/* Adds at most `most` of the chosen examples, evenly spread. */
static void add_rows(struct synthesis *synthesis, const struct cell_list *chosen, size_t most)
{
    const size_t count = chosen->count < most ? chosen->count : most;
    for (size_t i = 0; i < count; i++) {
        const size_t first = i * chosen->count / count;
        const size_t stride = (i + 1) * chosen->count / count - first;
        const size_t place = first + i * i % 97 % stride; /* a fixed stride could hide a period */
        add_row(synthesis, synthesis->examples.items[chosen->items[place]]);
    }
}

/*
 * All levels give the same number of rows. For outcomes, half of those are losers; for values, few
 * are.
 */
static void draw_sample(struct synthesis *synthesis)
{
    const struct examples *examples = &synthesis->examples;
    const size_t share = synthesis->plan->first_rows / (synthesis->fitted_level + 1);
    const bool is_value = synthesis->problem->goal == FORMULA_VALUE;
    for (size_t level = 0; level <= synthesis->fitted_level; level++) {
        struct cell_list chosen[2] = {0};
        for (size_t i = examples->firsts[level]; i < examples->firsts[level + 1]; i++)
            cell_list_add(synthesis->work, &chosen[examples->items[i].answer != 0], (uint32_t)i);
        add_rows(synthesis, &chosen[0], is_value ? share / 8 : share / 2);
        add_rows(synthesis, &chosen[1], is_value ? share : share / 2);
    }
    /* A long period may not fit in any level, so some rows are spread over it. */
    const int64_t period = synthesis->problem->period;
    for (int64_t i = PERIOD_PARTS; i < 5 * PERIOD_PARTS / 2 && period > 0; i++) {
        const struct value start =
            value_of_word(synthesis->problem->from + i * period / PERIOD_PARTS);
        add_row(synthesis, examples_ask(&synthesis->examples, &start));
    }
}

static void add_periods(struct synthesis *synthesis)
{
    for (size_t line = 0; line < LINES; line++)
        grammar_add_modulus(synthesis->grammar,
                            examples_period(&synthesis->examples, line, synthesis->fitted_level));
}

/*
 * Comparisons are mined from all the rows, and then from each hard set of rows that is clearly
 * smaller.
 */
static struct snippet fit_loses(struct synthesis *synthesis, const struct effort *effort,
                                const struct row_set *all, int bound)
{
    struct grammar *grammar = synthesis->grammar;
    struct arena *arena = &synthesis->arena;
    struct labelled_rows rows = {0};
    for (size_t i = 0; i < grammar->row_count; i++) {
        struct row_set *part = &rows.with[grammar->rows[i].answer];
        part->items[part->count++] = (uint16_t)i;
    }
    size_t mined = SIZE_MAX;
    for (size_t i = 0; i <= HARD_PARTS && effort->mines; i++) {
        const struct labelled_rows *part = i ? &synthesis->hard[i - 1] : &rows;
        const size_t count = part->with[0].count + part->with[1].count;
        if (count > mined - mined / 16)
            continue;
        mine_comparisons(grammar, arena, part, bound);
        mined = count;
    }
    const struct terms terms = terms_enumerate(grammar, arena, all, effort->terms, bound);
    return decision_list_fit(arena, &terms, &rows, bound, synthesis->hard);
}

static struct snippet fit(struct synthesis *synthesis, const struct effort *effort, int bound)
{
    struct row_set all = {.count = synthesis->grammar->row_count};
    for (size_t i = 0; i < all.count; i++)
        all.items[i] = (uint16_t)i;
    arena_release(&synthesis->arena, (struct arena_mark){0});
    if (synthesis->problem->goal == FORMULA_LOSES)
        return fit_loses(synthesis, effort, &all, bound);
    const struct terms terms =
        terms_enumerate(synthesis->grammar, &synthesis->arena, &all, effort->terms, bound);
    return value_fit(synthesis->grammar, &synthesis->arena, &terms, bound);
}

static const char *claim_of(const struct synthesis *synthesis, struct snippet formula)
{
    return work_format(synthesis->work, "%s(%s)", synthesis->plan->word, formula.text);
}

static enum outcome ask_judge(struct synthesis *synthesis, struct snippet formula)
{
    const struct formula_problem *problem = synthesis->problem;
    struct value start[RULE_MOST_WIDTH];
    const enum judge_verdict verdict =
        problem->judge(problem->context, claim_of(synthesis, formula), start);
    if (verdict != JUDGE_REFUTES)
        return verdict == JUDGE_ACCEPTS ? OUTCOME_PASSED : OUTCOME_DROPPED;
    add_row(synthesis, examples_ask(&synthesis->examples, start));
    /* Where a formula first fails far out, a period has often just come round. */
    for (size_t i = 0; i < problem->width; i++)
        if (start[i].word > DISTANT_NUMBER && start[i].word < EXAMPLE_MOST_NUMBER) {
            grammar_add_modulus(synthesis->grammar, (int32_t)start[i].word);
            grammar_add_modulus(synthesis->grammar, (int32_t)start[i].word - 1);
        }
    return OUTCOME_REFIT;
}

/* Whether the starts that were never fitted are enough to have caught a false formula. */
static bool is_well_tested(const struct synthesis *synthesis, struct snippet formula)
{
    const struct examples *examples = &synthesis->examples;
    const size_t first = examples->firsts[synthesis->fitted_level + 1];
    const size_t end = examples->firsts[examples->levels];
    size_t changes = 0;
    for (size_t i = first + 1; i < end; i++)
        changes += examples->items[i].answer != examples->items[i - 1].answer;
    return end > first && (formula.cost <= PLAIN_COST || changes * 8 >= (size_t)formula.cost);
}

/* The levels are tested from the lowest up, so that as many as possible stay out of the sample. */
static enum outcome test(struct synthesis *synthesis, struct snippet formula)
{
    struct examples *examples = &synthesis->examples;
    const bool has_judge = synthesis->problem->judge != NULL;
    const struct expression *expression = grammar_read(synthesis->grammar, formula.text);
    struct cell_list wrong = {0};
    for (size_t level = 0; examples_reach(examples, level); level++) {
        for (size_t i = examples->firsts[level]; i < examples->firsts[level + 1]; i++)
            if (grammar_evaluate(synthesis->grammar, expression, examples->items[i].start) !=
                examples->items[i].answer)
                cell_list_add(synthesis->work, &wrong, (uint32_t)i);
        if (wrong.count == 0 && has_judge && level > synthesis->fitted_level)
            break;
        if (wrong.count == 0 ||
            (level < synthesis->fitted_level && wrong.count < synthesis->plan->new_rows))
            continue;
        if (!has_judge && !examples_reach(examples, level + 1))
            return OUTCOME_DROPPED;
        add_rows(synthesis, &wrong, synthesis->plan->new_rows);
        if (level > synthesis->fitted_level) {
            synthesis->fitted_level = level;
            add_periods(synthesis);
        }
        return OUTCOME_REFIT;
    }
    if (has_judge)
        return ask_judge(synthesis, formula);
    return is_well_tested(synthesis, formula) ? OUTCOME_PASSED : OUTCOME_DROPPED;
}

/* A formula that costs less than `bound` and passes, or no text. */
static struct snippet make_effort(struct synthesis *synthesis, const struct effort *effort,
                                  int bound)
{
    for (size_t round = 0;
         round < MOST_ROUNDS && work_steps(synthesis->work) < synthesis->last_step; round++) {
        const size_t rows = synthesis->grammar->row_count;
        const struct snippet formula = fit(synthesis, effort, bound);
        /* A first failure has still shown which rows are hard, and those are mined next. */
        if (!formula.text && effort->mines && round == 0 && bound == effort->bound)
            continue;
        if (!formula.text)
            break;
        const enum outcome outcome = test(synthesis, formula);
        if (outcome == OUTCOME_PASSED && strlen(formula.text) <= LONGEST_FORMULA)
            return formula;
        if (synthesis->grammar->row_count == rows)
            break;
    }
    return (struct snippet){0};
}

const char *formula_find(struct work *work, const struct formula_problem *problem)
{
    struct synthesis synthesis = {.work = work,
                                  .problem = problem,
                                  .plan = &plans[problem->goal],
                                  .examples = examples_new(work, problem),
                                  .arena.work = work};
    examples_reach(&synthesis.examples, FIRST_FITTED_LEVEL + 1);
    if (synthesis.examples.levels < 2 || synthesis.examples.count == 0)
        return NULL;
    synthesis.last_step = work_steps(work) + synthesis.plan->steps;
    synthesis.fitted_level = synthesis.examples.levels - 2;
    synthesis.grammar = grammar_new(work, problem);
    grammar_add_modulus(synthesis.grammar, problem->period);
    draw_sample(&synthesis);
    if (synthesis.grammar->row_count == 0)
        return NULL;
    add_periods(&synthesis);
    grammar_add_fields(synthesis.grammar);

    struct snippet best = {.cost = INT16_MAX};
    for (const struct effort *effort = synthesis.plan->efforts;
         effort < synthesis.plan->efforts + EFFORTS; effort++) {
        const struct snippet found =
            make_effort(&synthesis, effort, effort->bound < best.cost ? effort->bound : best.cost);
        best = found.text ? found : best;
        if (best.cost <= (problem->judge ? effort->enough : synthesis.plan->efforts->enough))
            break;
    }
    return best.text ? claim_of(&synthesis, best) : NULL;
}

/* Inside a comparison, a division must be written `//`, and `if`, `&` and `|` need brackets. */
const char *formula_loses_of(struct work *work, const char *value_claim)
{
    const char *text = strchr(value_claim, '(');
    if (!strstr(text, "//") && !strchr(text, '"'))
        text = substitute(work, text, '/', "//");
    if (!strstr(text, " if ") && !strpbrk(text, "&|"))
        text = work_format(work, "%.*s", (int)strlen(text) - 2, text + 1);
    return work_format(work, "loses(%s == 0)", text);
}
