/* The rule language, by the plain evaluator: what it means, what it refuses, and what it says. */
#include "support.h"

#include "language/evaluator.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct example {
    const char *text;
    const char *expected;
};

/* The text that a task reads, and what came of it. */
static const char *subject;
static char outcome[1024];

static void note_outcome(struct work *work, void (*task)(struct work *, void *))
{
    outcome[0] = '\0';
    if (work_try(work, UINT64_MAX, task, NULL) != TRY_DONE)
        snprintf(outcome, sizeof outcome, "%s: %s", error_name(work->error), work->message);
}

/* With n = 5, h = [3,1,2] and s = "abca". */
static void evaluate_subject(struct work *work, void *argument UNUSED)
{
    const struct field fields[] = {{span_of("n"), FIELD_NUMBER, NULL},
                                   {span_of("h"), FIELD_LIST, NULL},
                                   {span_of("s"), FIELD_STRING, NULL}};
    static const struct value h[] = {{.word = 3}, {.word = 1}, {.word = 2}};
    static const struct value s[] = {{.word = 'a'}, {.word = 'b'}, {.word = 'c'}, {.word = 'a'}};
    const struct formula formula =
        language_read_formula(work, span_of(work_format(work, "only(%s)", subject)), fields, 3);
    struct evaluator evaluator = evaluator_new(work, "it", fields, 3, formula.variable_count);
    evaluator.variables[0] = value_of_word(5);
    evaluator.variables[1] = value_of_items(h, 3);
    evaluator.variables[2] = value_of_items(s, 4);
    snprintf(outcome, sizeof outcome, "%s", value_brief(work, evaluate(&evaluator, formula.root)));
}

static void assert_all_true(struct work *work, const char *const *truths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        subject = truths[i];
        note_outcome(work, evaluate_subject);
        if (strcmp(outcome, "1") != 0)
            fail_msg("%s gives %s", subject, outcome);
    }
}

WORK_TEST(integers_have_any_size)
{
    static const char *const truths[] = {
        "2^64 == 18446744073709551616 and 1e30 == 10^30 and 0x1_0000_0000_0000_0000 == 2^64",
        "(n*10^30 + 7) // 10^30 == n and -(10^30) // 7 == -142857142857142857142857142858",
        "-(10^30) % 7 == 6 and 10^30 % -7 == -6 and (-2)**63 // -1 == 2^63",
        "(n << 100) >> 99 == 10 and -n >> 10^30 == -1 and 0 << 10^30 == 0",
        "(-1)**(10^30+n) == -1 and (-1)**10^30 == 1 and 0**10^30 == 0 and (10^30)**0 == 1",
        "xor(2^70+n, 2^70) == n and (2^70+n) & -4 == 2^70+4 and 2^70 | n == 2^70+n",
        "popcount(-(2^70+n)) == 3 and bit_length(2^70) == 71 and abs(-(2^70)) == 2^70",
        "isqrt(10^40-1) == 10^20-1 and gcd(6^40, 10^30) == 2^30 and min(2^70, n) == n",
        "-(2^70) < -n < 2^70 < 2^71 and not 0*2^70 and sum([2^62]*n) == 5*2^62",
        "sum(digits(10^30-1)) == 270 and len([k for k in 2^63-2..2^63+2]) == 5",
        "zeckendorf(100) == [89, 8, 3] and zeckendorf(0) == [] and zeckendorf(1) == [1]",
        "sum(zeckendorf(10^30)) == 10^30 and zeckendorf(354224848179261915076)[1] == 1",
    };
    assert_all_true(work, truths, COUNT(truths));
}

WORK_TEST(sequences_have_pythons_meaning)
{
    static const char *const truths[] = {
        "2 in h and n not in h and not 4 in h and (1, 2) in [(1, 3), (1, 2)] and h in [[], h]",
        "n in 1..5 and n not in 6..9 and n in 4|1..5 and n > 1",
        "h < [3, 2] and h > [3, 1] and (n, 1) < (n, 2) and (n, 1) != (5, 2) and s < \"ac\"",
        "(1 if n > 9 else 2 if n > 4 else 3) == 2",
        "[x if x > 1 else 0 for x in h if x < 3] == [0, 2]",
        "h[1:] == [1, 2] and h[:-1] == [3, 1] and h[::-1] == [2, 1, 3] and h[::2] == [3, 2]",
        "h[n:] == [] and h[:n] == h and h[-9:9] == h and h[2:1] == [] and h[n:0:-1] == [2, 1]",
        "h[-1] == 2 and h[-3] == 3 and (n, h)[-1] == h and (s, n)[0] == s and h[1::-1] == [1, 3]",
        "any(x == 1 for x in h) and all(h) and not any([]) and all(x for x in [])",
        "any(6 // (x-1) > 0 for x in h) and not all(6 // (x-1) < 0 for x in h)",
        "sorted(h) == [1, 2, 3] and reversed(h) == [2, 1, 3] and sum(x*x for x in h) == 14",
        "sorted([(2, n), (1, 9), (2, 1)]) == [(1, 9), (2, 1), (2, 5)] and sorted(s) == \"aabc\"",
        "s[0] == s[-1] and s[1] == \"b\" and s[1:3] == \"bc\" and s + \"[#\" == \"abca[#\"",
        "\"bc\" in s and \"cb\" not in s and \"\" in s and s[0] in \"aeiou\" and s != \"ABCA\"",
        "count(s*2, \"aa\") == 1 and count(\"aaa\"+s, \"aa\") == 2 and index(s, \"ca\") == 2",
        "join(c for c in s if c != \"a\") == \"bc\" and join([h, [n]]) == [3, 1, 2, 5]",
        "(not h[3:]) and (h and s) and [c for c in s][1] == \"b\"",
    };
    assert_all_true(work, truths, COUNT(truths));
}

WORK_TEST(our_own_functions_and_loops)
{
    static const char *const truths[] = {
        "count(h+h, 1) == 2 and index(h, 2) == 2 and put(h, 0, n) == [5, 1, 2]",
        "put(h, -1, 0) == [3, 1, 0] and put(s, 1, \"x\") == \"axca\"",
        "[a-b for a, b in h+[n]] == [2, -3] and [a for a, b in [h[1:], h[:2]]] == [1, 3]",
        "adjacency([2, 0, 0, 3, 2, 1]) == [[3], [], [0, 1], []] and adjacency([]) == []",
        "[k for k in 1.. while k*k <= n] == [1, 2]",
        "[k for k in n.. by -2 while k > 0] == [5, 3, 1]",
        "[k for k in 1..n while k != 3] == [1, 2] and split(k for k in h) == h",
        "[k for while in [2] for k in 1..while] == [1, 2] and [count for count in h] == h",
        "n\u00a0\u2212\u00a01 == 4 # a comment, with a ) in it\n and (2)^n == 32",
    };
    assert_all_true(work, truths, COUNT(truths));
}

WORK_TEST(a_fault_names_its_state)
{
    static const struct example faults[] = {
        {"1 / (n-5)", "invalid: at the state 5/[3,1,2]/\"abca\", it divides by zero"},
        {"h[n-6]", "the index -1 in a list of 3"},
        {"h[(-1)]", "the index -1 in a list of 3"},
        {"h[-4]", "the index -1 in a list of 3"},
        {"len(h[:n-6])", "only a plain number counts from the end"},
        {"len(h[::n-5])", "the step 0"},
        {"index(h, n)", "not there"},
        {"len([a for a, b in h])", "a list of 3 in groups of 2"},
        {"len(adjacency([n, -1]))", "negative"},
        {"is_prime(2^89-1)", "limit: "},
        {"n**10^9", "limits.digits"},
        {"len(h*10^30)", "lists of more than"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        subject = faults[i].text;
        note_outcome(work, evaluate_subject);
        assert_contains(outcome, faults[i].expected);
    }
}

static void read_subject_as_rule(struct work *work, void *argument UNUSED)
{
    language_read_rule(work, span_of(work_format(work, "rule(%s)", subject)));
}

static void assert_all_refused(struct work *work, const struct example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        subject = examples[i].text;
        note_outcome(work, read_subject_as_rule);
        if (strncmp(outcome, "syntax: ", 8) != 0 || !strstr(outcome, examples[i].expected))
            fail_msg("%s gives %s", subject, outcome);
    }
}

WORK_TEST(a_slip_is_refused_with_both_meanings)
{
    static const struct example slips[] = {
        {"n -> [n-k for k in 1..3]",
         "write only n-k for k in 1..3. For the one move, write split(n-k for k in 1..3)"},
        {"n -> [n-k for k in 1..3] if n > 3", "split("},
        {"n -> [n/2] + [n-k for k in 1..3]", "split("},
        {"n -> n > 9 ? [n-k for k in 1..3] : n-1", "split("},
        {"a, b -> [(a-k, b) for k in 1..a]", "split("},
        {"n -> sorted(n-k for k in 1..3)", "split(n-k for k in 1..3)"},
        {"n -> reversed([n-k for k in 1..3])", "split(n-k for k in 1..3)"},
        {"n -> n-k for k in 1..n if k <= 2/3*n", "as in 2*n/3. For the 0, write 2//3"},
        {"n -> n-k for k in 1..n*(1/2)", "1*n/2"},
        {"n -> n-k for k in 1..n if k/n <= 1/2", "multiply both sides"},
        {"list h, last=-1 -> (put(h, i, h[i]-1), i) for i in 0..len(h)-1 if i != last", "1e9"},
        {"v, up=-1 -> (w, v) for w in g[v] if w != up where g = [[1], [0]]", "For 0, write 0"},
        {"list h -> [h[:i] for i in 0..len(h)-1]", "split("},
        {"string s -> [c for c in s if c != x] for x in s", "join(c for"},
        {"n -> n-k for k in 1..n if k < n/2", "write 2*k < n. To round down, write n//2"},
        {"n -> n-k for k in 1..n if n/2 > k+1", "write n > 2*(k+1)"},
        {"n -> n-k for k in 1..n if k >= n/2", "n//2"},
        {"n -> n-k for k in 1..n if n/3 <= k", "n//3"},
        {"n -> n-k for k in 1..n if k == (n+1)/2", "(n+1)//2"},
        {"n -> n-k for k in 1..n if 0 < k != (n/2)", "n//2"},
        {"n -> n-k for k in 1..n if k < n/2 + 1", "multiply both sides"},
        {"n -> n-k for k in 1..n if k < min(5, n/2)", "n//2"},
        {"n -> n-k for k in 1..n if k&1^1", "xor(a, b)"},
        {"n, t -> (n-1, 1^t)", "write 1**t"},
        {"n -> n-K*k for K in [1,3] for k in [1,2]", "would hide 'K'"},
        {"n -> n-a-A for a, A in [(1, 2)]", "would hide 'a'"},
        {"n -> n-k for k in 1..3 and n > 1", "for k in 1..3 if n > 1"},
        {"n -> n-k for k in 1..n > 2", "0 or 1"},
        {"n -> n-k for k in 1..n by 2 or n < 3", "0 or 1"},
        {"n -> n-k for k in 1..4 if k == 1 or 3 or 4", "k in [1, 3, 4]"},
        {"n -> n-k for k in 1..4 if k != 2 && -1", "write k == -1"},
        {"string s -> s[1:] if s[:1] == \"a\" or \"b\"", "write k == \"b\""},
        {"n -> n-1 or n-3", "a semicolon between n-1 and n-3"},
        {"n -> n-k for k in 3..1", "Write 1..3, or 3..1 by -1"},
        {"n -> k for k in n-1..n-3", "Write n-3..n-1, or n-1..n-3 by -1"},
        {"n -> k for k in n..n-3", "wrong order"},
        {"n -> n+k for k in -1..-3", "wrong order"},
        {"n -> n-k for k in 1..3 by -1", "wrong order"},
        {"n -> n-1 if n in 9..2", "wrong order"},
    };
    assert_all_refused(work, slips, COUNT(slips));
}

WORK_TEST(what_only_looks_like_a_slip_is_read)
{
    static const char *const moves[] = {
        "split(n-k for k in 1..3)",
        "[n-k for k in 1..j] for j in 1..2",
        "[k for k in 0..j] let j = n-1 if n > 0",
        "n-k for k in 1..n if k <= n/2 or k > n/3 or n/2 >= k or n/2 < k or k < n//2",
        "n-k for k in 1..n if k*(k+1)/2 <= n",
        "n-1 if n/2*2 == n or n/2 % 2 == 1 or 2 < n - n/2",
        "n-2^k for k in 0..(1)^n + 2^(1) + 1**n",
        "n-k for k in [1, 3] for k in [k, 2*k]",
        "N-K for k in 1..n",
        "n-k for k in 1..(n > 1)",
        "n-k for k in 1..(n > 1 ? 2 : 1)",
        "n-1 if n == 1 or (3)",
        "n-k for k in 1..2*n/3 + 2//3*n + (1)/2*n + 3/2*n",
        "n-k for k in 3..(0); k for k in n-1..n-(3); n-k for k in 3..1 by -1; n-k for k in 2..2",
    };
    for (size_t i = 0; i < COUNT(moves); i++) {
        subject = work_format(work, "n -> %s", moves[i]);
        note_outcome(work, read_subject_as_rule);
        assert_string_equal(outcome, "");
    }
}

WORK_TEST(a_habit_from_elsewhere_gets_a_hint)
{
    static const struct example habits[] = {
        {"n -> n-k for k in 1..3 where k != 2", "a condition is written with if"},
        {"n -> n-k for k in 1..3 where n > 2", "a condition is written with if"},
        {"n -> ceil(n/2)", "(n+1)/2"},
        {"n -> floor(n/2)", "rounds down already"},
        {"n -> n-1 if n mod 2", "n % 2"},
        {"n => n-1", "is written ->"},
        {"n -> n-1 if True", "a truth is 1"},
        {"n -> (n-k for k in 1..3)", "moves have no brackets"},
        {"n -> [[i, n-i] for i in 1..n/2]", "no square brackets around the moves"},
        {"n -> k for k in 1.. by 2", "'while'"},
        {"list h -> h[1:] if h.count(1)", "count(h, x)"},
        {"list h -> h[i:] for i, x in enumerate(h)", "0..len(h)-1"},
        {"list h -> split(x for x in h)", "a state is a list of numbers"},
        {"string s -> s[1:] if s[0] == 'a'", "double quotes"},
        {"string s -> s[1:] if s[0] == 1", "a number does not go with a string"},
        {"list h -> h.pop(0)", "h[:i] + h[i+1:]"},
        {"list h -> h[1:] if gcd(*h) > 1", "gcd(h) for gcd(*h)"},
        {"list h -> sorted(h, reverse=1)", "no argument has one"},
        {"string s -> s[1:] if s.startswith(\"a\")", "s[:len(t)] == t"},
        {"string s -> s[1:] if int(s[0])", "index(\"0123456789\", c)"},
        {"s -> s[1:] if s", "unless list, multiset or string stands before it"},
        {"s: str -> s[1:]", "a kind stands before its name"},
        {"n -> m if (m := n-1) > 0", "given by let"},
        {"n -> n**0.5", "isqrt(n)"},
        {"array h -> h[1:]", "only list, multiset or string"},
    };
    assert_all_refused(work, habits, COUNT(habits));
}

WORK_TEST(an_unreadable_rule_gets_the_place_the_word_and_what_to_write)
{
    static const struct example errors[] = {
        {"n ->  n-tkae for take in 1..3", "'tkae' at character 14 of the rule, after 'rule(n ->  "
                                          "n-': nothing has this name: did you mean 'take'?"},
        {"n -> (n-1", "at the end of the rule"},
        {"n -> n-1)(x", "a blank after the )"},
        {"n", "expected ->"},
        {"", "expected a name"},
        {"n -> ", "expected a number"},
        {"n -> n^2", "a**b or xor(a, b)"},
        {"n -> 2n", "2*n"},
        {"n -> 1.5", "two dots"},
        {"n -> n-k for k in {1, 2}", "square brackets"},
        {"n -> n-k for k in range(3)", "1..n"},
        {"n -> n-k for k in n", "a range such as"},
        {"n -> 0 if n = 1", "written =="},
        {"n -> n-1, n-2", "a ; between moves"},
        {"n -> sqrt(n)", "isqrt"},
        {"n -> abs(n, 1)", "one argument"},
        {"n -> min(n)", "several numbers"},
        {"n -> (n, 1)", "a state is a number"},
        {"n -> [[n]]", "a list of lists"},
        {"a, b -> [a, b]", "a state is a tuple of 2"},
        {"n -> n - [1]", "a number is needed"},
        {"n -> [1, [2]]", "one shape"},
        {"n -> a for a, b in [(1, 2, 3)]", "2 names"},
        {"n -> n-c where c = n", "not the state"},
        {"n, n -> []", "this name already"},
        {"N, K -> (N-k, K) for k in 1..K", "letter case is ignored"},
        {"n -> n-c let c = 1 where c = 2", "this name already"},
        {"a=1, b -> []", "without a default come first"},
        {"a, b, c, d, e, f, g, h, i -> []", "at most 8"},
    };
    assert_all_refused(work, errors, COUNT(errors));
}

static bool note_move(void *context, struct value result)
{
    for (size_t i = 0; i < value_length(result); i++) {
        const struct value *fields = result.items[i].items;
        const size_t used = strlen(outcome);
        snprintf(outcome + used, sizeof outcome - used, "%s%s/%s", i ? "," : " ",
                 value_brief_sequence(context, fields[0], false), value_brief(context, fields[1]));
    }
    return true;
}

WORK_TEST(moves_come_in_order_sorted_and_without_negative_numbers)
{
    const struct rule_tree *rule = language_read_rule(
        work, span_of("rule(multiset h, m = len(h)-9 -> (put(h, i, h[i]-2), i) for i in 0..2;"
                      "[([], m), (h[2:], 2^64)]; (h, m-1))"));
    struct evaluator evaluator =
        evaluator_new(work, "the rule", rule->fields, rule->width, rule->variable_count);
    static const struct value h[] = {{.word = 1}, {.word = 2}, {.word = 3}};
    evaluator.variables[0] = value_of_items(h, 3);
    evaluate_defaults(&evaluator, 1);
    outcome[0] = '\0';
    evaluate_moves(&evaluator, rule, note_move, work);
    assert_string_equal(outcome, " [0,1,3]/1 [1,1,2]/2 []/0,[3]/18446744073709551616");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_have_any_size),
        cmocka_unit_test(sequences_have_pythons_meaning),
        cmocka_unit_test(our_own_functions_and_loops),
        cmocka_unit_test(a_fault_names_its_state),
        cmocka_unit_test(a_slip_is_refused_with_both_meanings),
        cmocka_unit_test(what_only_looks_like_a_slip_is_read),
        cmocka_unit_test(a_habit_from_elsewhere_gets_a_hint),
        cmocka_unit_test(an_unreadable_rule_gets_the_place_the_word_and_what_to_write),
        cmocka_unit_test(moves_come_in_order_sorted_and_without_negative_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
