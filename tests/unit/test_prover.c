/* The prover: what it proves is true at huge states, and it refuses what is false anywhere. */
#include <stdio.h>

#include "automata/digits.h"
#include "disturb.h"
#include "language/evaluator.h"
#include "law/check.h"
#include "law/claim.h"
#include "law/hunt.h"
#include "support.h"

#define FIBONACCI "rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m))"
#define CANDY     "rule(a, b -> (i, p-i) for p in [a, b] for i in 1..p/2; [] if min(a, b) == 1)"
#define WYTHOFF                                                                                    \
    "rule(a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..min(a, "  \
    "b))"
#define PELL_WYTHOFF                                                                               \
    "rule(a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b;"                                 \
    " (a-k, b-l) for k in 1..a for l in max(k-1, 1)..min(k+1, b))"
#define NIM                                                                                        \
    "rule(a, b, c -> (i, b, c) for i in 0..a-1; (a, i, c) for i in 0..b-1; (a, b, i) for i in "    \
    "0..c-1)"
#define TURTLES "rule(i -> []; j for j in 0..i-1; [j, k] for j in 0..i-1 for k in 0..j-1)"
#define LASKER  "rule(n -> k for k in 0..n-1; [i, n-i] for i in 1..n/2)"
#define KAYLES  "rule(n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)/2)"
#define LUOGU   "rule(a, b -> (i, p-i) for p in [a, b] for i in 1..p-1)"
#define HALF    "rule(n -> n-k for k in 1..n/2)"
#define TAKE_3  "rule(n -> n-k for k in 1..3)"

enum {
    HUGE_BITS = 200,
    MOST_DIGITS = 400,
};

static const struct rule_tree *read_rule(struct work *work, const char *text)
{
    return language_read_rule(work, span_of(text));
}

static struct hunt_result hunt(struct work *work, const char *text, enum law_question question,
                               uint64_t allowance)
{
    return law_hunt(work, read_rule(work, text), span_of(text), question, allowance);
}

static const struct law *law_of(struct work *work, const char *text, enum law_question question)
{
    const struct hunt_result result = hunt(work, text, question, HUNT_TO_THE_END);
    if (!result.law)
        fail_msg("%s has no law: %s", text, result.obstacle);
    return result.law;
}

/* The law's output for a state, which is followed by a number for the value track if it has one. */
static uint64_t output_at(struct arena *arena, const struct law *law, const struct value *numbers)
{
    uint32_t letters[MOST_DIGITS] = {0};
    struct digits digits = {0};
    uint32_t unit = 1;
    for (size_t track = 0; track < law->automaton.tracks.count; track++) {
        digits_write(arena->work, law->numeration, value_number(arena->work, numbers[track]),
                     &digits);
        for (size_t i = 0; i < digits.length; i++)
            letters[MOST_DIGITS - 1 - i] += unit * digits.at[i];
        unit *= numeration_radix(law->numeration);
    }
    return law->automaton
        .outputs[automaton_run(&law->automaton, (struct word){letters, MOST_DIGITS})];
}

static struct value draw_huge(struct arena *arena)
{
    mpz_ptr integer = number_variable(arena->work, HUGE_BITS);
    draw_bits(integer, HUGE_BITS);
    mpz_add_ui(integer, integer, 1);
    return value_of_integer(arena, integer);
}

static const char *decimal(struct work *work, struct value n)
{
    struct number_view view;
    return mpz_get_str(work_allocate(work, MOST_DIGITS, 1), 10, value_integer(n, &view));
}

/* The number that follows the first `key` in a reply. */
static struct value number_after(struct arena *arena, const char *reply, const char *key)
{
    mpz_ptr integer = number_variable(arena->work, 2 * HUGE_BITS);
    assert_contains(reply, key);
    assert_int_equal(gmp_sscanf(strstr(reply, key) + strlen(key), "%Zd", integer), 1);
    return value_of_integer(arena, integer);
}

static void assert_outcome(struct arena *arena, const struct law *law, const char *game,
                           const struct value *state, char separator)
{
    const char *reply = ask("classify %s %s%c%s", game, decimal(arena->work, state[0]), separator,
                            decimal(arena->work, state[1]));
    assert_string_equal(reply, output_at(arena, law, state) == OUTPUT_P ? "ok P" : "ok N");
}

WORK_TEST(laws_of_outcomes_agree_with_the_closed_forms)
{
    struct arena arena = {.work = work};
    const struct law *fibonacci = law_of(work, FIBONACCI, QUESTION_OUTCOMES);
    const struct law *candy = law_of(work, CANDY, QUESTION_OUTCOMES);
    const struct law *wythoff = law_of(work, WYTHOFF, QUESTION_OUTCOMES);
    const struct law *misere_wythoff = law_of(work, WYTHOFF, QUESTION_MISERE_OUTCOMES);
    assert_string_equal(numeration_name(work, fibonacci->numeration), "fibonacci");
    assert_string_equal(fibonacci->ending, "each move lowers n");
    mpz_ptr root = number_variable(work, 2 * HUGE_BITS + 8);
    for (int round = 0; round < rounds(100); round++) {
        struct value state[] = {draw_huge(&arena), draw_huge(&arena)};
        assert_outcome(&arena, candy, "candy", state, ' ');

        /* Wythoff's pairs are (a, a + n), where a is n times the golden ratio, rounded down. */
        struct number_view view;
        mpz_srcptr n = value_integer(state[1], &view);
        mpz_mul(root, n, n);
        mpz_mul_ui(root, root, 5);
        mpz_sqrt(root, root);
        mpz_add(root, root, n);
        mpz_tdiv_q_2exp(root, root, 1);
        struct value pair[] = {value_of_integer(&arena, root), {0}};
        mpz_add(root, root, n);
        mpz_add_ui(root, root, test_random_below(2));
        pair[1] = value_of_integer(&arena, root);
        assert_outcome(&arena, wythoff, "wythoff", pair, ' ');
        assert_outcome(&arena, misere_wythoff, "misere wythoff", pair, ' ');

        state[1] = value_of_word(1 + (int64_t)test_random_below(5));
        assert_outcome(&arena, fibonacci, "fibonacci", state, '/');
    }
}

WORK_TEST(laws_of_values_agree_with_the_closed_forms)
{
    struct arena arena = {.work = work};
    const struct law *kayles = law_of(work, KAYLES, QUESTION_VALUES);
    const struct law *lasker = law_of(work, LASKER, QUESTION_VALUES);
    assert_int_equal(kayles->kind, LAW_SMALL_VALUES);
    assert_int_equal(lasker->kind, LAW_VALUE_TRACK);
    for (int round = 0; round < rounds(100); round++) {
        struct value numbers[] = {draw_huge(&arena), {0}};
        const char *heap = decimal(work, numbers[0]);
        const struct value value = number_after(&arena, ask("value kayles %s", heap), "ok ");
        assert_int_equal(output_at(&arena, kayles, numbers), UINT64_C(1) << value.word);
        numbers[1] = number_after(&arena, ask("value lasker %s", heap), "ok ");
        assert_int_equal(output_at(&arena, lasker, numbers), 1);
    }
}

WORK_TEST(each_numeration_and_kind_is_found_where_it_is_needed)
{
    static const struct {
        const char *rule;
        const char *base;
        enum law_question question;
        enum law_kind kind;
    } cases[] = {
        {PELL_WYTHOFF, "pell", QUESTION_OUTCOMES, LAW_OUTCOMES},
        {"rule(n -> n/3 if n > 0)", "3", QUESTION_OUTCOMES, LAW_OUTCOMES},
        {"rule(n -> n-1; n/10 if n > 0 and n%10 == 0)", "10", QUESTION_VALUES, LAW_SMALL_VALUES},
        {"rule(n -> n/k for k in 2..6 if n > 0)", "12", QUESTION_OUTCOMES, LAW_OUTCOMES},
        {LUOGU, "2", QUESTION_VALUES, LAW_WEIGHT_TRACK},
        {TURTLES, "2", QUESTION_VALUES, LAW_VALUE_TRACK},
        /* Its values are those of 0.007, but the first player can mirror. */
        {"rule(n -> [i, n-k-i] for k in [2, 5] for i in 0..n-k)", "2", QUESTION_OUTCOMES,
         LAW_OUTCOMES},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct law *law = law_of(work, cases[i].rule, cases[i].question);
        assert_string_equal(numeration_name(work, law->numeration), cases[i].base);
        assert_int_equal(law->kind, cases[i].kind);
    }
}

/* The mex of a state's options, as the law gives them, and whether it has any. */
struct options {
    struct arena *arena;
    const struct law *law;
    uint64_t outputs;
};

static bool note_option(void *context, struct value result)
{
    struct options *options = context;
    const struct value *state = options->law->width == 1 ? result.items : result.items[0].items;
    options->outputs |= output_at(options->arena, options->law, state);
    return true;
}

static void assert_recurrence(struct work *work, const struct rule_tree *rule,
                              const struct law *law)
{
    struct arena arena = {.work = work};
    struct evaluator evaluator =
        evaluator_new(work, "the rule", rule->fields, rule->width, rule->variable_count);
    for (int i = 0; i < 20; i++) {
        const struct value huge = draw_huge(&arena);
        for (size_t field = 0; field < rule->width; field++) {
            const struct value choices[] = {huge, draw_huge(&arena),
                                            value_of_word((int64_t)test_random_below(6))};
            evaluator.variables[field] = choices[test_random_below(field ? 3 : 1)];
        }
        struct options options = {&arena, law, 0};
        evaluate_moves(&evaluator, rule, note_option, &options);
        uint64_t expected = ~options.outputs & (options.outputs + 1);
        if (law->kind == LAW_OUTCOMES)
            expected =
                expected != OUTPUT_P || (law->is_misere && !options.outputs) ? OUTPUT_N : OUTPUT_P;
        assert_int_equal(output_at(&arena, law, evaluator.variables), expected);
    }
}

#define DRAW(choices) choices[test_random_below(sizeof(choices) / sizeof *(choices))]

/* A rule with few moves, so that those of a huge state can be listed. */
static const char *draw_rule(struct work *work)
{
    static const char *const results[] = {"(a-1, b)",
                                          "(a, b-1)",
                                          "(a-2, b)",
                                          "(a, b-3)",
                                          "(a-1, b-1)",
                                          "(a-2, b+1)",
                                          "(b, a-1)",
                                          "((a-1)/2, b)",
                                          "(a-3, b%2)",
                                          "(max(a-2, 0), b-1)",
                                          "(a, b/2-1)",
                                          "(a & (a-1), b-1)",
                                          "(a-k, b) for k in 1..b%3+1",
                                          "(min(a, b)-1, max(a, b))"};
    static const char *const conditions[] = {"",
                                             "",
                                             "",
                                             " if a > b",
                                             " if a%2 == 0",
                                             " if b < 3",
                                             " if abs(a-b) != 1",
                                             " if (a+b)%3 == 1"};
    const char *moves = "";
    for (uint64_t count = 1 + test_random_below(3); count > 0; count--)
        moves = work_format(work, "%s%s%s%s", moves, DRAW(results), DRAW(conditions),
                            count > 1 ? "; " : "");
    return work_format(work, "rule(a, b -> %s)", moves);
}

WORK_TEST(laws_of_random_rules_obey_their_recurrence_at_huge_states)
{
    const int total = rounds(90);
    int proved = 0;
    for (int round = 0; round < total; round++) {
        const char *text = draw_rule(work);
        const struct law *law = hunt(work, text, (enum law_question)(round % 3), 3000000).law;
        if (law && !law_has_value_track(law)) {
            assert_recurrence(work, read_rule(work, text), law);
            proved++;
        }
    }
    assert_in_range(proved, total / 2, total);
}

static struct move_relations moves_of(struct automata *automata, const char *text)
{
    const struct linear_rule linear =
        linear_rule_of(automata->work, read_rule(automata->work, text));
    assert_null(linear.context.refusal);
    return translate_rule(automata, &linear);
}

static bool are_equal(const struct automaton *a, const struct automaton *b)
{
    return a->states == b->states &&
           !memcmp(a->next, b->next, (size_t)a->states * a->letters * sizeof *a->next) &&
           !memcmp(a->outputs, b->outputs, a->states * sizeof *a->outputs);
}

/* Changes one transition, or one output. */
static const struct automaton *mutate(struct automata *automata, const struct automaton *a)
{
    const size_t count = (size_t)a->states * a->letters;
    uint32_t *next = arena_allocate(&automata->arena, count, sizeof *next);
    uint64_t *outputs = arena_allocate(&automata->arena, a->states, sizeof *outputs);
    struct automaton table = *a;
    table.next = memcpy(next, a->next, count * sizeof *next);
    table.outputs = memcpy(outputs, a->outputs, a->states * sizeof *outputs);
    if (test_random_below(3) > 0)
        next[1 + test_random_below(count - 1)] = (uint32_t)test_random_below(a->states);
    else
        outputs[test_random_below(a->states)] = test_random_below(5);
    return automaton_of_table(automata, &table);
}

WORK_TEST(the_check_refuses_every_mutant)
{
    static const struct {
        const char *rule;
        enum law_question question;
    } cases[] = {
        {FIBONACCI, QUESTION_OUTCOMES}, {CANDY, QUESTION_OUTCOMES},
        {WYTHOFF, QUESTION_OUTCOMES},   {NIM, QUESTION_MISERE_OUTCOMES},
        {KAYLES, QUESTION_VALUES},      {TURTLES, QUESTION_VALUES},
        {LUOGU, QUESTION_VALUES},       {TAKE_3, QUESTION_MISERE_OUTCOMES},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct law *law = law_of(work, cases[i].rule, cases[i].question);
        struct automata *automata = automata_new(work, law->numeration);
        const struct move_relations moves = moves_of(automata, cases[i].rule);
        struct flaw flaw;
        assert_true(check_law(automata, &moves, law, &flaw));
        for (int refused = 0; refused < rounds(25);) {
            const struct arena_mark mark = arena_mark(&automata->arena);
            struct law mutant = *law;
            mutant.automaton = *mutate(automata, &law->automaton);
            if (!are_equal(&mutant.automaton, &law->automaton)) {
                assert_false(check_law(automata, &moves, &mutant, &flaw));
                refused++;
            }
            arena_release(&automata->arena, mark);
        }
    }
}

WORK_TEST(a_rule_that_changes_past_any_table_does_not_get_the_small_law)
{
    static const char *const changed[] = {
        "rule(n -> n-k for k in 1..3; n-4 if n == 10^30)",
        "rule(n -> n-k for k in 1..3 if n != 10^30 + 1)",
        "rule(n -> n-k for k in 1..(n < 10^30 ? 3 : 4))",
    };
    const struct law *law = law_of(work, TAKE_3, QUESTION_OUTCOMES);
    for (size_t i = 0; i < sizeof changed / sizeof *changed; i++) {
        struct automata *automata = automata_new(work, law->numeration);
        const struct move_relations moves = moves_of(automata, changed[i]);
        struct flaw flaw;
        assert_false(check_law(automata, &moves, law, &flaw));
        assert_starts_with(decimal(work, flaw.state[0]), "100000000000000000000000000000");
        assert_null(hunt(work, changed[i], QUESTION_OUTCOMES, 10000000).law);
    }
    /* This change makes no difference, and that is proved too. */
    law_of(work, "rule(n -> n-k for k in 1..3; n-5 if n > 10^30)", QUESTION_OUTCOMES);
}

WORK_TEST(obstacles_are_named)
{
    static const struct {
        const char *rule;
        const char *obstacle;
    } cases[] = {
        {"rule(n -> n-k for k in 1..3; n if n == 10^30 + 1)", "play may never end"},
        {"rule(a, b -> (a-1, b); (a, b/2) if a > 4)", "the state 5/0 has a move to itself"},
        {"rule(n -> n-k for k in 1..3; n+3 if n > 10^30 and n%4 == 1)",
         "no proof was found that every play ends"},
        {"rule(a, b -> (a-1, b); (b, a) if a > 2^70)", "play may never end"},
        {"rule(n -> n-1; [0, n] if n > 2^70)", "no proof was found that every play ends"},
        {"rule(n -> n-1; n/1000000 if n > 0)", "too large for the prover"},
        {"rule(n -> n-gcd(n, 6) if n > 0)", "gcd"},
        {"rule(n -> n-[1, 2][2*(n > 10^30)])", "may fault"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct hunt_result result =
            hunt(work, cases[i].rule, QUESTION_OUTCOMES, HUNT_TO_THE_END);
        assert_null(result.law);
        assert_contains(result.obstacle, cases[i].obstacle);
        assert_ptr_equal(hunt(work, cases[i].rule, QUESTION_OUTCOMES, 0).obstacle, result.obstacle);
    }
}

WORK_TEST(a_long_period_is_found_without_the_learner)
{
    static const char text[] = "rule(a, b -> (a-k, b) for k in 1..30; (a, b-k) for k in 1..28)";
    const struct law *law = hunt(work, text, QUESTION_OUTCOMES, 100000000).law;
    assert_non_null(law);
    assert_recurrence(work, read_rule(work, text), law);
}

WORK_TEST(plays_end_by_several_kinds_of_rank)
{
    static const struct {
        const char *rule;
        const char *ending;
    } cases[] = {
        {"rule(a, b -> (a-1, b+2); (a, b-1))", "each move lowers a, or keeps that and lowers b"},
        {"rule(a, b -> (a-1, b); (a, b-1); (b, a) if a%2 < b%2)",
         "but for a few in a row, each move lowers a + b"},
        {"rule(n -> n+k for k in 1..3 if n+k <= 21)", "each move lowers -n"},
        {"rule(a, b -> (a-1, a-1) if a > b; (b-1, b-1) if b >= a)",
         "each move lowers the largest number"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(law_of(work, cases[i].rule, QUESTION_OUTCOMES)->ending,
                            cases[i].ending);
}

WORK_TEST(a_hunt_in_small_portions_finds_the_same_law_and_keeps_to_its_allowance)
{
    const uint64_t start = work_steps(work);
    const struct law *whole = law_of(work, PELL_WYTHOFF, QUESTION_OUTCOMES);
    const uint64_t cost = work_steps(work) - start;

    const char *text = work_format(work, "rule( %s", &PELL_WYTHOFF[strlen("rule(")]);
    const struct rule_tree *rule = read_rule(work, text);
    const size_t booked = work->booked;
    const struct law *law = NULL;
    for (uint64_t allowance = 100000; !law; allowance += allowance / 4) {
        const uint64_t before = work_steps(work);
        law = law_hunt(work, rule, span_of(text), QUESTION_OUTCOMES, allowance).law;
        assert_in_range(work_steps(work) - before, 0, allowance + 200000);
    }
    assert_in_range(work_steps(work) - start - cost, cost, 4 * cost);
    assert_in_range(work->booked, booked, booked + 40000);
    assert_true(numeration_equals(law->numeration, whole->numeration));
    assert_true(are_equal(&law->automaton, &whole->automaton));
}

static void digest_law(struct work *work, void *argument)
{
    static const char *const rules[] = {WYTHOFF, CANDY, LASKER};
    struct reading *reading = argument;
    const struct law *law =
        hunt(work, rules[reading->game], QUESTION_OUTCOMES, HUNT_TO_THE_END).law;
    if (!law)
        work_fail_memory(work, SIZE_MAX);
    reading->digest = law->kind + 4 * law->numeration.multiplier;
    for (size_t i = 0; i < (size_t)law->automaton.states * law->automaton.letters; i++)
        reading->digest = reading->digest * 1000003 + law->automaton.next[i];
}

static uint64_t digest_when(disturbance *disturb, size_t game)
{
    struct store store;
    store_open(&store, 256 * MIB);
    const uint64_t digest = disturb(&store, digest_law, game);
    store_close(&store);
    return digest;
}

TEST(a_hunt_short_of_memory_finds_the_same_law_later)
{
    for (size_t game = 0; game < 3; game++)
        assert_int_equal(digest_when(read_short_of_memory, game),
                         digest_when(read_undisturbed, game));
}

TEST(threads_that_hunt_at_once_get_the_same_law)
{
    for (size_t game = 0; game < 3; game++)
        assert_int_equal(digest_when(read_in_threads, game), digest_when(read_undisturbed, game));
}

/* "proved", the least counterexample, or why the claim is undecided. */
static const char *verdict_of(struct work *work, const char *text, const char *claim_text,
                              const char *only_text)
{
    const struct rule_tree *rule = read_rule(work, text);
    const enum claim_kind kind = claim_text[0] == 'v' ? CLAIM_VALUE : CLAIM_LOSES;
    const struct law *law =
        law_of(work, text, kind == CLAIM_VALUE ? QUESTION_VALUES : QUESTION_OUTCOMES);
    const struct formula claim =
        language_read_formula(work, span_of(claim_text), rule->fields, rule->width);
    const struct formula only = language_read_formula(
        work, span_of(only_text ? only_text : "only(1)"), rule->fields, rule->width);
    const struct claim_scope scope = {rule, value_of_word(1), claim.fields_used, &only};
    const struct claim_decision decision = claim_decide(work, law, &scope, kind, &claim);
    if (decision.verdict != CLAIM_REFUTED)
        return decision.verdict == CLAIM_PROVED ? "proved" : decision.obstacle;
    const char *state = decimal(work, decision.state[0]);
    for (size_t i = 1; i < rule->width; i++)
        state = work_format(work, "%s/%s", state, decimal(work, decision.state[i]));
    return state;
}

WORK_TEST(claims_are_proved_or_get_their_least_counterexample)
{
    static const char *const cases[][4] = {
        {FIBONACCI, "loses(min(zeckendorf(n)) > m)", NULL, "proved"},
        {FIBONACCI, "loses(min(zeckendorf(n)) >= m)", NULL, "1/1"},
        {FIBONACCI, "loses(len(zeckendorf(n)) == 1)", NULL, "proved"},
        {FIBONACCI, "loses(max(zeckendorf(n)) == n)", NULL, "proved"},
        {FIBONACCI, "loses(n in [1, 2, 3, 5, 8, 13])", NULL, "21/20"},
        {CANDY, "loses(a%5 in [2, 3] and b%5 in [2, 3])", NULL, "proved"},
        {CANDY, "loses(a%5 in [2, 3] and b%5 in [2, 3] or a+b == 9)", NULL, "4/5"},
        {NIM, "loses(xor(a, b, c) == 0)", NULL, "proved"},
        {NIM, "loses(a + b == c)", NULL, "1/1/2"},
        {NIM, "loses(a & 2*a == 0)", "only(b == 2*a and c == 3*a)", "proved"},
        {HALF, "loses(popcount(n+1) == 1)", NULL, "proved"},
        {HALF, "loses(n == 2**bit_length(n) - 1)", NULL, "proved"},
        {TAKE_3, "loses(n%4 == 0 and n != 10^30)", NULL, "1000000000000000000000000000000"},
        {NIM, "loses(xor(a, b, c) == 0 or b > 10^20)", NULL, "1/100000000000000000001/1"},
        {TAKE_3, "value(n%4)", NULL, "proved"},
        {TAKE_3, "value(n%4 + (n > 1000))", NULL, "1001"},
        {TURTLES, "value(2*i + 1 - popcount(i)%2)", NULL, "proved"},
        {TURTLES, "value(2*i)", NULL, "3"},
        {LUOGU, "value(bit_length(~((a-1) | (b-1)) & (((a-1) | (b-1)) + 1)) - 1)", NULL, "proved"},
        {LUOGU, "loses(a%2 == 1 and b%2 == 1)", NULL, "proved"},
        {TAKE_3, "loses(n%4 == 0 and min(zeckendorf(n)) > 0)", NULL,
         "the formula reads digits in another base than the law, 2"},
        {TAKE_3, "loses([n%4 == 0][n > 10^30])", NULL, "the formula may fault at some state"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *verdict = verdict_of(work, cases[i][0], cases[i][1], cases[i][2]);
        if (strcmp(verdict, cases[i][3]) != 0)
            fail_msg("%s: %s, and not %s", cases[i][1], verdict, cases[i][3]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(laws_of_outcomes_agree_with_the_closed_forms),
        cmocka_unit_test(laws_of_values_agree_with_the_closed_forms),
        cmocka_unit_test(each_numeration_and_kind_is_found_where_it_is_needed),
        cmocka_unit_test(laws_of_random_rules_obey_their_recurrence_at_huge_states),
        cmocka_unit_test(the_check_refuses_every_mutant),
        cmocka_unit_test(a_rule_that_changes_past_any_table_does_not_get_the_small_law),
        cmocka_unit_test(obstacles_are_named),
        cmocka_unit_test(a_long_period_is_found_without_the_learner),
        cmocka_unit_test(plays_end_by_several_kinds_of_rank),
        cmocka_unit_test(a_hunt_in_small_portions_finds_the_same_law_and_keeps_to_its_allowance),
        cmocka_unit_test(a_hunt_short_of_memory_finds_the_same_law_later),
        cmocka_unit_test(threads_that_hunt_at_once_get_the_same_law),
        cmocka_unit_test(claims_are_proved_or_get_their_least_counterexample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
