/* The shortcuts for subtraction games: closed forms, scaled sets and takes too large for a table.
 */
#include "plain_mex.h"
#include "support.h"

/* A set, as a request writes it, and its plain values. */
struct sample_set {
    struct work *work;
    const struct take_range *ranges;
    size_t count;
    const char *game;
    const uint32_t *values;
    uint32_t length;
};

static void assert_reply(const char *request, const char *expected)
{
    const char *reply = ask("%s", request);
    if (strcmp(reply, expected) != 0)
        fail_msg("%s: \"%s\" in place of \"%s\"", request, reply, expected);
}

/* A nim heap beside the game makes `target` the value to move to. */
static void check_moves(const struct sample_set *set, uint32_t heap, uint32_t target)
{
    struct work *work = set->work;
    const char *moves = "";
    int count = 0;
    for (const struct take_range *range = set->ranges; range < set->ranges + set->count; range++)
        for (uint32_t take = range->first; take <= range->last && take <= heap; take++)
            if (set->values[heap - take] == target) {
                moves = work_format(work, "%s ; part=1 take=%u", moves, take);
                count++;
            }
    const uint32_t value = set->values[heap];
    if (value < target) {
        moves = work_format(work, "%s ; part=2 take=%u", moves, target - value);
        count++;
    }
    assert_reply(
        work_format(work, "moves brief=yes order=heap %s %u + nim %u", set->game, heap, target),
        work_format(work, "ok %s count=%d more=no%s", count ? "N" : "P", count, moves));
}

/* A lone heap loses with the value 0, or in misere play with 1. */
static void check_losers(const struct sample_set *set, uint32_t heap, uint32_t value)
{
    struct work *work = set->work;
    const char *game = work_format(work, "%s%s", value ? "misere " : "", set->game);
    int count = 0;
    for (uint32_t smaller = 0; smaller <= heap; smaller++)
        count += set->values[smaller] == value;
    assert_reply(work_format(work, "count from=0 upto=%u %s", heap, game),
                 work_format(work, "ok %d", count));
    uint32_t next = heap;
    while (next < set->length && set->values[next] != value)
        next++;
    assert_reply(work_format(work, "losing from=%u upto=%u max=1 %s", heap, set->length - 1, game),
                 next < set->length ? work_format(work, "ok %u", next) : "ok");
}

static void check_period(const struct sample_set *set)
{
    const struct value_array values = {set->values, set->length, sizeof *set->values};
    const struct table_period cycle =
        period_find(&values, sequence_of_takes(set->ranges, set->count).test);
    assert_reply(work_format(set->work, "period %s", set->game),
                 work_format(set->work, "ok preperiod=%zu period=%zu", cycle.start, cycle.length));
}

static void check_set(struct work *work, const struct take_range *ranges, size_t count)
{
    struct sample_set set = {work, ranges, count, "subtract", NULL, 5 * ranges[count - 1].last};
    set.values = plain_take_values(work, ranges, count, set.length);
    for (size_t i = 0; i < count; i++)
        set.game = work_format(work, "%s%c%u-%u", set.game, i ? ',' : ':', ranges[i].first,
                               ranges[i].last);
    check_period(&set);
    for (uint32_t heap = 0; heap < set.length; heap++) {
        assert_reply(work_format(work, "value %s %u", set.game, heap),
                     work_format(work, "ok %u", set.values[heap]));
        for (uint32_t target = 0; target < 8; target++)
            check_moves(&set, heap, target);
        check_losers(&set, heap, 0);
        check_losers(&set, heap, 1);
    }
}

WORK_TEST(one_range)
{
    for (uint32_t a = 1; a <= 5; a++)
        for (uint32_t b = a; b <= 12; b++)
            check_set(work, &(struct take_range){a, b}, 1);
}

WORK_TEST(two_members)
{
    for (uint32_t a = 1; a <= 6; a++)
        for (uint32_t k = a + 2; k <= 26; k++)
            check_set(work, (struct take_range[]){{a, a}, {k, k}}, 2);
}

WORK_TEST(the_first_takes_and_one_more)
{
    for (uint32_t m = 2; m <= 5; m++)
        for (uint32_t k = m + 2; k <= 20; k++)
            check_set(work, (struct take_range[]){{1, m}, {k, k}}, 2);
}

WORK_TEST(members_with_a_common_divisor)
{
    for (uint32_t d = 2; d <= 5; d++) {
        check_set(work, (struct take_range[]){{d, d}, {3 * d, 3 * d}, {4 * d, 4 * d}}, 3);
        check_set(work, (struct take_range[]){{2 * d, 2 * d}, {4 * d, 4 * d}, {7 * d, 7 * d}}, 3);
    }
}

#define E30 "000000000000000000000000000000"

TEST(members_past_a_word)
{
    assert_reply("period subtract:1,2,3" E30,
                 "ok preperiod=0 period=3000000000000000000000000000001");
    assert_reply("value subtract:1,2,3" E30 " 6e30+1", "ok 3");
    assert_reply("move brief=yes subtract:1,2,3" E30 " 3e30", "ok N take=3" E30);
    assert_reply("period subtract:1,2,4" E30, "ok preperiod=0 period=3");
    assert_reply("count from=0 upto=7e30-1 subtract:2" E30 ",5" E30, "ok 3" E30);
    assert_reply("losing from=2e30 max=1 subtract:2" E30 ",5" E30, "ok 4" E30);
    assert_reply("period subtract:2" E30 ",4" E30 ",7" E30, "ok preperiod=8" E30 " period=3" E30);
}

TEST(a_take_too_large_for_a_table_bounds_the_heaps)
{
    /* Without it the values are 0 1 0 1 2 3 2, and 10^30 is 1 mod 7. */
    assert_reply("value subtract:1,3,4,1" E30 " 10^30-3", "ok 3");
    assert_reply("losing from=10^30-1 max=1 subtract:1,3,4,1" E30,
                 "ok 999999999999999999999999999999");
    assert_contains(ask("explain subtract:1,3,4,1" E30 " 10^18"),
                    "period 7 from heap 0 to below 1" E30 ",");
    static const char *const refused[] = {
        "value subtract:1,3,4,1" E30 " 10^30",
        "losing from=10^30-1 max=2 subtract:1,3,4,1" E30,
        "count upto=10^30 subtract:1,3,4,1" E30,
        "period subtract:1,3,4,1" E30,
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_contains(ask("%s", refused[i]), "are known at most for heaps below 1" E30 ",");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_range),
        cmocka_unit_test(two_members),
        cmocka_unit_test(the_first_takes_and_one_more),
        cmocka_unit_test(members_with_a_common_divisor),
        cmocka_unit_test(members_past_a_word),
        cmocka_unit_test(a_take_too_large_for_a_table_bounds_the_heaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
