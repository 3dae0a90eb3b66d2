/* Past the reach of any search, the core's answers must still agree with one another. */
#include "big_boards.h"
#include "corners.h"
#include "expect.h"
#include "notation.h"
#include "sweep.h"

enum {
    UNTIL_THE_END = 100000,
    OPENING_TURNS = 12,
};

/* Games whose outcome is known at any size. */
static const char *random_solved_game(bool misere)
{
    static const char *const both[] = {
        "fibonacci", "fibonacci:3", "fibonacci:3/2", "candy",  "wythoff",        "nim",
        "bachet:5",  "moore:2",     "moore:3",       "kayles", "subtract:1,3,4", "subtract:2,5,7",
        "euclid",
    };
    static const char *const normal_only[] = {"wythoff:3", "staircase", "lasker", "dawson-chess"};
    return misere || one_in(2) ? ONE_OF(both) : ONE_OF(normal_only);
}

/* Two bots send `move` in turn, and a judge checks them. Returns whether the game ended. */
static bool play(const char *position, int turns)
{
    const bool misere = starts_with(position, "misere ");
    bool wins = !strcmp(expect_prefix(format("classify %s", position), "ok "), "N");
    for (int turn = 0; turn < turns; turn++, wins = !wins) {
        const char *request = format("move %s", position);
        const char *move = expect_prefix(request, wins ? "ok N " : "ok P ");
        if (!strcmp(move, "end=yes")) {
            expect_that(wins == misere, request, move, "the other winner");
            return true;
        }
        const char *verdict = wins ? "ok winning" : "ok losing";
        const char *after = text_after(move, " to ");
        expect(format("check %s to %s", position, after), verdict);
        expect(format("check %s %s", in_brief(move), position), format("%s to %s", verdict, after));
        position = after;
    }
    return false;
}

/* The same position with every heap brought down so far that the game is soon over. */
static const char *shrunk(const char *position)
{
    const struct list words = split(position, " ");
    const unsigned long most = words.count < 20 ? 151 : 3;
    for (int i = 0; i < words.count; i++)
        if (ascii_is_digit(*words.items[i]))
            words.items[i] = format("%lu", 1 + mpz_fdiv_ui(parse_decimal(words.items[i]), most));
    return join(words, " ");
}

static const char *random_position(void)
{
    if (one_in(3))
        return (one_in(2) ? big_sum() : big_part(random_valued_game(), false)).plain;
    const bool misere = one_in(3);
    return big_part(random_solved_game(misere), misere).plain;
}

TEST(whole_games_end_with_the_named_winner)
{
    for (int round = 0; round < rounds(150); round++) {
        assert_true(play(shrunk(random_position()), UNTIL_THE_END));
        scratch_clear();
    }
}

TEST(whole_games_of_sums_that_need_tables)
{
    static const char *const names[] = {"fibonacci",       "fibonacci:3", "wythoff",
                                        "candy",           "officers",    "subtract:squares",
                                        "subtract:primes", "grundy"};
    for (int round = 0; round < rounds(40); round++) {
        const char *first = big_part(ONE_OF(names), false).plain;
        const char *second = big_part(ONE_OF(names), false).plain;
        assert_true(play(shrunk(format("%s + %s", first, second)), UNTIL_THE_END));
        scratch_clear();
    }
}

TEST(the_named_winner_keeps_the_lead_on_huge_heaps)
{
    for (int round = 0; round < rounds(400); round++) {
        play(random_position(), OPENING_TURNS);
        scratch_clear();
    }
}

TEST(a_value_past_the_tables_is_never_a_guess)
{
    static const char *const starts[] = {"fibonacci", "fibonacci:3", "wythoff 1e29", "candy 1e29+2",
                                         "moore:2 1e27 1e28 1e29"};
    for (int round = 0; round < rounds(100); round++) {
        const char *position = format("%s 1e30+%d", ONE_OF(starts), draw(0, 1000));
        const bool lost = *expect_prefix(format("classify %s", position), "ok ") == 'P';
        expect_prefix(format("value search=1000 %s", position), lost ? "ok 0" : "err limit ");
        scratch_clear();
    }
}

TEST(huge_samples_have_their_outcome_and_their_digits)
{
    static const int lengths[] = {9, 10, 18, 19, 20, 39, 300};
    for (int round = 0; round < rounds(300); round++) {
        const bool misere = one_in(3);
        const char *name = random_solved_game(misere);
        const char *game = misere ? format("misere %s", name) : name;
        const char *outcome = one_in(2) ? "P" : "N";
        const int digits = ONE_OF(lengths);
        const char *request = format("sample outcome=%s digits=%d max=3 seed=%d %s", outcome,
                                     digits, draw(0, 1000), game);
        const struct list items = items_of(request);
        for (int i = 0; i < items.count; i++) {
            expect(format("classify %s %s", game, items.items[i]), format("ok %s", outcome));
            const struct list heaps = split(items.items[i], " ");
            for (int heap = 0; heap < heaps.count; heap++)
                assert_int_equal(strlen(heaps.items[heap]), digits);
            assert_int_equal(list_find(items, items.items[i]), i);
        }
        if (*outcome == 'N')
            expect_that(items.count == 3, request, join(items, " ; "), "three positions");
        scratch_clear();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_games_end_with_the_named_winner),
        cmocka_unit_test(whole_games_of_sums_that_need_tables),
        cmocka_unit_test(the_named_winner_keeps_the_lead_on_huge_heaps),
        cmocka_unit_test(a_value_past_the_tables_is_never_a_guess),
        cmocka_unit_test(huge_samples_have_their_outcome_and_their_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
