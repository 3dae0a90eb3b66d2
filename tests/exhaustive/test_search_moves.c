/* classify, value, move, moves and explain, word for word against the exhaustive search. */
#include "boards.h"
#include "expect.h"
#include "notation.h"
#include "search.h"
#include "sweep.h"

enum {
    DEFAULT_MAX = 100
};

struct listing {
    bool all;
    enum ply_order order;
};

static char outcome_of(const struct board *board)
{
    return is_lost(board) ? 'P' : 'N';
}

static const char *moves_request(const struct board *board, struct listing listing,
                                 const char *options)
{
    return format("moves%s%s%s %s", listing.all ? " all=yes" : "",
                  listing.order == BY_HEAP ? " order=heap" : "", options, write_board(board));
}

/* Moore's nim may list its moves in any fixed order, so the core's is adopted. */
static struct list in_order_of_core(const struct board *board, struct listing listing,
                                    struct list moves)
{
    const char *request = moves_request(board, listing, format(" max=%d", moves.count));
    const struct list items =
        expect_set(request, write_listing(is_lost(board), moves, moves.count));
    return (struct list){items.count - 1, items.items + 1};
}

static struct list wanted_moves(const struct board *board, struct listing listing)
{
    const struct choices choices = choices_in(board, listing.order);
    struct list positions = {0};
    struct list moves = {0};
    for (const struct choice *choice = choices.items; choice < choices.items + choices.count;
         choice++) {
        if ((listing.all || is_lost(&choice->after)) &&
            list_find(positions, choice->position) < 0) {
            list_add(&positions, choice->position);
            list_add(&moves, format("%s to %s", choice->words, choice->position));
        }
    }
    return has_known_order(board) ? moves : in_order_of_core(board, listing, moves);
}

static struct list moves_reply(const struct board *board, struct list moves, int max, bool brief)
{
    struct list written = {0};
    for (int i = 0; i < moves.count; i++)
        list_add(&written, brief ? in_brief(moves.items[i]) : moves.items[i]);
    return write_listing(is_lost(board), written, max);
}

/* Returns the moves of the whole listing. */
static struct list compare_moves(const struct board *board, struct listing listing)
{
    const struct list moves = wanted_moves(board, listing);
    expect_list(moves_request(board, listing, ""), moves_reply(board, moves, DEFAULT_MAX, false));

    const int max = draw(0, moves.count + 1);
    const bool brief = one_in(2);
    const char *options = format(" max=%d brief=%s", max, brief ? "yes" : "no");
    expect_list(moves_request(board, listing, options), moves_reply(board, moves, max, brief));
    return moves;
}

/* Returns the move that `move` gives, or NULL at the end of the game. */
static const char *compare_play(const struct board *board, enum ply_order order)
{
    const struct list winning = compare_moves(board, (struct listing){false, order});
    const struct list legal = compare_moves(board, (struct listing){true, order});
    const char *move = NULL;
    if (legal.count)
        move = (winning.count ? winning : legal).items[0];

    const char *rest = format("%s%s", order == BY_HEAP ? "order=heap " : "", write_board(board));
    const char outcome = outcome_of(board);
    expect(format("move %s", rest), format("ok %c %s", outcome, move ? move : "end=yes"));
    expect(format("move brief=yes %s", rest),
           format("ok %c %s", outcome, move ? in_brief(move) : "end=yes"));
    return move;
}

static void compare_explanation(const struct board *board, const char *move)
{
    const char *request = format("explain %s", write_board(board));
    const char *steps = expect_prefix(request, format("ok %c ; ", outcome_of(board)));
    if (move && !is_lost(board))
        expect_that(text_after(steps, move), request, steps, move);
}

static void compare_board(const struct board *board)
{
    const char *position = write_board(board);
    expect(format("classify %s", position), format("ok %c", outcome_of(board)));
    expect(format("value %s", position), format("ok %d", searched_value(board)));
    compare_explanation(board, compare_play(board, BY_TOKENS));
    compare_play(board, BY_HEAP);
}

TEST(every_tiny_position)
{
    for_each_tiny_board(compare_board);
}

TEST(random_positions_of_each_game)
{
    for_random_boards(12, compare_board);
}

TEST(random_sums)
{
    for_random_sums(1000, compare_board);
}

/* The search makes nim heaps of the small pieces as it meets them, which grows its graph. */
TEST(the_graph_may_grow_while_an_option_is_read)
{
    expect("classify search=200000 misere kayles 439 + staircase 3", "ok N");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tiny_position),
        cmocka_unit_test(random_positions_of_each_game),
        cmocka_unit_test(random_sums),
        cmocka_unit_test(the_graph_may_grow_while_an_option_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
