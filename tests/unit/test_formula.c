/* The search for a formula, against bare oracles and through the verb `law`. */
#include <stdio.h>

#include "formula/wording.h"

#include "support.h"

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
    const int tries = rounds(10) + 4;
    for (int i = 0; i < tries; i++) {
        uint8_t *values = subtraction_values(work, 2 * (1 + (unsigned)test_random_below(63)));
        for (enum formula_goal goal = FORMULA_LOSES; goal <= FORMULA_VALUE; goal++) {
            const struct formula_problem problem = table_problem(goal, values);
            const char *claim = formula_find(work, &problem);
            found += claim != NULL;
            assert_int_equal(claim ? first_error(work, claim, values) : 0, 0);
        }
    }
    assert_true(found >= 3 * tries / 2);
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
    assert_true(table->refutations > 0);
}

static int64_t always_zero(void *context UNUSED, const struct value *start UNUSED)
{
    return 0;
}

static void check_term(struct grammar *grammar, const struct term *term)
{
    const struct literal literal = {term, term->is_truth ? TEST_EQUAL : TEST_AT_MOST,
                                    term->results[0], 0, test_random_below(2)};
    const struct expression *number = grammar_read(grammar, term_snippet(grammar->work, term).text);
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
    struct row_set rows = {.count = 24};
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

/* Each formula is in the reply, and gets the same verdict when it is sent back as a claim. */
static void assert_law(const char *game, const char *verdict, const char *loses, const char *value)
{
    const char *reply = ask("law %s", game);
    assert_starts_with(reply, verdict);
    assert_contains(reply, loses);
    assert_contains(reply, value ? value : loses);
    assert_starts_with(ask("law %s %s", loses, game), verdict);
    if (value)
        assert_starts_with(ask("law %s %s", value, game), verdict);
}

TEST(a_law_gives_proved_formulas_in_their_plain_form)
{
    static const char *const cases[][3] = {
        {"rule(n -> n-k for k in 1..3)", "loses(n%4 == 0)", "value(n%4)"},
        {"subtract:1,3,4", "loses(n%7 in [0,2])", "value([0,1,0,1,2,3,2][n%7])"},
        {"rule(n -> n-k for k in 50..70)", "loses(n%120 <= 49)", "value(n%120/50)"},
        {"rule(a, b -> (k, b) for k in 0..a-1; (a, k) for k in 0..b-1)", "loses(a == b)",
         "value(xor(a, b))"},
        {"rule(n -> n-k for k in 2..n if k == 2)", "loses(n%4 <= 1)", "value(n/2%2)"},
        {"misere rule(n -> n-k for k in 1..n/2)", "loses(popcount((n+1)//3) == 1 and n%3 == 2)"},
        {"misere rule(n -> n-k for k in 1..500)", "loses(n%501 == 1)"},
        {"lasker", "loses(0)", "value(n+[-1,0,0,1][n%4])"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_law(cases[i][0], "ok proved from=1", cases[i][1], cases[i][2]);
}

/* The claims are then tested by a search on longer starts than any that they were fitted to. */
TEST(lists_and_strings_get_tested_formulas)
{
    assert_law("upto=2 length=16 rule(multiset h -> [x for x in h[:i] + h[i+1:] if x >= h[i]] for "
               "i in 0..len(h)-1)",
               "ok unproved from=1 upto=2 length=16", "loses(all(count(h, x)%2 == 0 for x in h))",
               NULL);
    assert_law("length=14 letters=01 rule(string s -> s[:i] + s[i+2:] for i in 0..len(s)-2 if s[i] "
               "!= s[i+1])",
               "ok unproved length=14", "loses(min(count(s, \"0\"), count(s, \"1\"))%2 == 0)",
               "value(min(count(s, \"0\"), count(s, \"1\"))%2)");
}

/* The claim's own period is far longer than the game's, and it can fail anywhere in it. */
TEST(a_period_proves_only_what_holds_in_all_of_it)
{
    for (int round = 0; round < rounds(30); round++) {
        const int64_t factor = 1 + (int64_t)test_random_below(6);
        const int64_t divisor = 1 + (int64_t)test_random_below(round % 2 ? 300 : 4);
        const int64_t modulus = 2 + (int64_t)test_random_below(12);
        const int64_t residue = (int64_t)test_random_below((uint64_t)modulus);
        int64_t n = 70;
        while (n < 1000000 && (factor * n / divisor + n) % modulus != residue)
            n += 70;
        const char *reply = ask("law loses(n%%70 == 0 and (%d*n//%d+n)%%%d != %d) bachet:69",
                                (int)factor, (int)divisor, (int)modulus, (int)residue);
        char expected[64] = "ok proved from=1";
        if (n < 1000000)
            snprintf(expected, sizeof expected, "ok refuted at=%d outcome=P", (int)n);
        assert_string_equal(reply, expected);
    }
    assert_string_equal(ask("law value(n%%5001) bachet:5000"), "ok proved from=1");
    assert_string_equal(ask("law loses(n%%4 == 0 and n != 10^12) bachet:3"),
                        "ok refuted at=1000000000000 outcome=P");
    assert_string_equal(ask("law loses(n%%4 == 0 and n//20000%%9 != 8) bachet:3"),
                        "ok refuted at=160000 outcome=P");
    assert_string_equal(ask("law only(n//20000%%9 == 8) loses(n%%4 == 1) bachet:3"),
                        "ok refuted at=160000 outcome=P");
}

WORK_TEST(a_value_formula_tells_who_loses)
{
    assert_string_equal(formula_loses_of(work, "value(n%50/20)"), "loses(n%50//20 == 0)");
    assert_string_equal(formula_loses_of(work, "value(0 if n > 3 else n//2)"),
                        "loses((0 if n > 3 else n//2) == 0)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_hold_far_past_their_examples),
        cmocka_unit_test(noise_has_no_formula),
        cmocka_unit_test(the_largest_starts_are_never_fitted),
        cmocka_unit_test(a_judges_counterexample_is_fitted),
        cmocka_unit_test(every_term_means_what_its_text_says),
        cmocka_unit_test(a_law_gives_proved_formulas_in_their_plain_form),
        cmocka_unit_test(lists_and_strings_get_tested_formulas),
        cmocka_unit_test(a_period_proves_only_what_holds_in_all_of_it),
        cmocka_unit_test(a_value_formula_tells_who_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
