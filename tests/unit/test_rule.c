/* The notation of rules: what its expressions mean, what its errors say, and where its limits lie.
 */
#include "support.h"

struct rule_case {
    const char *text;
    const char *expected;
};

#define EACH(item, ...)                                                                            \
    static const struct rule_case cases[] = __VA_ARGS__;                                           \
    for (const struct rule_case *item = cases; item < cases + sizeof cases / sizeof *cases; item++)

static void assert_true_in_rule(const char *condition)
{
    const char *reply = ask("value rule(n -> [] if %s) 0", condition);
    if (strcmp(reply, "ok 1") != 0)
        fail_msg("%s gives %s", condition, reply);
}

TEST(expressions_have_pythons_meaning)
{
    static const char *const truths[] = {
        "-7 // 2 == -4 and [-7 / 2] == [-4] and 7 // -2 == -4",
        "-7 % 2 == 1 and 7 % -2 == -1",
        "-2**2 == -4 and 2**3**2 == 512 and 2^3^2 == 512 and 3*2^4 == 48 and 0**0 == 1",
        "(-2)**63 == -2^62 - 2^62 and (-2)**63 % -1 == 0 and (-1)**(2^62+1) == -1",
        "1 | 2 & 4 << 1 + 1 == 1 and ~5 == -6 and -1 >> 99 == -1 and 0 << 99 == 0",
        "1 < 2 <= 2 != 3 > 0 and not 1 < 3 < 2 and not 2 < 1 < 1//0",
        "(n+5 and n+7) == 1 and (n || n+7) == 1 and (n+1 or 1/n) and not (n && 1/n)",
        "not 1 == 2 and (!1 == 2) == 0 and (0 ? 1/0 : 0 ? 2 : 3) == 3",
        "1e9 == 1_000_000_000 and 0xFf == 255 and 0b101 == 5 and 0e99999999999 == 0",
        "min(3, 1, 2) == 1 and max([4, 9]) == 9 and gcd(-12, 18) == 6 and xor(1, 2, 7) == 4",
        "isqrt(3037000499**2 - 1) == 3037000498 and isqrt(9223372036854775807) == 3037000499",
        "sum(digits(1234)) == 10 and sum([]) == 0",
        "abs(-3) == 3 and popcount(-7) == 3 and bit_length(-8) == 4 and bit_length(0) == 0",
        "len(divisors(0)) == 0 and divisors(36)[4] == 6 and prime_factors(360)[2] == 5",
        "len(digits(0)) == 1 and digits(1234)[0] == 1 and len([1, 2]*3 + [n]) == 7",
        "len([1]*-1) == 0 and [(1, 2), (3, n)][1][0] == 3",
        "[[], [k for k in 9..1 by -4]][1][2] == 1",
        "is_prime(2^61 - 1) and not is_prime(3825123056546413051) and not is_prime(-7)",
        "len(divisors(897612484786617600)) == 103680",
        "prime_factors(3037000493**2)[0] == 3037000493",
    };
    for (size_t i = 0; i < sizeof truths / sizeof *truths; i++)
        assert_true_in_rule(truths[i]);
}

/* Across the end of the first sieve, while a longer one comes due, and past any. */
TEST(factors_agree_with_trial_division)
{
    assert_true_in_rule(
        "0 == len([m for from in [1, 2^16 - 150, 3*2^17 - 150, 2^27 - 150, 10^9] for m in "
        "from..from+300"
        " let low = [d for d in 1..isqrt(m) if m % d == 0] let all = divisors(m)"
        " if len(all) != 2*len(low) - (isqrt(m)**2 == m) or is_prime(m) != (len(all) == 2)"
        " or len([i for i in 0..len(low)-1 if all[i] != low[i] or all[len(all)-1-i] != m//low[i]])"
        " or xor(prime_factors(m)) != xor([d for d in all if len(divisors(d)) == 2])])");
}

/* A list in the innermost clause makes its loop run one lane at a time. */
TEST(a_block_gives_what_single_lanes_do)
{
    static const char *const clauses[] = {
        "if k % 7 == 3",
        "if (k - 600) % 5",
        "if k*k % 8 < 3 or k // 4 == 9",
        "if 30 < k <= n/2",
        "if k != 9 and n % (k - 9) == 0",
        "if k < 3 and [5, 0, 2][k] or k > 500",
        "if n - k",
        "if k % 2 and is_prime(k) if gcd(n, k) == 1",
        "if k < 63 ? 2^k % 3 == 1 : k % 100 == 0",
    };
    static const char *const results[] = {"n-k", "[n-k, k-1]", "(n-k)/2"};
    for (size_t i = 0; i < sizeof clauses / sizeof *clauses; i++) {
        for (size_t j = 0; j < sizeof results / sizeof *results; j++) {
            char expected[8000];
            snprintf(expected, sizeof expected, "%s",
                     ask("values upto=550 rule(n -> %s for k in 1..n %s if len([k]))", results[j],
                         clauses[i]));
            assert_starts_with(expected, "ok 0 0 ; ");
            assert_string_equal(
                ask("values upto=550 rule(n -> %s for k in 1..n %s)", results[j], clauses[i]),
                expected);
        }
    }
    assert_string_equal(ask("value rule(n -> n-a*k for a, b in [(1, 3), (9, 1)] for k in 1..b) 7"),
                        "ok 3");
}

/* The filter hides the interval, which is then read heap by heap. */
TEST(an_interval_gives_what_its_heaps_do)
{
    static const char *const rules[] = {
        "n-k for k in 1..n/2 @",
        "n-k for k in 70..200 @; n-1",
        "k for k in 0..(n%3 ? n-1 : n/2-1) @",
        "n+k for k in 1..min(n, 900-n) @",
        "n-k for k in 1..n/3 @; k for k in 0..n/4-1 @; [n/2, n/3] if n",
        ("n-k for k in 1..70 @; n-k for k in 80..150 @; n-k for k in 160..230 @;"
         "n-k for k in 240..310 @; n-k for k in 320..999 @"),
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        struct text whole = {0};
        struct text hidden = {0};
        for (const char *letter = rules[i]; *letter; letter++) {
            text_append(&whole, (struct span){letter, *letter != '@'});
            text_append(&hidden, *letter == '@' ? span_of("if k | 1") : (struct span){letter, 1});
        }
        for (int round = 0; round < 40; round++) {
            const uint64_t heap = test_random_below(900);
            char expected[40];
            snprintf(expected, sizeof expected, "%s",
                     ask("value rule(n -> %.*s) %zu", (int)hidden.length, hidden.bytes, heap));
            assert_starts_with(expected, "ok ");
            assert_string_equal(
                ask("value rule(n -> %.*s) %zu", (int)whole.length, whole.bytes, heap), expected);
        }
        text_free(&whole);
        text_free(&hidden);
    }
}

static void assert_error(const char *reply, const char *code, const char *piece)
{
    assert_starts_with(reply, code);
    assert_contains(reply, piece);
}

TEST(a_position_must_fit_its_rule)
{
    EACH(error, {
                    {"rule(n -> n-1)x 5", "a blank after the )"},
                    {"rule (n -> n-1) 5", "follows the word at once"},
                    {"rule(a, b -> []) 1 2 3", "cut short"},
                    {"rule(a, b -> []) 1 2/3", "'2/3' does not fit"},
                    {"rule(n -> []) none 1", "stands alone"},
                })
    assert_error(ask("value %s", error->text), "err syntax ", error->expected);
}

TEST(a_fault_names_its_state)
{
    EACH(error, {
                    {"(n -> n-1; 0 if 6//(n-2) > 9) 5", "at the state 2, the rule divides by zero"},
                    {"(n -> 0 for k in 1..999 if n % (k-700) > 1e9) 5",
                     "at the state 5, the rule divides"},
                    {"(a, b=1/a -> []) 0", "at the state 0, the rule divides"},
                    {"(n -> a[n-1] where a = [1]) 0", "the index -1 in a list of 1"},
                    {"(n -> [] where a = 1/0) 0", "in its constants"},
                    {"(n -> 1 << n-1) 0", "negative shift"},
                    {"(n -> 2^(n-1)) 0", "negative exponent"},
                    {"(n -> split(d for d in divisors(n-1))) 0", "which is negative"},
                    {"(n -> min(divisors(n))) 0", "empty list"},
                    {"(n -> k for k in 1..2 by n) 0", "the step 0"},
                    {"(n -> a for a, b in [[1, 2], [3]]) 0", "2 names to a list of 1"},
                    {"(a, b -> (b, a)) 3 3", "at the state 3/3, the rule can come back"},
                    {"(n -> k for k in 0..n) 100", "can come back"},
                    {"(n -> n-1; 7 if n == 7) 300000", "at the state 7, the rule can come back"},
                    {"(n -> (n+1) % 200000) 0", "can come back"},
                })
    {
        assert_error(ask("classify rule%s", error->text), "err invalid ", error->expected);
        assert_error(ask("classify misere rule%s", error->text), "err invalid ", error->expected);
    }
}

TEST(nothing_wraps_and_what_is_too_large_is_refused)
{
    EACH(error, {
                    {"(n -> 9223372036854775808) 0", "2^63-1"},
                    {"(n -> 1e19) 0", "2^63-1"},
                    {"(n -> 2*n) 1", "at the state 4611686018427387904, the rule overflows"},
                    {"(n -> n+k for k in 1..99) 2^63-50", "overflows"},
                    {"(n -> 1 << 63) 0", "overflows"},
                    {"(n -> (-2)**63 / -1) 0", "overflows"},
                    {"(n -> abs((-2)**63)) 0", "overflows"},
                    {"(n -> gcd((-2)**63, 0)) 0", "overflows"},
                    {"(n -> len([0]*n)) 10^12", "lists of more than"},
                })
    assert_error(ask("value rule%s", error->text), "err limit ", error->expected);
    assert_string_equal(ask("value rule(n -> [1]*n if n > 1) 10^12"), "ok 1");
    assert_error(ask("move rule(n -> [1]*n if n > 1) 10^12"), "err limit ", "limits.heaps");
    assert_string_equal(ask("value rule(n -> n-k for k in 1..10^18) 100"), "ok 100");
}

TEST(only_the_states_of_a_search_must_fit_in_64_bits)
{
    EACH(game, {
                   {"(n -> n-d for d in divisors(n) if d < n; n-5 if n > 10^30) 6", "ok 1"},
                   {"(n -> n-k for k in 1..min(n, 10^30) if 2**k % gcd(n, 1) == 0) 100", "ok 100"},
                   {"(n -> n-1; n - 10^30; n - k for k in [1, 2^64]) 7", "ok 1"},
                   {"(n, m = n**40 % 7 -> (n, k) for k in 0..m-1) 10", "ok 4"},
               })
    assert_string_equal(ask("value rule%s", game->text), game->expected);
}

/* Nim, or bachet:100, on a heap of 1000 that lies against an end of the numbers. */
TEST(intervals_reach_both_ends_of_the_numbers)
{
    const char *where = "where top = 2^62-1+2^62";
    const char *rising = "9223372036854774807";
    assert_string_equal(ask("value rule(n -> n+k for k in 1..top-n %s) %s", where, rising),
                        "ok 1000");
    assert_string_equal(ask("value rule(n -> top-k for k in 0..top-n-1 %s) %s", where, rising),
                        "ok 1000");
    assert_string_equal(
        ask("value rule(n -> n+k for k in 1..min(100, top-n) %s) %s", where, rising), "ok 91");
    assert_string_equal(ask("value rule(n -> k for k in -top-1..n-1 %s) 1000", where), "ok 1000");
    assert_string_equal(ask("move brief=yes rule(n -> n-k for k in top..1 by -1 %s) 1000", where),
                        "ok N leave=0");
}

/* The reply to a rule whose one move is `before` so many times, 0, and `after` as often. */
static const char *ask_repeated(const char *before, const char *after, size_t times)
{
    struct text move = {0};
    for (size_t i = 0; i <= 2 * times; i++)
        text_append_string(&move, i == times ? "0" : (i < times ? before : after));
    const char *reply = ask("value rule(n -> [] if 0 == %.*s) 0", (int)move.length, move.bytes);
    text_free(&move);
    return reply;
}

TEST(nesting_has_a_limit_far_above_real_use)
{
    static const struct rule_case nests[] = {
        {"(", ")"},
        {"-", ""},
        {"", "+0"},
        {"abs(", ")"},
        {"", " == 0"},
        {"", " if 1"},
        {"", " for k in 1..1"},
        {"[", "][0]"},
    };
    for (size_t i = 0; i < sizeof nests / sizeof *nests; i++) {
        assert_string_equal(ask_repeated(nests[i].text, nests[i].expected, 150), "ok 1");
        assert_starts_with(ask_repeated(nests[i].text, nests[i].expected, 100000), "err limit ");
    }
}

TEST(a_list_may_have_200000_numbers)
{
    struct text list = {0};
    for (int i = 0; i < 200000; i++)
        text_format(&list, "%d, ", i - 1);
    assert_string_equal(ask("value rule(v -> parent[v] where parent = [%.*s]) 199999",
                            (int)list.length, list.bytes),
                        "ok 1");
    text_free(&list);
}

TEST(states_and_moves_are_read_and_written)
{
    EACH(request,
         {
             {"move RULE(n,\tM=n-2  ->  (0, m) if n  ; []  if 0) 1 5/1",
              "ok P heap=1 leave=0/0 to rule(n, m=n-2 -> (0, m) if n; [] if 0) 0/0 5/1"},
             {"moves all=yes brief=yes rule(n -> n-1; n-1; [] if n) 1 + nim 2",
              "ok N count=4 more=no ; part=1 leave=0 ; part=1 leave=none ; part=2 take=1 ; part=2 "
              "take=2"},
             {"check leave=2,0 rule(n -> [0, n-1]) 3", "ok winning to rule(n -> [0, n-1]) 0 2"},
             {"check heap=2 leave=none rule(n -> []) 1 2", "ok losing to rule(n -> []) 1"},
             {"check leave=1 rule(n -> n-1) 3",
              "ok illegal ; the rule has no move that leaves that"},
             {"check rule(n -> [1, n-2] if n > 2) 1 3 1 to rule(n -> [1, n-2] if n > 2) 1 1 1 1",
              "ok winning"},
             {"check rule(n -> []) 3 + nim 1 to rule(n -> []) none + nim 1", "ok losing"},
             {"losing upto=2 rule(a, b, c=0 -> (a-1, b, c); (a, b-1, c))", "ok 1 1 ; 2 2"},
             {"values upto=1 rule(a, b -> (a-1, b))", "ok 0 0 0 ; 0 1 0 ; 1 0 1 ; 1 1 1"},
             {"classify misere rule(n -> n/2 if n) 2^62", "ok P"},
             {"move nim none + kayles 1 + moore:2 none",
              "ok N part=2 take=1 to nim none + kayles 0 + moore:2 none"},
             {"move misere staircase none", "ok N end=yes"},
         })
    assert_string_equal(ask("%s", request->text), request->expected);
    assert_error(ask("check take=1 rule(n -> n-1) 3"), "err syntax ", "written with leave=");
    assert_error(ask("check leave=1 nim 3"), "err syntax ", "written with take=");
    assert_error(ask("classify wythoff none"), "err syntax ", "any number of heaps");
    assert_contains(ask("explain rule(n -> n-1; n-2) 2"),
                    "leave 1 (value 1), 0 (value 0), and their mex");
}

TEST(a_site_may_name_a_rule_and_keeps_its_own_names)
{
    static const struct game_alias site[] = {
        {"half", "rule(n -> n-k for k in 1..n/2 ;\n n if 0)", NULL},
        {"rule", "bachet:2", NULL},
        {"none", "nim", NULL}};
    test_settings.aliases = (struct alias_list){site, 3};
    assert_string_equal(ask("move Half 1000"), "ok N leave=511 to half 511");
    assert_contains(ask("describe half"), "rule=half: rule(n -> n-k for k in 1..n/2; n if 0) ; ");
    assert_string_equal(ask("value rule 5 + none 4 + rule(n -> n-1) 1"), "ok 7");
    test_settings.aliases = (struct alias_list){0};
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_have_pythons_meaning),
        cmocka_unit_test(factors_agree_with_trial_division),
        cmocka_unit_test(a_block_gives_what_single_lanes_do),
        cmocka_unit_test(an_interval_gives_what_its_heaps_do),
        cmocka_unit_test(a_position_must_fit_its_rule),
        cmocka_unit_test(a_fault_names_its_state),
        cmocka_unit_test(nothing_wraps_and_what_is_too_large_is_refused),
        cmocka_unit_test(only_the_states_of_a_search_must_fit_in_64_bits),
        cmocka_unit_test(intervals_reach_both_ends_of_the_numbers),
        cmocka_unit_test(nesting_has_a_limit_far_above_real_use),
        cmocka_unit_test(a_list_may_have_200000_numbers),
        cmocka_unit_test(states_and_moves_are_read_and_written),
        cmocka_unit_test(a_site_may_name_a_rule_and_keeps_its_own_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
