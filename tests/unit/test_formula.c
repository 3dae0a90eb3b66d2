/* The search for a formula, against oracles that know no formula. */
#include "support.h"

#include "formula/wording.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define FIELD(letter, of_kind)                                                                     \
    {                                                                                              \
        .name = {letter, 1}, .kind = (of_kind)                                                     \
    }

enum {
    TABLE_HEAPS = 30000
}; /* far past the starts that the search asks about */

static const struct field one_number[] = {FIELD("n", FIELD_NUMBER)};

static int64_t from_table(void *context, const struct value *start)
{
    return start->word < TABLE_HEAPS ? ((const uint8_t *)context)[start->word]
                                     : ORACLE_OUT_OF_REACH;
}

static struct formula_problem table_problem(enum formula_goal goal, uint8_t *values)
{
    return (struct formula_problem){.goal = goal,
                                    .fields = one_number,
                                    .width = 1,
                                    .from = 1,
                                    .vocabulary = VOCABULARY_ALL,
                                    .context = values,
                                    .oracle = from_table};
}

/* The first heap at which the plain evaluator and the table disagree, or 0. */
static int64_t first_error(struct work *work, const char *claim, const uint8_t *values)
{
    const struct formula formula = language_read_formula(work, span_of(claim), one_number, 1);
    struct evaluator evaluator = evaluator_new(work, "it", one_number, 1, formula.variable_count);
    for (int64_t n = 1; n < TABLE_HEAPS; n++) {
        evaluator.variables[0] = value_of_word(n);
        if (evaluate(&evaluator, formula.root).word !=
            (claim[0] == 'l' ? values[n] == 0 : values[n]))
            return n;
    }
    return 0;
}

/* The values of the subtraction game that has the take k if bit k is set. */
static uint8_t *subtraction_values(struct work *work, unsigned takes)
{
    uint8_t *values = work_allocate(work, TABLE_HEAPS, 1);
    for (int n = 0; n < TABLE_HEAPS; n++) {
        unsigned seen = 0;
        for (int k = 1; k <= n && k < 16; k++)
            seen |= (takes >> k & 1) << values[n - k];
        values[n] = (uint8_t)__builtin_ctz(~seen);
    }
    return values;
}

WORK_TEST(formulas_hold_far_past_their_examples)
{
    int found = 0;
    const int games = rounds(10) + 4;
    for (int i = 0; i < games; i++) {
        uint8_t *values = subtraction_values(work, 2 * (1 + (unsigned)test_random_below(63)));
        for (enum formula_goal goal = FORMULA_LOSES; goal <= FORMULA_VALUE; goal++) {
            const struct formula_problem problem = table_problem(goal, values);
            const char *claim = formula_find(work, &problem);
            found += claim != NULL;
            assert_int_equal(claim ? first_error(work, claim, values) : 0, 0);
        }
    }
    assert_true(found >= 3 * games / 2);
}

WORK_TEST(noise_has_no_formula)
{
    uint8_t *values = work_allocate(work, TABLE_HEAPS, 1);
    for (size_t n = 0; n < TABLE_HEAPS; n++)
        values[n] = (uint8_t)test_random_below(3);
    for (enum formula_goal goal = FORMULA_LOSES; goal <= FORMULA_VALUE; goal++) {
        const struct formula_problem problem = table_problem(goal, values);
        assert_null(formula_find(work, &problem));
    }
}

/* The exception is easy to write, but then no start would be left to test the formula. */
WORK_TEST(the_largest_starts_are_never_fitted)
{
    uint8_t *values = subtraction_values(work, 2);
    const struct formula_problem problem = table_problem(FORMULA_LOSES, values);
    values[901] = 0;
    assert_string_equal(formula_find(work, &problem), "loses(n%2 == 0 or n == 901)");
    values[901] = 1;
    values[3001] = 0;
    assert_null(formula_find(work, &problem));
}

struct judged_table {
    uint8_t values[TABLE_HEAPS];
    struct work *work;
    int refutations;
};

static enum judge_verdict judge_by_table(void *context, const char *claim, struct value *start)
{
    struct judged_table *table = context;
    *start = value_of_word(first_error(table->work, claim, table->values));
    table->refutations += start->word != 0;
    return start->word ? JUDGE_REFUTES : JUDGE_ACCEPTS;
}

WORK_TEST(a_judges_counterexample_is_fitted)
{
    struct judged_table *table = work_allocate_zeroed(work, 1, sizeof *table);
    table->work = work;
    memcpy(table->values, subtraction_values(work, 2), TABLE_HEAPS);
    table->values[901] = 0;
    struct formula_problem problem = table_problem(FORMULA_LOSES, table->values);
    problem.judge = judge_by_table;
    assert_string_equal(formula_find(work, &problem), "loses(n%2 == 0 or n == 901)");
    assert_int_equal(table->refutations, 1);
}

static int64_t always_zero(void *context UNUSED, const struct value *start UNUSED)
{
    return 0;
}

static void check_term(struct grammar *grammar, const struct term *term)
{
    const struct literal literal = {term, term->is_truth ? TEST_EQUAL : TEST_AT_MOST,
                                    term->results[0], 0, test_random_below(2)};
    const struct expression *number = grammar_read(grammar, term_phrase(grammar->work, term).text);
    const struct expression *test = grammar_read(grammar, literal_text(grammar->work, literal));
    for (size_t row = 0; row < grammar->row_count; row++) {
        const int32_t result = term->results[row];
        const bool holds = term->is_truth ? result == literal.constant : result <= literal.constant;
        assert_true(result >= term->least);
        assert_int_equal(grammar_evaluate(grammar, number, grammar->rows[row].start), result);
        assert_int_equal(grammar_evaluate(grammar, test, grammar->rows[row].start),
                         holds != literal.is_negated);
    }
}

/* A fault, or a text that is refused as a slip, would fail the work. */
static void check_grammar(struct work *work, const struct field *fields, size_t width, int64_t from)
{
    const struct formula_problem problem = {.fields = fields,
                                            .width = width,
                                            .from = from,
                                            .letters = span_of("@$#~"),
                                            .vocabulary = VOCABULARY_ALL,
                                            .oracle = always_zero};
    struct examples examples = examples_new(work, &problem);
    assert_true(examples_reach(&examples, 0));
    struct grammar *grammar = grammar_new(work, &problem);
    struct rows rows = {.count = 24};
    for (size_t i = 0; i < rows.count; i++) {
        grammar->rows[grammar->row_count++] = examples.items[i * examples.count / rows.count];
        rows.items[i] = (uint16_t)i;
    }
    grammar_add_fields(grammar);
    for (size_t i = 0; i < grammar->feature_count; i++)
        for (size_t row = 0; row < rows.count; row++)
            assert_true(feature_result(grammar, &grammar->features[i], row) >=
                        grammar->features[i].least);
    struct arena arena = {.work = work};
    const struct terms terms = terms_enumerate(grammar, &arena, &rows, 20000, 40);
    assert_true(terms.count > 5000);
    for (int i = 0; i < rounds(1000); i++)
        check_term(grammar, &terms.items[test_random_below(terms.count)]);
}

/* The names and the letters are those that the grammar would use for its own ends. */
WORK_TEST(every_term_means_what_its_text_says)
{
    static const struct field kinds[][3] = {
        {FIELD("x", FIELD_NUMBER), FIELD("I", FIELD_NUMBER), FIELD("y", FIELD_NUMBER)},
        {FIELD("x", FIELD_LIST), FIELD("i", FIELD_NUMBER)},
        {FIELD("h", FIELD_MULTISET)},
        {FIELD("s", FIELD_STRING)},
    };
    static const size_t widths[] = {3, 2, 1, 1};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (int64_t from = 0; from <= 1; from++)
            check_grammar(work, kinds[i], widths[i], from);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_hold_far_past_their_examples),
        cmocka_unit_test(noise_has_no_formula),
        cmocka_unit_test(the_largest_starts_are_never_fitted),
        cmocka_unit_test(a_judges_counterexample_is_fitted),
        cmocka_unit_test(every_term_means_what_its_text_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
