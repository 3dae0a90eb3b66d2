/* The game and the verb that docs/architecture.md gives as examples. */
#include "protocol/request.h"
#include "solver/solver.h"
#include "support.h"

extern const struct game halving_game;
extern const struct verb components_verb;

static struct part halving_heap(struct work *work, struct number *heap)
{
    const struct span none = {0};
    return (struct part){rules_new(work, &halving_game, span_of("halving"), none, PLAY_NORMAL),
                         heap, 1, 1};
}

/* An even heap 2k has the value k, and an odd one, 2k + 1, that of k. */
WORK_TEST(halving_has_its_known_values)
{
    struct number heap;
    struct part part = halving_heap(work, &heap);
    const struct position position = position_of(&part);
    struct solver solver = solver_for(work);
    search_budget_set(work, 0);
    for (uint64_t tokens = 0; tokens < 100; tokens++) {
        uint64_t even = tokens;
        while (even % 2)
            even /= 2;
        heap = number_of(tokens);
        assert_int_equal(solver_value(&solver, &position).word, even / 2);
    }
}

WORK_TEST(halving_refuses_more_than_half)
{
    struct number heap = number_of(9);
    const struct part part = halving_heap(work, &heap);
    const struct take half = {0, number_of(4)};
    const struct take more = {0, number_of(5)};
    assert_null(part_refuse(work, &part, &(struct move){.takes = &half, .take_count = 1}));
    assert_non_null(part_refuse(work, &part, &(struct move){.takes = &more, .take_count = 1}));
}

WORK_TEST(components_counts_them)
{
    struct request request = {.verb = &components_verb, .rest = span_of("nim 3 4 + wythoff 1 2")};
    components_verb.answer(work, &request);
    assert_true(span_is(text_span(work->reply), " 3"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halving_has_its_known_values),
        cmocka_unit_test(halving_refuses_more_than_half),
        cmocka_unit_test(components_counts_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
