/* Attempts that a request can do without, and the arena. */
#include "support.h"

#include "base/arena.h"
#include "tables/table.h"

static void spend(struct work *work, void *steps)
{
    for (uint64_t i = 0; i < *(uint64_t *)steps; i += 10)
        work_charge(work, 10);
}

static void fail_with(struct work *work, void *code)
{
    work_fail(work, *(enum error_code *)code, "the cause");
}

WORK_TEST(an_attempt_gets_exactly_its_steps)
{
    for (uint64_t steps = 10; steps <= 100000000; steps *= 10) {
        assert_int_equal(work_try(work, steps, spend, &steps), TRY_DONE);
        const uint64_t before = work_steps(work);
        assert_int_equal(work_try(work, steps - 1, spend, &steps), TRY_SPENT);
        assert_int_equal(work_steps(work) - before, steps);
    }
}

static void spend_within(struct work *work, void *went_on)
{
    work_try(work, 5000, spend, &(uint64_t){10000});
    *(bool *)went_on = true;
}

WORK_TEST(an_inner_attempt_cannot_outlast_the_outer_one)
{
    bool went_on = false;
    assert_int_equal(work_try(work, 1000, spend_within, &went_on), TRY_SPENT);
    assert_false(went_on);
    assert_int_equal(work_try(work, 6000, spend_within, &went_on), TRY_DONE);
    assert_true(went_on);
}

static void try_a_timeout(struct work *work)
{
    work_try(work, 1000, fail_with, &(enum error_code){ERROR_TIMEOUT});
}

static void pass_a_failure_on(struct work *work)
{
    assert_int_equal(work_try(work, 1000, fail_with, &(enum error_code){ERROR_INVALID}),
                     TRY_FAILED);
    assert_string_equal(work->message, "the cause");
    work_fail_again(work);
}

TEST(only_the_tasks_own_failures_are_caught)
{
    assert_int_equal(run_work(try_a_timeout), ERROR_TIMEOUT);
    assert_int_equal(run_work(pass_a_failure_on), ERROR_INVALID);
}

static void allocate_and_spend(struct work *work, void *steps)
{
    work_allocate(work, 100, 1);
    work_allocate(work, MIB, 1);
    spend(work, steps);
}

static void allocate_apart(struct work *work, void *steps)
{
    work_apart(work, allocate_and_spend, steps);
}

WORK_TEST(a_task_apart_frees_its_memory_even_if_it_is_cut_short)
{
    const char *older = work_format(work, "older");
    const size_t used = work->memory->used;
    assert_int_equal(work_try(work, MIB, allocate_apart, &(uint64_t){10}), TRY_DONE);
    assert_int_equal(work->memory->used, used);
    assert_int_equal(work_try(work, MIB, allocate_apart, &(uint64_t){MIB}), TRY_SPENT);
    assert_int_equal(work->memory->used, used);
    assert_string_equal(work_format(work, "%s, newer", older), "older, newer");
}

static void extend_slowly(struct work *work, struct table *table, size_t wanted)
{
    for (size_t length = table_peek(table).length; length < wanted; length++) {
        work_charge(work, 100);
        table_publish(table, length + 1);
    }
}

static void reach_100(struct work *work, void *table)
{
    table_reach(work, table, 100);
}

WORK_TEST(an_attempt_that_is_cut_short_leaves_its_table_to_the_next)
{
    static const struct table_kind kind = {.extend = extend_slowly};
    struct table *table = table_open(work, &kind, NULL, 0);
    assert_int_equal(work_try(work, 6050, reach_100, table), TRY_SPENT);
    assert_int_equal(table_peek(table).length, 60);
    assert_int_equal(work_try(work, 6050, reach_100, table), TRY_DONE);
}

WORK_TEST(an_arena_keeps_what_lies_below_a_mark_and_uses_the_rest_again)
{
    struct arena arena = {.work = work};
    const char *kept = memcpy(arena_allocate(&arena, 5, 1), "kept", 5);
    const struct arena_mark mark = arena_mark(&arena);
    const void *first = arena_allocate(&arena, 100000, 1);
    for (int round = 0; round < 3; round++) {
        arena_release(&arena, mark);
        assert_ptr_equal(arena_allocate(&arena, 100000, 1), first);
        for (size_t size = 0; size < 3000; size += 7)
            memset(arena_allocate(&arena, size, 1), 'x', size);
    }
    assert_string_equal(kept, "kept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_attempt_gets_exactly_its_steps),
        cmocka_unit_test(an_inner_attempt_cannot_outlast_the_outer_one),
        cmocka_unit_test(only_the_tasks_own_failures_are_caught),
        cmocka_unit_test(a_task_apart_frees_its_memory_even_if_it_is_cut_short),
        cmocka_unit_test(an_attempt_that_is_cut_short_leaves_its_table_to_the_next),
        cmocka_unit_test(an_arena_keeps_what_lies_below_a_mark_and_uses_the_rest_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
