/* The other games with a closed form or a period, and their sums, against the plain theorems. */
#include "big_boards.h"
#include "corners.h"
#include "expect.h"
#include "notation.h"
#include "sweep.h"
#include "theorems.h"

enum {
    WINDOW_WIDTH = 12
};

static void compare_winning_move(struct big_board board, const char *move)
{
    const char *after = text_after(move, " to ");
    const char *words = in_brief(move);
    expect_that(theorem_is_lost(after), board.text, move, "a move to a P position");
    expect(format("classify %s", after), "ok P");
    expect(format("check %s to %s", board.text, after), "ok winning");
    expect(format("check %s %s", words, board.text), format("ok winning to %s", after));
}

/* The first few legal moves win exactly when the theorem says that they leave P. */
static void compare_legal_moves(struct big_board board, struct list winning)
{
    const struct list legal = items_of(format("moves all=yes max=4 %s", board.text));
    for (int i = 1; i < legal.count; i++) {
        const char *after = text_after(legal.items[i], " to ");
        const bool wins = theorem_is_lost(after);
        expect(format("check %s to %s", board.text, after), wins ? "ok winning" : "ok losing");
        if (wins && !text_after(after, "moore:"))
            expect_that(list_find(winning, legal.items[i]) > 0, board.text, join(winning, " ; "),
                        legal.items[i]);
    }
}

/* Returns the position after the first winning move, if there is one. */
static const char *compare_play(struct big_board board)
{
    const bool lost = theorem_is_lost(board.plain);
    expect(format("classify %s", board.text), lost ? "ok P" : "ok N");
    expect_prefix(format("explain %s", board.text), lost ? "ok P ; " : "ok N ; ");

    const struct list winning = items_of(format("moves max=4 %s", board.text));
    expect_list(format("moves max=4 %s", board.plain), winning);
    for (int i = 1; i < winning.count; i++)
        compare_winning_move(board, winning.items[i]);
    compare_legal_moves(board, winning);

    if (winning.count > 1) {
        expect(format("move %s", board.text), format("ok N %s", winning.items[1]));
        return text_after(winning.items[1], " to ");
    }
    if (lost)
        expect_prefix(format("move %s", board.text), "ok P ");
    else
        expect(format("move %s", board.text), "ok N end=yes");
    return NULL;
}

static void compare_board(struct big_board board)
{
    const char *after = compare_play(board);
    if (after)
        compare_play((struct big_board){after, after});
    scratch_clear();
}

static void compare_valued_board(struct big_board board)
{
    expect(format("value %s", board.text), format("ok %s", decimal(theorem_value(board.plain))));
    compare_board(board);
}

TEST(games_with_values)
{
    for (int round = 0; round < rounds(700); round++)
        compare_valued_board(big_part(random_valued_game(), false));
}

TEST(sums)
{
    for (int round = 0; round < rounds(200); round++)
        compare_valued_board(big_sum());
}

/* A nim heap that nearly cancels the part's value makes the part find a move to that target. */
TEST(moves_to_a_nearby_value)
{
    for (int round = 0; round < rounds(400); round++) {
        const struct big_board part = big_part(random_valued_game(), false);
        const char *nim = decimal(offset_by(theorem_value(part.plain), draw(-3, 3)));
        compare_valued_board((struct big_board){format("%s + nim %s", part.plain, nim),
                                                format("%s + nim %s", part.text, nim)});
    }
}

TEST(games_with_outcomes_only)
{
    static const char *const names[] = {"candy", "candy", "moore:1", "moore:2", "moore:3"};
    for (int round = 0; round < rounds(400); round++)
        compare_board(big_part(ONE_OF(names), one_in(2)));
}

TEST(misere_heaps_that_play_like_nim)
{
    static const char *const names[] = {"nim",
                                        "matchsticks",
                                        "bachet:1",
                                        "bachet:1000",
                                        "subtract:1,3,4",
                                        "subtract:2,5,7",
                                        "subtract:4-9",
                                        "bachet:18446744073709551615"};
    for (int round = 0; round < rounds(400); round++)
        compare_board(big_part(ONE_OF(names), true));
}

static void compare_window(const char *game, struct corner from)
{
    struct list losing = {0};
    struct list values = {0};
    for (int i = 0; i <= WINDOW_WIDTH; i++) {
        const char *heap = decimal(offset_by(from.value, i));
        if (theorem_is_lost(format("%s %s", game, heap)))
            list_add(&losing, heap);
        if (!starts_with(game, "misere "))
            list_add(&values,
                     format("%s %s", heap, decimal(theorem_value(format("%s %s", game, heap)))));
    }
    const char *range =
        format("from=%s upto=%s %s", from.text, decimal(offset_by(from.value, WINDOW_WIDTH)), game);
    expect_list(format("losing %s", range), losing);
    expect(format("count %s", range), format("ok %d", losing.count));
    if (values.count)
        expect_list(format("values %s", range), values);
}

TEST(far_ranges_of_single_heaps)
{
    static const char *const names[] = {"nim",
                                        "lasker",
                                        "staircase",
                                        "bachet:6",
                                        "subtract:powers-of-4",
                                        "misere nim",
                                        "misere bachet:6",
                                        "misere subtract:2,5,7",
                                        "misere subtract:4-9",
                                        "misere moore:2"};
    for (int round = 0; round < rounds(150); round++) {
        compare_window(ONE_OF(names), random_corner());

        const struct corner heap = random_corner();
        const char *most = decimal(offset_by(heap.value, 1));
        compare_window(format("%sbachet:%s", one_in(2) ? "misere " : "", most), heap);
        scratch_clear();
    }
}

/* How many numbers up to `most` leave this remainder. */
static mpz_ptr count_class(mpz_srcptr most, int remainder, int modulus)
{
    mpz_ptr count = offset_by(most, modulus - remainder);
    mpz_fdiv_q_ui(count, count, (unsigned long)modulus);
    return count;
}

static const char *pairs_among(mpz_srcptr count)
{
    mpz_ptr pairs = scratch_number();
    mpz_bin_ui(pairs, offset_by(count, 1), 2);
    return format("ok %s", decimal(pairs));
}

TEST(counts_of_candy_pairs)
{
    for (int round = 0; round < rounds(100); round++) {
        const struct corner most = corner_at(offset_by(random_corner().value, 1));
        mpz_ptr losing = count_class(most.value, 2, 5);
        mpz_add(losing, losing, count_class(most.value, 3, 5));
        expect(format("count upto=%s candy", most.text), pairs_among(losing));
        expect(format("count upto=%s misere candy", most.text),
               pairs_among(count_class(most.value, 1, 2)));
        scratch_clear();
    }
}

/* Beside a pile B lose the empty pile, and a run of piles that ends just below B. */
TEST(far_pairs_of_euclid)
{
    for (int round = 0; round < rounds(100); round++) {
        mpz_srcptr larger = offset_by(random_corner().value, 20);
        if (mpz_sizeinbase(larger, 10) > 300)
            continue;
        const char *b = decimal(larger);
        const struct list pairs = items_of(format("losing from=%s max=2 euclid", b));
        assert_string_equal(pairs.items[0], format("0 %s", b));

        mpz_srcptr first = parse_decimal(split(pairs.items[1], " ").items[0]);
        assert_true(theorem_is_lost(format("euclid %s %s", decimal(first), b)));
        assert_false(theorem_is_lost(format("euclid %s %s", decimal(offset_by(first, -1)), b)));

        mpz_ptr count = offset_by(larger, 1);
        mpz_sub(count, count, first);
        expect(format("count from=%s upto=%s euclid", b, b), format("ok %s", decimal(count)));
        scratch_clear();
    }
}

TEST(arrange_at_the_turning_point)
{
    for (int round = 0; round < rounds(300); round++) {
        const struct corner first = random_corner();
        const struct corner second = random_corner();
        mpz_ptr others = scratch_number();
        mpz_add(others, first.value, second.value);
        const int excess = draw(0, 3);
        expect(format("arrange %s %s %s", first.text, corner_at(offset_by(others, excess)).text,
                      second.text),
               excess <= 1 ? "ok yes" : "ok no");
        scratch_clear();
    }
}

TEST(no_heaps_is_a_game_that_is_over)
{
    static const char *const names[] = {
        "nim",    "bachet:3", "subtract:1,3,4", "subtract:squares", "kayles",    "grundy",
        "lasker", "moore:1",  "moore:2",        "moore:10^30",      "staircase", "rule(n -> n-1)"};
    for (int i = 0; i < LENGTH_OF(names); i++) {
        expect(format("move %s none", names[i]), "ok P end=yes");
        expect(format("move misere %s none", names[i]), "ok N end=yes");
        expect(format("value %s none", names[i]), "ok 0");
        expect(format("value misere %s none", names[i]), "ok 1");
        expect(format("moves all=yes misere %s none", names[i]), "ok N count=0 more=no");
        expect(format("classify misere %s none + nim 1", names[i]), "ok P");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_with_values),
        cmocka_unit_test(sums),
        cmocka_unit_test(moves_to_a_nearby_value),
        cmocka_unit_test(games_with_outcomes_only),
        cmocka_unit_test(misere_heaps_that_play_like_nim),
        cmocka_unit_test(far_ranges_of_single_heaps),
        cmocka_unit_test(counts_of_candy_pairs),
        cmocka_unit_test(far_pairs_of_euclid),
        cmocka_unit_test(no_heaps_is_a_game_that_is_over),
        cmocka_unit_test(arrange_at_the_turning_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
