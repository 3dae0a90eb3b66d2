/* The tables of subtraction games, and the tally and the sieve behind them. */
#include "plain_mex.h"
#include "support.h"

#include "games/subtract/subtract.h"
#include "tables/tally.h"

enum {
    MOST_RANGES = 60,
    NAMED_LENGTH = 20000,
    TALLIED = 64 * 64 * 64 + 100, /* so that four levels come into play */
};

/* Builds in uneven pieces, and past any period. */
static void compare(struct work *work, struct sequence sequence, const struct take_range *ranges,
                    size_t count, size_t length)
{
    struct table *table = table_open(work, &sequence.kind->table, sequence.key, sequence.key_size);
    for (size_t reached = 0; reached < length; reached += 1 + test_random_below(length / 8))
        table_reach(work, table, reached);
    assert_memory_equal(table_reach(work, table, length).items,
                        plain_take_values(work, ranges, count, length), length * sizeof(uint32_t));
}

static void compare_set(struct work *work, const struct take_range *ranges, size_t count,
                        size_t length)
{
    compare(work, sequence_of_takes(ranges, count), ranges, count, length);
}

static void compare_random_sets(struct work *work, int rounds, size_t most_ranges,
                                uint32_t widest_gap, uint32_t widest_range)
{
    for (int round = 0; round < rounds; round++) {
        struct take_range ranges[MOST_RANGES];
        const size_t count = 1 + test_random_below(most_ranges);
        random_ranges(ranges, count, widest_gap, widest_range);
        compare_set(work, ranges, count, 2500);
    }
}

WORK_TEST(lone_takes)
{
    compare_random_sets(work, 40, 6, 8, 2);
    compare_random_sets(work, 20, MOST_RANGES, 80, 1);
}

WORK_TEST(ranges_of_takes)
{
    compare_random_sets(work, 40, 5, 300, 200);
    compare_random_sets(work, 10, MOST_RANGES, 10, 50);
}

/* Ranges too short to slide, whose values outgrow the rows of a block. */
WORK_TEST(large_values)
{
    struct take_range ranges[100];
    for (uint32_t i = 0; i < 100; i++)
        ranges[i] = (struct take_range){1 + 30 * i, 30 * i + 30};
    compare_set(work, ranges, 100, 4000);
    compare_set(work, (struct take_range[]){{1, 3000}, {3500, 3500}}, 2, 7000);
}

static bool is_square(uint32_t n)
{
    uint32_t root = 0;
    while (root * root < n)
        root++;
    return root * root == n;
}

static bool is_fibonacci(uint32_t n)
{
    return is_square(5 * n * n + 4) || is_square(5 * n * n - 4);
}

static bool is_prime(uint32_t n)
{
    for (uint32_t divisor = 2; divisor * divisor <= n; divisor++)
        if (n % divisor == 0)
            return false;
    return n >= 2;
}

static void compare_named(struct work *work, struct sequence sequence, bool (*is_member)(uint32_t),
                          uint32_t length)
{
    struct take_range *members = work_allocate(work, length, sizeof *members);
    size_t count = 0;
    for (uint32_t take = 1; take < length; take++)
        if (is_member(take))
            members[count++] = (struct take_range){take, take};
    compare(work, sequence, members, count, length);
}

WORK_TEST(named_sets)
{
    compare_named(work, sequence_of_square_takes(), is_square, NAMED_LENGTH);
    compare_named(work, sequence_of_prime_takes(), is_prime, NAMED_LENGTH / 2);
    compare_named(work, sequence_of_fibonacci_takes(), is_fibonacci, NAMED_LENGTH / 4);
}

WORK_TEST(the_sieve_across_its_segments)
{
    sieve_reach(work, 10);
    const struct sieve sieve = sieve_reach(work, 200000);
    for (uint32_t n = 0; n < 200000; n++)
        assert_int_equal(sieve_is_prime(sieve, n), is_prime(n));
}

WORK_TEST(the_tally_finds_each_gap)
{
    struct tally *tally = work_allocate_zeroed(work, 1, sizeof *tally);
    for (uint32_t value = 0; value < TALLIED; value++) {
        if (value == tally->capacity) {
            const size_t capacity = 3 * value + 1;
            tally_move(tally, work_allocate_zeroed(work, tally_bytes(capacity, true), 1), capacity,
                       true);
        }
        assert_int_equal(tally_next_absent(tally, 0), value);
        tally_add(tally, value);
    }
    for (int round = 0; round < 3000; round++) {
        const uint32_t gap = (uint32_t)test_random_below(TALLIED);
        tally_add(tally, gap);
        tally_remove(tally, gap);
        assert_int_equal(tally_next_absent(tally, 0), TALLIED);
        tally_remove(tally, gap);
        assert_int_equal(tally_next_absent(tally, (uint32_t)test_random_below(gap + 1)), gap);
        assert_int_equal(tally_next_absent(tally, gap + 1), TALLIED);
        tally_add(tally, gap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lone_takes),
        cmocka_unit_test(ranges_of_takes),
        cmocka_unit_test(large_values),
        cmocka_unit_test(named_sets),
        cmocka_unit_test(the_sieve_across_its_segments),
        cmocka_unit_test(the_tally_finds_each_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
