/* Periods proved from short prefixes, against tables many times as long. */
#include "plain_mex.h"
#include "support.h"

enum {
    LENGTH = 2400,
    LONGEST_PREFIX = LENGTH / 4,
};

/* The least period, and its least start, that the last three quarters of the table bear out. */
static struct table_period observed_cycle(const struct value_array *values)
{
    for (size_t length = 1; length <= values->length / 4; length++) {
        size_t start = values->length - length;
        while (start > 0 &&
               value_array_at(values, start - 1) == value_array_at(values, start - 1 + length))
            start--;
        if (start <= values->length / 4)
            return (struct table_period){start, length};
    }
    return (struct table_period){0, 0};
}

/* No prefix proves another cycle, and from some length on all prove this one. Says if any does. */
static bool check_prefixes(struct value_array values, struct period_test test)
{
    const struct table_period observed = observed_cycle(&values);
    bool proved = false;
    for (values.length = 0; values.length <= LONGEST_PREFIX; values.length++) {
        const struct table_period cycle = period_find(&values, test);
        proved |= cycle.length > 0;
        proved |= observed.length && values.length >= period_proof_length(observed, test);
        if (proved) {
            assert_int_equal(cycle.start, observed.start);
            assert_int_equal(cycle.length, observed.length);
        }
    }
    return proved;
}

static bool check_rule(struct work *work, const struct split_rule *rule)
{
    const struct value_array values = {plain_split_values(work, rule, LENGTH), LENGTH, 2};
    return check_prefixes(values, sequence_of_splits(rule, KERNEL_FASTEST).test);
}

WORK_TEST(subtraction_games)
{
    int proved = 0;
    for (int round = 0; round < 120; round++) {
        struct take_range ranges[5];
        const size_t count = 1 + test_random_below(5);
        random_ranges(ranges, count, round % 4 ? 6 : 30, 3);
        const struct value_array values = {plain_take_values(work, ranges, count, LENGTH), LENGTH,
                                           4};
        proved += check_prefixes(values, sequence_of_takes(ranges, count).test);
    }
    assert_true(proved > 60);
}

WORK_TEST(every_code_of_two_places)
{
    int proved[2] = {0, 0};
    for (int n = 0; n < 128; n++) {
        const char *code = work_format(work, "%d.%02o", n / 64 * 4, (unsigned)n % 64);
        proved[0] += check_rule(work, split_rule_of(work, code, false));
        proved[1] += check_rule(work, split_rule_of(work, code, true));
    }
    assert_true(proved[0] > 64 && proved[1] > 32);
}

WORK_TEST(longer_codes)
{
    int proved = 0;
    for (int round = 0; round < 60; round++)
        proved += check_rule(work, random_split_rule(work, 5));
    assert_true(proved > 10);
}

/* Its heaps 0, 1 and 2 all have the value 0, which a test from heap 0 takes for a period of 1. */
WORK_TEST(the_false_period_of_0_4)
{
    const struct split_rule *rule = split_rule_of(work, "0.4", false);
    const struct value_array start = {plain_split_values(work, rule, 3), 3, 2};
    assert_int_equal(period_find(&start, (struct period_test){PERIOD_OF_SPLITS, 1}).length, 0);
    assert_string_equal(ask("period octal:0.4"), "ok preperiod=54 period=34");
}

/* In either byte order, the bytes of the last value occur first across two others. */
TEST(a_match_between_values_is_none)
{
    static const uint16_t items[] = {0x0100, 0x0001, 0x0100, 0x0101};
    const struct value_array values = {items, 4, 2};
    assert_int_equal(period_find(&values, (struct period_test){PERIOD_OF_TAKES, 1}).length, 0);
}

TEST(published_long_periods)
{
    assert_string_equal(ask("period octal:0.16"), "ok preperiod=105351 period=149459");
    assert_string_equal(ask("period octal:0.56"), "ok preperiod=326640 period=144");
    assert_string_equal(ask("period octal:0.127"), "ok preperiod=46578 period=4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(subtraction_games),
        cmocka_unit_test(every_code_of_two_places),
        cmocka_unit_test(longer_codes),
        cmocka_unit_test(the_false_period_of_0_4),
        cmocka_unit_test(a_match_between_values_is_none),
        cmocka_unit_test(published_long_periods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
