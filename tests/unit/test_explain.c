/* Explanations hold the facts that their proofs rest on, and refusals name the rule broken. */
#include "support.h"

struct expectation {
    const char *request;
    const char *facts[4];
};

static void assert_facts(const char *verb, const struct expectation *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *reply = ask("%s %s", verb, list[i].request);
        for (size_t j = 0; j < 4 && list[i].facts[j]; j++)
            assert_contains(reply, list[i].facts[j]);
    }
}

TEST(a_proof_uses_the_numbers_of_its_position)
{
    static const struct expectation proofs[] = {
        {"fibonacci 85", {"ok N ; ", "85 = 55 + 21 + 8 + 1", "limit of 2", "2 cannot reach the 8"}},
        {"fibonacci 89", {"ok P ; ", "89 is 55 + 34", "too small to reach the 55"}},
        {"candy 12 37", {"ok P ; ", "2, 3, 7 or 8", "37 ends in 7, so it is safe"}},
        {"candy 14 3", {"14 ends in 4, so it is not safe", "split=2,12"}},
        {"misere candy 3 5", {"ok P ; ", "when it is odd"}},
        {"wythoff 3 5", {"3 is paired with 5", "the difference 2"}},
        {"wythoff 5 9", {"cutting 9 down to 3 reaches the losing pair (3, 5)"}},
        {"wythoff 9 12", {"9 is paired with 15", "differ by 3", "(4, 7)"}},
        {"wythoff 5 8", {"cutting 8 down to 3", "whose difference is 3", "(4, 7)"}},
        {"staircase 3 4 5", {"3 xor 5", "staircase 5 2 5 has the value 0", "5 xor 5"}},
        {"euclid 25 7 + nim 1", {"[3; 1, 1, 3]", "the count is odd", "has the value 3"}},
        {"misere wythoff 2 2", {"ok P ; ", "replace (0, 0) and (1, 2)"}},
        {"wythoff:2 2 6", {"ok P ; ", "a + 2 n"}},
        {"nim 3 4 5", {"011, 100, 101", "3 xor 4 xor 5 = 2", "from the value 3 to 1"}},
        {"bachet:3 16", {"ok P ; ", "16 mod 4 = 0"}},
        {"misere nim 1 1 1", {"ok P ; ", "no value exceeds 1, and the number of 1s is odd"}},
        {"nim 2 + kayles 4",
         {"nim 2 has the value 2", "kayles 4 has the value 1", "2 xor 1 = 3", "1 xor 1 = 0"}},
        {"kayles 1000", {"period 12 from heap 71", "the value of 76"}},
        {"lasker 3", {"has the value 4", "3 mod 4"}},
        {"moore:2 3 4 5", {"2, 1, 2", "multiple of 3", "wrong column is 2^2"}},
        {"staircase 1 2 3 4", {"1 xor 3", "has the value 2"}},
        {"misere staircase 1 7", {"ok P ; ", "that xor is 1"}},
        {"euclid 5 13", {"between 8 and 9, so with 5 the ratio is above"}},
        {"euclid 5 8", {"ok P ; ", "between 4 and 5, so with 5 the ratio is below"}},
        {"misere euclid 10^9 1", {"ok N ; ", "so leave equal piles", "take=999999999 "}},
        {"misere euclid 5 5", {"ok P ; ", "which in misere play loses"}},
        {"euclid 5 5", {"ok N ; ", "these piles are equal"}},
        {"misere wythoff 0 1", {"ok P ; ", "or has no move and wins"}},
        {"misere moore:2 1", {"ok P ; ", "or has no move and wins"}},
        {"misere candy 1 1", {"ok P ; ", "ends the game and loses"}},
        {"misere kayles 1", {"ok P ; ", "kayles 1 has the element a ; the product is a, a losing"}},
        {"misere octal:0.75 5 10^30", {"ok N ; ", "5 has the element c ;", "the product is ab,"}},
        {"misere grundy 3 + nim 0", {"ok P ; ", "searched", "leaves the opponent no move"}},
        {"misere grundy 6 + nim 0",
         {"ok P ; ", "split=2,4 to misere grundy 2 4 + nim 0 is answered by"}},
        {"nim 0 0", {"ok P ; ", "has no move, and so loses"}},
        {"misere nim 0", {"ok N ; ", "has no move, and so wins"}},
    };
    assert_facts("explain", proofs, sizeof proofs / sizeof *proofs);
}

TEST(a_proof_stays_short_however_large_the_position)
{
    static const char *const positions[] = {
        "fibonacci 10^5000",  "fibonacci F20000",        "candy 10^5000 2^9999",
        "wythoff 3^9999 7",   "euclid 3^9999 2^9999",    "moore:2 3^9999 2^9999 7",
        "staircase 3^9999 1", "misere kayles 10^5000 7", "nim 3^9999 + lasker 10^5000",
    };
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++) {
        assert_contains(ask("explain %s", positions[i]), " digits)");
        assert_in_range(strlen(ask("explain %s", positions[i])), 100, 3000);
    }

    struct text heaps = {0};
    for (size_t i = 1; i <= 1000; i++)
        text_format(&heaps, " %zu + bachet:%0500d", i, 5);
    const char *reply = ask("explain nim%.*s 1", (int)heaps.length, heaps.bytes);
    assert_contains(reply, "and so on for 989 more");
    assert_in_range(strlen(reply), 100, 4000);
    text_free(&heaps);
}

TEST(an_illegal_move_is_told_the_rule_that_it_breaks)
{
    static const struct expectation moves[] = {
        {"take=0 nim 3", {"ok illegal ; ", "changes nothing"}},
        {"heap=2 take=5 nim 3 4", {"5 is more than the 4 in heap 2"}},
        {"heap=3 take=1 nim 3 4", {"no heap 3"}},
        {"part=3 take=1 nim 3 + nim 4", {"no part 3"}},
        {"heap=1,1 take=1,1 wythoff 3 4", {"heap 1 is named twice"}},
        {"take=1,1 nim 3 4", {"one heap only"}},
        {"take=1 split=1,3 kayles 4", {"add up to the 3"}},
        {"take=1 split=0,3 kayles 4", {"may be empty"}},
        {"take=1 split=1,1 fibonacci 3", {"never split"}},
        {"take=4 bachet:3 9", {"at most 3"}},
        {"take=5 fibonacci 9/4", {"over the limit of 4"}},
        {"heap=2 take=4 euclid 3 9", {"multiple of the smaller pile, 3"}},
        {"nim 3 4 to nim 3 4", {"changes nothing"}},
        {"nim 3 4 to nim 2 3", {"changes one heap"}},
        {"nim 3 to nim 4", {"adds tokens"}},
        {"nim 3 to kayles 2", {"changes the game"}},
        {"nim 3 to nim 2 + nim 1", {"adds a part"}},
        {"nim 3 + nim 4 to nim 2 + nim 2", {"changes one part"}},
        {"misere nim 3 to nim 1", {"misere"}},
        {"nim 0 to nim 1", {"game is over"}},
        {"fibonacci 85 to fibonacci 76/17", {"limit of 18"}},
        {"candy 2 9 to candy 4 4", {"add up to the pile that is kept, 9"}},
        {"moore:2 3 4 5 to moore:2 2", {"from 3 heaps"}},
        {"staircase 1 2 to staircase 2", {"number of heaps"}},
    };
    assert_facts("check", moves, sizeof moves / sizeof *moves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_proof_uses_the_numbers_of_its_position),
        cmocka_unit_test(a_proof_stays_short_however_large_the_position),
        cmocka_unit_test(an_illegal_move_is_told_the_rule_that_it_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
