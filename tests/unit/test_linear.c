/* The linear form of random rules and formulas, against the plain evaluator. */
#include "support.h"

#include "language/evaluator.h"
#include "law/options.h"
#include "law/translate.h"

#define PICK(...) pick((const char *const[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}))

static const char *pick(const char *const *choices, size_t size)
{
    return choices[test_random_below(size / sizeof *choices)];
}

/* Each letter of `names` is a variable. In a pattern, E is an expression and C a condition. */
static const char *expand(struct work *work, const char *pattern, const char *names, int depth);

static const char *draw(struct work *work, char kind, const char *names, int depth)
{
    if (kind == 'D')
        return work_format(work, "%d", 1 + (int)test_random_below(4));
    if (kind == 'V' || (kind == 'E' && depth <= 0))
        return work_format(work, "%c", names[test_random_below(strlen(names))]);
    if (kind == 'E')
        return expand(work,
                      PICK("V", "D", "(E+E)", "(E-E)", "(E-D)", "(D*E)", "(E//D)", "(E%D)",
                           "(E//-D)", "(E%-D)", "min(E,E)", "max(E,E)", "abs(E)", "(C?E:E)",
                           "(E&E)", "(E|E)", "xor(E,E)", "(V&-V)", "(E>>D)", "(E<<1)", "(1+(C))",
                           "max([E,V,D])", "[E,D,V][E%3]", "sum([V*j for j in 1..2])",
                           "(popcount(E)%D)", "(bit_length(E)%D)", "(1<<bit_length(E))"),
                      names, depth - 1);
    return expand(work,
                  depth <= 0 ? PICK("V<V", "V==D", "V>D")
                             : PICK("E<=E", "E==E", "E!=E", "E>E", "(C and C)", "(C or C)",
                                    "(not C)", "E in [D,V,0]", "popcount(E)<=D", "popcount(E)>D",
                                    "bit_length(E)==bit_length(E)", "bit_length(E)-1>=D",
                                    "any(2*j==E for j in 0..V)", "all(j!=E for j in D..V by 2)",
                                    "(V,V) in [(1,2),(V,3)]"),
                  names, depth - 1);
}

static const char *expand(struct work *work, const char *pattern, const char *names, int depth)
{
    const char *text = "";
    for (; *pattern; pattern++)
        text = strchr("CDEV", *pattern)
                   ? work_format(work, "%s%s", text, draw(work, *pattern, names, depth))
                   : work_format(work, "%s%c", text, *pattern);
    return text;
}

static const char *draw_move(struct work *work)
{
    const char *loop =
        PICK("for k in E..E", "for k in 1..V by D", "for k in V..0 by -D", "for k in [E,V,D]",
             "let k=E", "for k in 0.. while 2*k<E", "for k in 0..V while k%3!=2 or C",
             "for i in 0.. while 2^i<=V let k=2^i", "for i in 1..bit_length(V) let k=1<<i-1",
             "for i in 1..3 let k=i*i+V*i", "for i in 0..V for k in i..V by 2",
             "for i,k in [(1,V),(2,E)]", "for i in 0..bit_length(V) if E>>i&1 let k=V&~(1<<i)");
    const char *result =
        PICK("(E,V)", "(V,E)", "(a-k,b)", "(k//2,b)", "[(k,V),(E,b)]", "[]", "[(k,b)]*2");
    return work_format(work, "%s %s%s", expand(work, result, "abk", 1), expand(work, loop, "ab", 1),
                       expand(work, PICK("", " if C"), "abk", 2));
}

/* Results as text, each the first time that it comes. */
struct result_list {
    struct work *work;
    const char *text;
};

static void add_result(struct result_list *list, const char *result)
{
    result = work_format(list->work, "<%s>", result);
    if (!strstr(list->text, result))
        list->text = work_format(list->work, "%s%s", list->text, result);
}

static bool note_evaluated(void *context, struct value result)
{
    struct result_list *list = context;
    const char *text = "";
    for (size_t i = 0; i < 2 * value_length(result); i++)
        text = work_format(list->work, "%s %ld", text, (long)result.items[i / 2].items[i % 2].word);
    add_result(list, text);
    return true;
}

static void note_option(struct result_list *list, const struct option_walk *walk)
{
    const char *text = "";
    for (size_t i = 0; i < 2 * walk->piece_count; i++)
        text = work_format(list->work, "%s %ld", text, (long)walk->pieces[i].word);
    add_result(list, text);
}

static void compare_moves(struct work *work)
{
    const char *rule_text =
        work_format(work, "rule(a, b -> %s; %s)", draw_move(work), draw_move(work));
    struct law_reader reader = {.work = work, .text = span_of(rule_text)};
    const struct rule_tree *rule = reader_tree(&reader);
    struct option_walk walk = {0};
    struct evaluator evaluator =
        evaluator_new(work, "the rule", rule->fields, 2, rule->variable_count);
    for (int i = 0; i < 12; i++) {
        const struct number heap[] = {number_of(test_random_below(2 + 2 * (uint64_t)i)),
                                      number_of(test_random_below(2 + 2 * (uint64_t)i))};
        struct result_list found = {work, ""};
        struct result_list expected = found;
        option_walk_begin(&walk, &reader, (struct option_query){.heap = heap});
        while (option_walk_next(&walk))
            note_option(&found, &walk);
        for (size_t field = 0; field < 2; field++)
            evaluator.variables[field] = value_of_word((int64_t)heap[field].word);
        evaluate_moves(&evaluator, rule, note_evaluated, &expected);
        if (strcmp(found.text, expected.text) != 0)
            fail_msg("%s at %d/%d has %s, not %s", rule_text, (int)heap[0].word, (int)heap[1].word,
                     expected.text, found.text);
    }
}

static void (*attempted)(struct work *work);
static int compared;

static void run_attempted(struct work *work, void *argument UNUSED)
{
    attempted(work);
}

/* A few random texts are refused as slips, or are too much for the prover. */
static void attempt(struct work *work)
{
    const enum try_end end = work_try(work, 20000000, run_attempted, NULL);
    if (end == TRY_FAILED && work->error == ERROR_INVALID)
        fail_msg("a fault was not foreseen: %s", work->message);
    compared += end == TRY_DONE;
}

static void compare_often(void (*body)(struct work *work), int times)
{
    attempted = body;
    compared = 0;
    for (int i = 0; i < times; i++)
        assert_int_equal(run_work(attempt), ERROR_NONE);
    assert_in_range(compared, times * 3 / 4, times);
}

TEST(a_rule_has_the_moves_of_the_evaluator_in_its_order)
{
    compare_often(compare_moves, rounds(120));
}

static bool accepts(struct automata *automata, const struct automaton *a, const uint64_t *numbers)
{
    struct digits digits[3] = {{0}};
    struct equation equation = {a, automata->numeration, 1, {0}};
    for (size_t i = 0; i < 3; i++) {
        digits_write(automata->work, automata->numeration, number_of(numbers[i]), &digits[i]);
        equation_give(&equation, i, &digits[i]);
    }
    return equation_output(automata->work, &equation) != 0;
}

static void compare_formula(struct work *work)
{
    static const struct field fields[] = {{.name = {"a", 1}}, {.name = {"b", 1}}};
    const char *pattern =
        PICK("value(E)", "value(E)", "value(C)", "value(C)", "value(a>0?min(zeckendorf(a)):b)",
             "value(max(zeckendorf(V+D)))", "value(len(zeckendorf(V+V))%D)",
             "value(a and zeckendorf(a)[-1]>b)", "value(len(zeckendorf(V))==D)");
    const char *text = expand(work, pattern, "ab", 2);
    const struct formula formula = language_read_formula(work, span_of(text), fields, 2);
    const struct linear_test test = linear_equation_of(work, &formula, 2, SIDE_VARIABLE, 0);
    struct automata *automata =
        reader_automata(&(struct law_reader){.work = work}, NULL, &test.context);
    const struct automaton *a = translate_guard(automata, test.guard);
    struct evaluator evaluator = evaluator_new(work, text, fields, 2, formula.variable_count);
    for (unsigned bits = 1; bits < 50; bits++) {
        uint64_t numbers[3] = {0};
        for (size_t i = 0; i < 2; i++) {
            numbers[i] = test_random_below((uint64_t)2 << (strstr(text, "..") ? bits % 6 : bits));
            evaluator.variables[i] = value_of_word((int64_t)numbers[i]);
        }
        const int64_t value = evaluate(&evaluator, formula.root).word;
        for (int64_t guess = value < 1 ? 0 : value - 1; guess <= value + 1; guess++) {
            numbers[2] = (uint64_t)guess;
            if (accepts(automata, a, numbers) != (guess == value))
                fail_msg("%s at %lu/%lu is %ld", text, numbers[0], numbers[1], value);
        }
    }
}

TEST(a_formula_has_the_value_of_the_evaluator)
{
    compare_often(compare_formula, rounds(300));
}

static const char *obstacle_of(struct work *work, const char *text)
{
    const struct linear_rule rule = linear_rule_of(work, language_read_rule(work, span_of(text)));
    if (rule.context.refusal)
        return rule.context.refusal;
    const struct automaton *hazard =
        translate_guard(automata_new(work, NUMERATION_BASE(2)), rule.context.hazard);
    return automaton_is_empty(hazard) ? "none" : "hazard";
}

WORK_TEST(what_is_not_linear_or_may_fault_is_noticed)
{
    static const char *const cases[][2] = {
        {"rule(a, b -> (a-gcd(a, b), b) if b > 0)", "'gcd' is beyond the prover"},
        {"rule(n -> gcd([n-5]) if n > 2)", "'gcd' is beyond the prover"},
        {"rule(n -> n-k*k for k in 1..n)", "a product of two variables is beyond"},
        {"rule(n -> n+1 if n**2 < 999)", "a power of a variable is beyond"},
        {"rule(n -> n-d for d in divisors(n))", "'divisors' is beyond the prover"},
        {"rule(list h -> h[1:] if h)", "a list or a string"},
        {"rule(n -> n-bit_length(n) if n > 0)", "a count of digits"},
        {"rule(n -> n-2^k for k in 0.. while 2^k <= n; n-3^k for k in 0.. while 3^k <= n)",
         "prover"},
        {"rule(n -> n-[1, 2, 3][n/10^30] if n > 0)", "too large"},
        {"rule(n -> n-[1, 2, 3][n%4])", "hazard"},
        {"rule(n -> n-[1, 2, 3][n%4] if n%4 != 3)", "none"},
        {"rule(n -> n-k for k in 1.. while k <= n or n == 10^30)", "hazard"},
        {"rule(n -> n-k for k in 1.. while k <= n)", "none"},
        {"rule(n -> n-6/k for k in 0..3 if n > 10^30)", "hazard"},
        {"rule(n -> n-(1 << bit_length(n)-1))", "hazard"},
        {"rule(n -> n-(1 << bit_length(n)-1) if n > 0)", "none"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(obstacle_of(work, cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_has_the_moves_of_the_evaluator_in_its_order),
        cmocka_unit_test(a_formula_has_the_value_of_the_evaluator),
        cmocka_unit_test(what_is_not_linear_or_may_fault_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
