/* The table of Fibonacci nim's values, against the mex of every move. */
#include "support.h"

#include "games/fibonacci/numeration.h"
#include "number/numeral.h"

static struct factor factor_of(struct work *work, const char *numerator, const char *denominator)
{
    return (struct factor){numeral_read(work, span_of(numerator)),
                           numeral_read(work, span_of(denominator))};
}

/* Right for every heap in turn, from 0, means right by induction. */
static void check_heap(struct work *work, const struct factor *factor, struct table_view view,
                       size_t heap)
{
    bool *seen = work_resize(work, NULL, heap + 2, sizeof *seen);
    memset(seen, 0, heap + 2);
    const struct number_mark mark = number_mark(work);
    uint32_t mex = 0;
    assert_int_equal(fibonacci_value(view, heap, 0), 0);
    for (size_t take = 1; take <= heap; take++) {
        const uint64_t limit = factor_times(work, factor, number_of(take)).word;
        seen[fibonacci_value(view, heap - take, limit)] = true;
        while (seen[mex])
            mex++;
        if (fibonacci_value(view, heap, take) != mex)
            fail_msg("%zu/%zu has the value %u", heap, take, mex);
    }
    assert_int_equal(fibonacci_value(view, heap, UINT64_MAX), mex);
    number_release(work, mark, NULL, 0);
    work_resize(work, seen, 0, 1);
}

static void check_factor(struct work *work, const char *numerator, const char *denominator,
                         size_t heaps)
{
    const struct factor factor = factor_of(work, numerator, denominator);
    struct table *table = fibonacci_values_open(work, &factor);
    for (size_t heap = 0; heap < heaps; heap++)
        check_heap(work, &factor, table_reach(work, table, heap + 1), heap);
}

WORK_TEST(every_heap_and_limit)
{
    check_factor(work, "2", "1", 3000);
    check_factor(work, "1", "1", 1000);
    check_factor(work, "3", "2", 1000);
    check_factor(work, "3", "1", 1000);
    check_factor(work, "43", "11", 1000);
    check_factor(work, "100", "1", 1000);
    check_factor(work, "100000", "1", 600);
}

WORK_TEST(factors_past_a_word)
{
    check_factor(work, "10^30", "1", 150);
    check_factor(work, "5e30", "3e30", 150);
    check_factor(work, "5e30-1", "3e30", 150);
    check_factor(work, "5e30+1", "3e30", 150);
    check_factor(work, "F301", "F300", 150);
    check_factor(work, "2e30-1", "1e30", 150);
}

WORK_TEST(far_heaps)
{
    const struct factor factor = factor_of(work, "2", "1");
    const struct table_view view = table_reach(work, fibonacci_values_open(work, &factor), 200000);
    for (int round = 0; round < 10; round++)
        check_heap(work, &factor, view, test_random_below(view.length));
}

static void build_to_the_reach(struct work *work, const char *numerator, const char *denominator)
{
    const struct factor factor = factor_of(work, numerator, denominator);
    const size_t reach = fibonacci_values_reach(work, &factor);
    assert_true(reach >= 2000);
    check_heap(work, &factor, table_reach(work, fibonacci_values_open(work, &factor), reach + 1),
               reach);
}

static void build_the_densest_tables(struct work *work)
{
    build_to_the_reach(work, "1", "1");
    build_to_the_reach(work, "2", "1");
}

TEST(the_reach_fits_in_the_memory)
{
    test_settings.limits.memory_mib = 32;
    assert_int_equal(run_work(build_the_densest_tables), ERROR_NONE);
    test_settings.limits = default_limits;
}

WORK_TEST(equal_factors_share_a_table)
{
    const struct factor factors[] = {factor_of(work, "5", "2"), factor_of(work, "10", "4")};
    table_reach(work, fibonacci_values_open(work, &factors[0]), 100);
    assert_true(table_peek(fibonacci_values_open(work, &factors[1])).length >= 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_heap_and_limit),
        cmocka_unit_test(factors_past_a_word),
        cmocka_unit_test(far_heaps),
        cmocka_unit_test(the_reach_fits_in_the_memory),
        cmocka_unit_test(equal_factors_share_a_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
