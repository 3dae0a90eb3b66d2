/* Fibonacci nim through the core's door: what its proofs claim, and where `zeckendorf` stops. */
#include "support.h"

#include <stdlib.h>

#include "number/decimal.h"

/* Reads the number after the next `words`, and moves past it. */
static unsigned long number_after(const char **text, const char *words)
{
    assert_contains(*text, words);
    char *end = NULL;
    const unsigned long number = strtoul(strstr(*text, words) + strlen(words), &end, 10);
    *text = end;
    return number;
}

/* Returns how many claims it checked. */
static size_t check_claims(const char *proof, unsigned long numerator, unsigned long denominator)
{
    size_t claims = 0;
    for (const char *rest = proof; strstr(rest, "or more leaves"); claims++) {
        const unsigned long limit = number_after(&rest, "a limit of at least ");
        assert_true(number_after(&rest, "which is at most ") <= limit);
    }
    for (const char *rest = proof; strstr(rest, "too small"); claims++) {
        const unsigned long take = number_after(&rest, "the term before it, ");
        const unsigned long limit = number_after(&rest, "a limit of at most ");
        assert_int_equal(limit, take * numerator / denominator);
        assert_true(limit < number_after(&rest, "too small to reach the "));
    }
    for (const char *rest = proof; strstr(rest, "; taking "); claims++) {
        const unsigned long take = number_after(&rest, "; taking ");
        assert_int_equal(number_after(&rest, "a limit of "), take * numerator / denominator);
        assert_true(take * numerator / denominator < number_after(&rest, "cannot reach the "));
    }
    return claims;
}

TEST(the_inequalities_of_a_proof_hold_for_any_factor)
{
    static const unsigned long factors[][2] = {{1, 1}, {3, 2}, {2, 1},  {7, 3}, {12, 5},
                                               {5, 2}, {3, 1}, {39, 8}, {10, 1}};
    for (size_t i = 0; i < sizeof factors / sizeof *factors; i++) {
        const unsigned long *k = factors[i];
        for (unsigned long heap = 2; heap < 700; heap++) {
            const char *proof = ask("explain fibonacci:%lu/%lu %lu", k[0], k[1], heap);
            assert_true(check_claims(proof, k[0], k[1]) > 0);
            check_claims(ask("explain fibonacci:%lu/%lu %lu/1", k[0], k[1], heap), k[0], k[1]);
        }
    }
}

TEST(proofs_name_their_terms)
{
    assert_contains(ask("explain fibonacci:12/5 233"),
                    "the last take from the 89 is at most the term before it, 55, and leaves a "
                    "limit of at most 132, too small to reach the 144");
    assert_contains(ask("explain fibonacci:3 21"), " are 1, 2, 3, 4, 6, 8, 11, 15, ...");
    assert_contains(ask("explain fibonacci F300"), " (63 digits) is F300, ");
    assert_contains(ask("explain fibonacci 10^100"), " = F480 + F474 + ... + 55 + 3, ");
    assert_contains(ask("explain misere fibonacci 14/12"), "13 is 8 + 5");
    assert_contains(ask("explain misere fibonacci 1/5"), "the only move takes the last token");
}

/* F(k) - 1 is F(k-1) + F(k-3) + ..., down to F(2) for an odd k. */
TEST(indices_are_refused_only_when_they_do_not_fit)
{
    size_t index = 2;
    size_t length = strlen("ok");
    for (; length + 1 + decimal_length(index) <= MIB; index += 2)
        length += 1 + decimal_length(index);

    test_settings.limits.reply_mib = 1;
    assert_int_equal(strlen(ask("zeckendorf as=indices F%zu-1", index - 1)), length);
    assert_starts_with(ask("zeckendorf as=indices F%zu-1", index + 1), "err limit");
    assert_string_equal(ask("zeckendorf as=indices F2000000+4"), "ok 2000000 4 2");
    test_settings.limits = default_limits;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_inequalities_of_a_proof_hold_for_any_factor),
        cmocka_unit_test(proofs_name_their_terms),
        cmocka_unit_test(indices_are_refused_only_when_they_do_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
