/* losing, count, values and sample, against the exhaustive search. */
#include <stdlib.h>

#include "boards.h"
#include "expect.h"
#include "notation.h"
#include "search.h"
#include "sweep.h"

enum {
    RANGES_PER_GAME = 6,
    LARGEST_PAIR = 8,
};

struct range {
    const struct rulebook *rules;
    bool misere;
    int from;
    int upto;
};

/* The first range of a game is all that the search can reach. */
static struct range nth_range(const struct rulebook *rules, bool misere, int round)
{
    const int reach = reach_of(rules);
    const int from = round ? draw(0, reach) : 0;
    return (struct range){rules, misere, from, round ? draw(from, reach) : reach};
}

static const char *write_range(struct range range)
{
    return format("from=%d upto=%d %s", range.from, range.upto,
                  write_game(range.rules, range.misere));
}

static void add_if_lost(struct list *starts, struct board board)
{
    if (is_valid(&board) && is_lost(&board))
        list_add(starts, write_piles(&board.parts[0]));
}

static struct list losing_starts(struct range range)
{
    struct list starts = {0};
    for (int b = range.from; b <= range.upto; b++) {
        if (!has_two_piles(range.rules))
            add_if_lost(&starts, one_heap(range.rules, range.misere, b));
        for (int a = 0; a <= b && has_two_piles(range.rules); a++)
            add_if_lost(&starts, two_heaps(range.rules, range.misere, a, b));
    }
    return starts;
}

static void compare_losing(const struct rulebook *rules, bool misere)
{
    const char *game = write_game(rules, misere);
    for (int round = 0; round < RANGES_PER_GAME; round++) {
        struct range range = nth_range(rules, misere, round);
        const struct list starts = losing_starts(range);
        expect_list(format("losing %s", write_range(range)), starts);
        expect(format("count %s", write_range(range)), format("ok %d", starts.count));

        const int max = draw(0, starts.count);
        expect_list(format("losing max=%d %s", max, write_range(range)), list_head(starts, max));
        expect_list(format("losing from=%d max=%d %s", range.from, max, game),
                    list_head(starts, max));

        range.from = 1;
        if (range.upto >= range.from)
            expect_list(format("losing upto=%d %s", range.upto, game), losing_starts(range));
    }
}

static void compare_pair_values(const struct rulebook *rules, bool misere)
{
    const struct range range = nth_range(rules, misere, 0);
    const int upto = range.upto < LARGEST_PAIR ? range.upto : LARGEST_PAIR;
    for (int from = 0; from <= upto; from += 3) {
        struct list values = {0};
        for (int a = from; a <= upto; a++) {
            for (int b = from; b <= upto; b++) {
                const struct board board = two_heaps(rules, misere, a, b);
                if (is_valid(&board))
                    list_add(&values, format("%d %d %d", a, b, searched_value(&board)));
            }
        }
        expect_list(format("values from=%d upto=%d %s", from, upto, write_game(rules, misere)),
                    values);
    }
}

static void compare_values(const struct rulebook *rules, bool misere)
{
    const char *game = write_game(rules, misere);
    if (has_two_piles(rules)) {
        compare_pair_values(rules, misere);
        return;
    }
    for (int round = 0; round < RANGES_PER_GAME; round++) {
        const struct range range = nth_range(rules, misere, round);
        struct list values = {0};
        for (int heap = range.from; heap <= range.upto; heap++) {
            const struct board board = one_heap(rules, misere, heap);
            list_add(&values, format("%d %d", heap, searched_value(&board)));
        }
        expect_list(format("values %s", write_range(range)), values);
        const int max = draw(0, values.count);
        expect_list(format("values from=%d max=%d %s", range.from, max, game),
                    list_head(values, max));
    }
}

struct sampling {
    struct range range;
    int heaps;
    bool lost;
};

static struct board board_of(struct sampling sampling, const char *item)
{
    const struct list heaps = split(item, " ");
    struct board board = one_heap(sampling.range.rules, sampling.range.misere, 0);
    assert_int_equal(heaps.count, sampling.heaps);
    board.parts[0].count = heaps.count;
    for (int i = 0; i < heaps.count; i++)
        board.parts[0].heaps[i] = (int)strtol(heaps.items[i], NULL, 10);
    return board;
}

static bool fits(struct sampling sampling, const struct board *board)
{
    for (int i = 0; i < sampling.heaps; i++) {
        const int heap = board->parts[0].heaps[i];
        if (heap < sampling.range.from || heap > sampling.range.upto)
            return false;
    }
    return is_valid(board) && is_lost(board) == sampling.lost;
}

/* How many positions fit, if those that differ only in the order of their heaps count once. */
static int count_fitting(struct sampling sampling, struct board board, int heap)
{
    if (heap == sampling.heaps)
        return fits(sampling, &board);
    int count = 0;
    int *heaps = board.parts[0].heaps;
    board.parts[0].count = sampling.heaps;
    for (heaps[heap] = heap ? heaps[heap - 1] : sampling.range.from;
         heaps[heap] <= sampling.range.upto; heaps[heap]++)
        count += count_fitting(sampling, board, heap + 1);
    return count;
}

static bool is_next_to_a_loss(const struct board *board)
{
    for (int heap = 0; heap < board->parts[0].count; heap++) {
        for (int step = -1; step <= 1; step += 2) {
            struct board neighbour = *board;
            neighbour.parts[0].heaps[heap] += step;
            if (neighbour.parts[0].heaps[heap] >= 0 && is_valid(&neighbour) && is_lost(&neighbour))
                return true;
        }
    }
    return false;
}

static struct sampling random_sampling(const struct rulebook *rules, bool misere)
{
    struct sampling sampling = {.heaps = 2, .lost = one_in(2)};
    int reach = reach_of(rules);
    if (!has_two_piles(rules)) {
        sampling.heaps = rules->family == FIBONACCI ? 1 : draw(1, 3);
        reach /= sampling.heaps;
    }
    const int from = draw(0, reach - 1);
    sampling.range = (struct range){rules, misere, from, draw(from, reach - 1)};
    return sampling;
}

static void compare_sample(struct sampling sampling, bool near)
{
    const struct rulebook *rules = sampling.range.rules;
    const bool has_any_heaps = !has_two_piles(rules) && rules->family != FIBONACCI;
    const int max = draw(1, 30);
    const char *request =
        format("sample outcome=%c%s%s max=%d seed=%d %s", sampling.lost ? 'P' : 'N',
               near ? " near=yes" : "", has_any_heaps ? format(" heaps=%d", sampling.heaps) : "",
               max, draw(0, 1000), write_range(sampling.range));
    const struct list items = items_of(request);
    const char *reply = join(items, " ; ");
    expect_list(request, items);

    for (int i = 0; i < items.count; i++) {
        const struct board board = board_of(sampling, items.items[i]);
        expect_that(fits(sampling, &board), request, reply, "that outcome, within the range");
        expect_that(list_find(items, items.items[i]) == i, request, reply, "distinct positions");
        expect_that(!near || is_next_to_a_loss(&board), request, reply, "neighbours of P");
    }
    const int fitting = count_fitting(sampling, one_heap(rules, sampling.range.misere, 0), 0);
    const int least = fitting < max ? fitting : max;
    expect_that(items.count <= max && (near || items.count >= least), request, reply,
                format("from %d to %d positions", least, max));
}

static void compare_samples(const struct rulebook *rules, bool misere)
{
    for (int round = 0; round < RANGES_PER_GAME; round++) {
        const struct sampling sampling = random_sampling(rules, misere);
        compare_sample(sampling, !sampling.lost && one_in(2));
    }
}

TEST(losing_and_count)
{
    for_each_game(15, compare_losing);
}

TEST(values)
{
    for_each_game(15, compare_values);
}

TEST(samples)
{
    for_each_game(5, compare_samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losing_and_count),
        cmocka_unit_test(values),
        cmocka_unit_test(samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
