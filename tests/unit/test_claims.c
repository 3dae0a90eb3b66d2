/* The verb `law`, and the ranges of starts that it shares with the other verbs. */
#include "support.h"

#include "solver/claims.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define HALF     "rule(n -> n-k for k in 1..n/2)"
#define DIVISORS "rule(n -> n-d for d in divisors(n) if d < n)"
#define SWAP     "rule(list h -> put(put(h, 0, h[i]), i, h[0]-1) for i in 1..len(h)-1)"
#define DROP     "rule(string s -> s[1:] if s[:1] == \"a\")"
#define FIRST    "rule(multiset h -> h[1:] if h)"

struct exchange {
    const char *request;
    const char *reply; /* or its start, if it ends with a blank */
};

static void assert_replies(const struct exchange *exchanges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *reply = ask("%s", exchanges[i].request);
        const size_t length = strlen(exchanges[i].reply);
        if (strncmp(reply, exchanges[i].reply, length + (exchanges[i].reply[length - 1] != ' ')) !=
            0)
            fail_msg("%s gives %s", exchanges[i].request, reply);
    }
}

TEST(a_claim_is_proved_refuted_or_tested)
{
    static const struct exchange exchanges[] = {
        {"law loses(min(zeckendorf(n)) > m) fibonacci", "ok proved from=1"},
        {"law loses(a%5 in [2,3] and b%5 in [2,3]) candy", "ok proved from=1"},
        {"law loses(a%2 == 1 and b%2 == 1) misere candy", "ok proved from=1"},
        {"law value(n%4) from=0 bachet:3", "ok proved from=0"},
        {"law loses(n%2 == 0) only(n%4 != 2) bachet:3", "ok proved from=1"},
        {"law loses(n == 0) from=2 misere nim", "ok proved from=2"},
        {"law loses(n == 0) misere nim", "ok refuted at=1 outcome=P"},
        {"law loses(a == b) wythoff", "ok refuted at=1/1 outcome=N"},
        {"law loses(n > m) fibonacci", "ok refuted at=4/1 outcome=N"},
        {"law value(-n) nim", "ok refuted at=1 value=1"},
        {"law loses(n%4 == 0 and n != 10^20) bachet:3",
         "ok refuted at=100000000000000000000 outcome=P"},
        {"law loses(xor(h) == 0) moore:2", "ok refuted at=[1,1] outcome=N"},
        {"law value(xor(h[::2])) upto=5 staircase",
         "ok unproved from=1 upto=5 length=4 checked=780"},
        {"law loses(n%2 == 1) upto=1000 " DIVISORS, "ok unproved from=1 upto=1000 checked=1000"},
        {"law loses(n%2 == 1) only(n > 90) upto=99 " DIVISORS,
         "ok unproved from=1 upto=99 checked=9"},
        {"law loses(n%2 == 1 and n != 777) " DIVISORS, "ok refuted at=777 outcome=P"},
        {"law loses(min(h) == h[0]) upto=5 " SWAP,
         "ok unproved from=1 upto=5 length=4 checked=780"},
        {"law loses(h[0] == 1) upto=5 " SWAP, "ok refuted at=[2] outcome=P"},
        {"law loses(s[0] == \"b\") " DROP, "ok refuted at=\"aa\" outcome=P"},
        {"law loses(1) length=3 letters=cb " DROP,
         "ok unproved length=3 letters=\"bc\" checked=14"},
        {"law loses(1/(n-2)) " HALF, "err invalid at the state 2, loses(...) divides by zero"},
        {"law loses(x) nim", "err syntax 'x' "},
        {"law loses(n) value(n) nim", "err syntax give one claim "},
    };
    assert_replies(exchanges, COUNT(exchanges));
}

/* b has a default that the claim does not use, and c one that it does. */
TEST(a_claim_frees_just_the_defaults_that_it_uses)
{
    assert_string_equal(
        ask("law loses(c < 3) upto=9 rule(a, b=a+1, c=0 -> [] if c > gcd(a, b) + 2)"),
        "ok refuted at=1/2/3 outcome=P");
}

TEST(a_test_without_upto_covers_the_same_starts_whatever_is_cached)
{
    char first[200];
    snprintf(first, sizeof first, "%s", ask("law search=10^5 loses(n%%2 == 1) " DIVISORS));
    assert_starts_with(first, "ok unproved from=1 upto=");
    assert_starts_with(ask("values max=1 from=50000 " DIVISORS), "ok ");
    assert_string_equal(ask("law search=10^5 loses(n%%2 == 1) " DIVISORS), first);
}

TEST(with_no_claim_it_finds_the_law)
{
    assert_string_equal(ask("law table=yes subtract:1"),
                        "ok proved from=1 ; loses(n%2 == 0) ; value(n%2) ; "
                        "outcomes base=2 states=2 tracks=n ; "
                        "state=0 output=P next=0,1 ; state=1 output=N next=0,1 ; "
                        "values base=2 states=2 tracks=n ; "
                        "state=0 output=0 next=0,1 ; state=1 output=1 next=0,1 ; "
                        "values theorem=subtract");
    assert_starts_with(ask("law upto=3 " FIRST),
                       "ok unproved from=1 upto=3 length=4 checked=34 ; loses(len(h)%2 == 0) ");
}

/* The prover sees only the bare rule, so that must be the built-in game. */
WORK_TEST(each_bare_rule_is_its_game)
{
    static const char *const names[] = {
        "nim",        "lasker",      "bachet:5",      "subtract:2,5-7",      "kayles",
        "octal:4.07", "octal:0.156", "fibonacci",     "fibonacci:3/2",       "wythoff",
        "wythoff:3",  "candy",       "subtract:1e30", "subtract:powers-of-3"};
    for (size_t i = 0; i < 2 * COUNT(names); i++) {
        const enum play play = i % 2 ? PLAY_MISERE : PLAY_NORMAL;
        const struct rules *rules =
            game_read(work, (struct alias_list){0}, span_of(names[i / 2]), play);
        const struct inquiry inquiry = inquiry_new(work, rules, (struct start_range){0});
        search_budget_set(work, 0);
        struct solver solver = solver_for(work);
        const size_t count = rules->shape->start;
        for (uint64_t a = 1; a < 14; a++) {
            for (uint64_t b = 1; b < (count > 1 ? 14 : 2); b++) {
                struct number numbers[] = {number_of(a), number_of(count > 1 ? b : a - 1)};
                const struct part game = {rules, numbers, count, 1};
                const struct part bare = {inquiry.bare, numbers, 1, inquiry.bare->shape->width};
                assert_int_equal(inquiry_truth(&solver, CLAIM_VALUE, bare).word,
                                 inquiry_truth(&solver, CLAIM_VALUE, game).word);
            }
        }
    }
}

TEST(only_keeps_some_starts_in_every_verb)
{
    static const struct exchange exchanges[] = {
        {"losing only(n%2 == 0) max=3 fibonacci", "ok 2 ; 8 ; 34"},
        {"losing only(a%2 == 1) upto=20 wythoff", "ok 1 2 ; 3 5 ; 9 15 ; 11 18"},
        {"values only(is_prime(n)) max=3 kayles", "ok 2 2 ; 3 3 ; 5 4"},
        {"count only(is_prime(n)) upto=200 " HALF, "ok 4"},
        {"count only(is_prime(n)) outcome=N upto=200 " HALF, "ok 42"},
        {"count outcome=N upto=3 candy", "ok 3"},
        {"count only(n%2 == 1) heaps=2 upto=9 nim", "ok 5"},
        {"total of=losing only(n > 5) upto=13 fibonacci", "ok 21"},
        {"total of=least-take only(n%4 == 3) upto=12 bachet:3", "ok 9"},
        {"sample only(n == 7) heaps=2 upto=9 nim", "ok 7 7"},
        {"sample only(n == 9) near=yes upto=20 fibonacci", "ok 9"},
        {"values only(0) search=1000 nim", "err limit "},
        {"losing only=1 nim", "err syntax this option is written only(EXPR), without ="},
    };
    assert_replies(exchanges, COUNT(exchanges));
}

TEST(lists_and_strings_come_by_length_and_then_as_in_a_dictionary)
{
    static const struct exchange exchanges[] = {
        {"losing from=2 upto=3 length=2 rule(list h -> h if (0))",
         "ok [2] ; [3] ; [2,2] ; [2,3] ; [3,2] ; [3,3]"},
        {"values upto=1 length=2 " FIRST, "ok [0] 1 ; [1] 1 ; [0,0] 0 ; [0,1] 0 ; [1,1] 0"},
        {"losing length=2 letters=baa " DROP, "ok \"b\" ; \"aa\" ; \"ba\" ; \"bb\""},
        {"losing upto=2 length=1 rule(string s, n -> (s, n-1))", "ok \"a\" 2 ; \"b\" 2"},
        {"count outcome=N upto=5 " FIRST, "ok 40"},
        {"total of=losing upto=2 length=3 " FIRST, "ok 9"},
        {"count from=3 upto=2 " FIRST, "ok 0"},
        {"sample outcome=P upto=1 length=3 " FIRST, "ok [1,1]"},
        {"losing " FIRST, "err syntax give upto=, "},
    };
    assert_replies(exchanges, COUNT(exchanges));
}

TEST(no_option_is_ignored)
{
    static const struct exchange exchanges[] = {
        {"count ordered=yes upto=10 wythoff", "err unsupported ordered= "},
        {"count ordered=no upto=10 wythoff", "ok 4"},
        {"count ordered=no upto=3 rule(a, b -> (a-1, b))", "err unsupported ordered= "},
        {"count ordered=yes upto=3 " FIRST, "err unsupported ordered= "},
        {"losing length=3 nim", "err syntax length= means nothing "},
        {"losing letters=ab upto=3 " FIRST, "err syntax letters= means nothing "},
        {"losing upto=3 " DROP, "err syntax upto= means nothing "},
        {"sample digits=3 " DROP, "err syntax digits= means nothing "},
        {"sample near=yes " FIRST, "err unsupported near=yes "},
        {"pattern " FIRST, "err unsupported "},
    };
    assert_replies(exchanges, COUNT(exchanges));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claim_is_proved_refuted_or_tested),
        cmocka_unit_test(a_claim_frees_just_the_defaults_that_it_uses),
        cmocka_unit_test(a_test_without_upto_covers_the_same_starts_whatever_is_cached),
        cmocka_unit_test(with_no_claim_it_finds_the_law),
        cmocka_unit_test(each_bare_rule_is_its_game),
        cmocka_unit_test(only_keeps_some_starts_in_every_verb),
        cmocka_unit_test(lists_and_strings_come_by_length_and_then_as_in_a_dictionary),
        cmocka_unit_test(no_option_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
