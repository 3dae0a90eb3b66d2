/*
 * Past the search's reach, the definitions can still be checked one step deep: a value is the least
 * that no move leaves, and the winning moves are those that leave P. The rules give the moves, and
 * the core rates what they leave. By induction, only the right answers pass everywhere.
 */
#include <stdlib.h>

#include "boards.h"
#include "expect.h"
#include "notation.h"
#include "sweep.h"

static long value_of(const char *position)
{
    return strtol(expect_prefix(format("value %s", position), "ok "), NULL, 10);
}

static void compare_value(const struct board *board)
{
    const struct choices choices = choices_in(board, BY_TOKENS);
    bool *reached = scratch_array(choices.count + 1, sizeof *reached);
    for (int i = 0; i < choices.count; i++) {
        const long value = value_of(choices.items[i].position);
        if (value <= choices.count)
            reached[value] = true;
    }
    int value = 0;
    while (reached[value])
        value++;
    expect(format("value %s", write_board(board)), format("ok %d", value));
}

static void compare_winning_moves(const struct board *board)
{
    const struct choices choices = choices_in(board, BY_TOKENS);
    struct list positions = {0};
    struct list moves = {0};
    for (int i = 0; i < choices.count; i++) {
        const char *position = choices.items[i].position;
        const char *outcome = expect_prefix(format("classify %s", position), "ok ");
        if (*outcome == 'P' && list_find(positions, position) < 0) {
            list_add(&positions, position);
            list_add(&moves, choices.items[i].words);
        }
    }
    const char *request = format("moves max=100000 brief=yes %s", write_board(board));
    const bool lost = moves.count == 0 && (choices.count > 0 || !board->misere);
    if (has_known_order(board))
        expect_list(request, write_listing(lost, moves, moves.count));
    else
        expect_set(request, write_listing(lost, moves, moves.count));
}

/* A nim heap near the position's value makes it look for the moves to that target. */
static void compare_in_a_sum(struct board board)
{
    compare_value(&board);
    const int target = (int)value_of(write_board(&board)) + draw(-3, 3);
    board.parts[board.count++] = one_heap(rules_named("nim"), false, abs(target)).parts[0];
    compare_winning_moves(&board);
    scratch_clear();
}

static struct board middling_board(const char *game, bool misere)
{
    const struct rulebook *rules = rules_named(game);
    if (has_two_piles(rules))
        return two_heaps(rules, misere, draw(1, 300), draw(1, 300));
    struct board board = one_heap(rules, misere, draw(1, 400));
    if (rules->family == FIBONACCI)
        board.parts[0].limit = one_in(3) ? OPENING : draw(1, one_in(2) ? 20 : 400);
    else
        for (int more = draw(0, 3); more > 0; more--)
            board.parts[0].heaps[board.parts[0].count++] = draw(0, one_in(2) ? 10 : 100);
    return board;
}

TEST(values_and_sums_from_tables)
{
    static const char *const names[] = {"fibonacci",     "fibonacci:1", "fibonacci:3",
                                        "fibonacci:5/2", "wythoff",     "wythoff:2",
                                        "candy",         "euclid",      "staircase"};
    for (int round = 0; round < rounds(150); round++)
        compare_in_a_sum(middling_board(ONE_OF(names), false));
}

/* Here the values pass 64, and sets of them no longer fit a word. */
TEST(large_piles_of_candy)
{
    for (int round = 0; round < rounds(40); round++)
        compare_in_a_sum(two_heaps(rules_named("candy"), false, draw(600, 2000), draw(1, 2000)));
}

/* A wide gap has a method of its own. */
TEST(wide_gaps_of_wythoff)
{
    for (int round = 0; round < rounds(30); round++) {
        const char *game = format("wythoff:%d", draw(5, one_in(4) ? 200 : 20));
        compare_in_a_sum(two_heaps(rules_named(game), false, draw(1, 100), draw(1, 300)));
    }
}

TEST(values_of_moores_nim)
{
    for (int round = 0; round < rounds(60); round++) {
        const int k = draw(1, 3);
        struct board board = one_heap(rules_named(format("moore:%d", k)), false, 0);
        struct pile_set *part = &board.parts[0];
        part->count = draw(1, k == 1 ? 8 : 6); /* each of the many moves fills a table */
        for (int i = 0; i < part->count; i++)
            part->heaps[i] = draw(0, 1 + 90 / (k * (part->count + 1)));
        compare_in_a_sum(board);
    }
}

/* Too many heaps for the core's table of values, so that it has to search. */
TEST(moores_nim_on_many_heaps)
{
    for (int round = 0; round < rounds(6); round++) {
        struct board board = one_heap(rules_named("moore:2"), false, 0);
        struct pile_set *part = &board.parts[0];
        part->count = draw(13, 14);
        for (int i = 0; i < part->count; i++)
            part->heaps[i] = i < 3 ? draw(1, 3) : 1;
        compare_in_a_sum(board);
    }
}

TEST(misere_closed_forms)
{
    static const char *const names[] = {"fibonacci", "fibonacci:5/2", "wythoff", "candy",
                                        "kayles",    "bachet:4",      "nim"};
    for (int round = 0; round < rounds(150); round++) {
        const char *game = one_in(3) ? random_subtraction_game(20)->name : ONE_OF(names);
        const struct board board = middling_board(game, true);
        compare_winning_moves(&board);
        scratch_clear();
    }
}

/* Misere Kayles differs from the normal game only in positions made of these heaps. */
TEST(the_exceptions_of_misere_kayles)
{
    static const int special[] = {1, 1, 4, 4, 5, 9, 9, 12, 17, 20, 25};
    for (int round = 0; round < rounds(500); round++) {
        struct board board = one_heap(rules_named("kayles"), true, ONE_OF(special));
        struct pile_set *part = &board.parts[0];
        if (one_in(4))
            part->heaps[0] += ONE_OF(special) + draw(1, 2);
        for (int more = draw(0, 4); more > 0; more--)
            part->heaps[part->count++] = ONE_OF(special);
        compare_winning_moves(&board);
        scratch_clear();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_sums_from_tables),
        cmocka_unit_test(large_piles_of_candy),
        cmocka_unit_test(wide_gaps_of_wythoff),
        cmocka_unit_test(values_of_moores_nim),
        cmocka_unit_test(moores_nim_on_many_heaps),
        cmocka_unit_test(misere_closed_forms),
        cmocka_unit_test(the_exceptions_of_misere_kayles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
