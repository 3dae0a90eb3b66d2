/* Long requests and long loops stay within memory and steps that are in proportion to them. */
#include "support.h"

static struct text repeated(const char *words, size_t times)
{
    struct text text = {0};
    for (size_t i = 0; i < times; i++)
        text_append_string(&text, words);
    text_append_char(&text, '\0');
    return text;
}

static int use_little_memory(void **state UNUSED)
{
    test_settings.limits.memory_mib = 16;
    return 0;
}

TEST(a_sample_keeps_little_of_each_draw)
{
    assert_starts_with(ask("sample outcome=P heaps=5 upto=1000 max=30000 nim"), "ok ");
    assert_starts_with(ask("sample outcome=N heaps=3 digits=300 max=2000 moore:2"), "ok ");
    assert_string_equal(ask("sample outcome=P heaps=7 from=8 upto=13 nim"), "ok");
}

TEST(a_sample_of_pairs_spreads_over_a_long_range)
{
    const char *reply = ask("sample outcome=P digits=18 max=100 candy");
    assert_starts_with(reply, "ok ");
    assert_null(strstr(reply, " 100000000000000002 ")); /* the least safe pile */
}

TEST(a_try_costs_more_where_heaps_are_long_or_many)
{
    const char *const sample = "sample search=1000 outcome=P heaps=2";
    assert_string_equal(ask("%s from=10 upto=15 moore:2", sample), "ok");
    assert_contains(ask("%s from=10^1000 upto=10^1000+5 moore:2", sample), "search=1000");

    struct text zeros = repeated(" 0", 2000);
    assert_starts_with(ask("moves search=1000 moore:2 3 3 3 + nim 9"), "ok N");
    assert_contains(ask("moves search=1000 moore:2 3 3 3%s + nim 9", zeros.bytes), "search=1000");
    text_free(&zeros);
}

TEST(a_huge_take_is_not_copied_for_each_small_heap)
{
    struct text ones = repeated(" 1", 10000);
    const char *reply = ask("moves max=2 moore:20001%s 10^10000%s + nim 1", ones.bytes, ones.bytes);
    assert_starts_with(reply, "ok N count=2 more=yes ; part=1 heap=1,2,3,");
    assert_contains(reply, " 0 0 1 + nim 1 ; part=1 ");
    assert_contains(reply, " 0 1 0 + nim 1");
    text_free(&ones);
}

TEST(any_number_of_empty_heaps_may_be_left_out)
{
    struct text heaps = repeated(" 0 3", 9000);
    struct text left = repeated(" 3", 9000);
    assert_string_equal(ask("check moore:2 5%s 6 to moore:2%s", heaps.bytes, left.bytes),
                        "ok winning");
    assert_string_equal(ask("check moore:2 5%s 6 to moore:2 0%s 1", heaps.bytes, left.bytes),
                        "ok losing");
    assert_contains(ask("check moore:2 5%s 6 7 to moore:2%s", heaps.bytes, left.bytes),
                    "takes from 3 heaps");
    text_free(&heaps);
    text_free(&left);
}

TEST(one_heap_of_misere_lasker_needs_no_search)
{
    assert_string_equal(ask("losing misere lasker"), "ok 1");
    assert_string_equal(ask("count from=0 upto=10^100 misere lasker"), "ok 1");
}

/* Else the deadline goes unseen while many parts with one long parameter are compared. */
WORK_TEST(comparing_long_numbers_is_paid_for)
{
    const size_t limbs = 1000;
    mpz_ptr power = number_variable(work, limbs * GMP_NUMB_BITS);
    mpz_setbit(power, limbs * GMP_NUMB_BITS - 1);
    const struct number a = number_from_integer(work, power);
    const struct number b = number_from_integer(work, power);
    const int64_t steps_left = work->steps_left;
    assert_true(number_equal(work, a, b));
    assert_in_range(steps_left - work->steps_left, limbs, 10 * limbs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sample_keeps_little_of_each_draw),
        cmocka_unit_test(a_sample_of_pairs_spreads_over_a_long_range),
        cmocka_unit_test(a_try_costs_more_where_heaps_are_long_or_many),
        cmocka_unit_test(a_huge_take_is_not_copied_for_each_small_heap),
        cmocka_unit_test(any_number_of_empty_heaps_may_be_left_out),
        cmocka_unit_test(one_heap_of_misere_lasker_needs_no_search),
        cmocka_unit_test(comparing_long_numbers_is_paid_for),
    };
    return cmocka_run_group_tests(tests, use_little_memory, NULL);
}
