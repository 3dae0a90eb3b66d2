/* The operations on automata, against plain arithmetic, in every kind of numeration. */
#include <stdlib.h>

#include "automata/arithmetic.h"
#include "automata/digits.h"
#include "support.h"

enum {
    TRACKS = 3,
    BOX = 14, /* a projection is checked for all numbers below this */
};

static const struct numeration numerations[] = {
    {2, false}, {1, true}, {3, false}, {2, true}, {5, false}};

#define NUMERATION_COUNT (sizeof numerations / sizeof *numerations)

/* The output for the numbers of the variables 0, 1, ..., with some leading zeros. */
static uint64_t output_at(struct automata *automata, const struct automaton *a,
                          const int64_t *numbers)
{
    uint32_t letters[100] = {0};
    struct digits digits = {(uint8_t[200]){0}, .capacity = 200};
    uint32_t unit = 1;
    for (size_t track = 0; track < a->tracks.count; track++) {
        const struct number n = number_of((uint64_t)numbers[a->tracks.variables[track]]);
        digits_write(automata->work, automata->numeration, n, &digits);
        for (size_t i = 0; i < digits.length; i++)
            letters[99 - i] += unit * digits.at[i];
        unit *= numeration_radix(automata->numeration);
    }
    return a->outputs[automaton_run(a, (struct word){letters, 100})];
}

static int64_t draw_between(int64_t least, int64_t most)
{
    return least + (int64_t)test_random_below((uint64_t)(most - least + 1));
}

static struct track_sum draw_sum(struct work *work, int64_t largest_constant)
{
    struct track_sum sum = {.constant.word = draw_between(-largest_constant, largest_constant)};
    for (int64_t terms = draw_between(0, 3); terms > 0; terms--)
        track_sum_add(work, &sum, test_random_below(TRACKS), draw_between(-3, 3));
    return sum;
}

static int64_t sum_at(const struct track_sum *sum, const int64_t *numbers)
{
    int64_t total = sum->constant.word;
    for (size_t i = 0; i < sum->count; i++)
        total += sum->coefficients[i] * numbers[sum->variables[i]];
    return total;
}

/* Numbers of any size, at which the sum is near 0 if one of its variables can make it so. */
static void draw_near_zero(const struct track_sum *sum, int64_t *numbers)
{
    const int64_t bound = INT64_C(1) << draw_between(1, 50);
    for (size_t i = 0; i < TRACKS; i++)
        numbers[i] = draw_between(0, bound);
    if (sum->count > 0 && sum->coefficients[0] != 0) {
        int64_t *first = &numbers[sum->variables[0]];
        *first = llabs(*first - sum_at(sum, numbers) / sum->coefficients[0] + draw_between(-1, 1));
    }
}

/* Divides n by each weight in turn, from the largest. */
static void assert_greedy(struct work *work, struct numeration numeration, struct number n,
                          const struct digits *digits)
{
    struct number *weights = work_resize(work, NULL, digits->length + 2, sizeof *weights);
    weights[0] = number_of(1);
    weights[1] = number_of(numeration_second_weight(numeration));
    for (size_t i = 2; i <= digits->length; i++)
        weights[i] = number_add(
            work, number_multiply(work, weights[i - 1], number_of(numeration.multiplier)),
            numeration.is_second_order ? weights[i - 2] : number_of(0));
    assert_true(number_less(work, n, weights[digits->length]));
    assert_true(digits->length == 0 || digits->at[digits->length - 1] > 0);
    for (size_t i = digits->length; i-- > 0; n = number_modulo(work, n, weights[i]))
        assert_int_equal(digits->at[i], number_divide(work, n, weights[i]).word);
    work_resize(work, weights, 0, 1);
}

WORK_TEST(numerals_are_greedy_and_read_back)
{
    struct digits digits = {0};
    digits_write(work, NUMERATION_PELL, number_of(28), &digits);
    assert_int_equal(digits.length, 4);
    assert_memory_equal(digits.at, ((uint8_t[]){0, 2, 0, 2}), 4);

    mpz_ptr integer = number_variable(work, 3000);
    const struct number_mark mark = number_mark(work);
    for (int round = 0; round < rounds(1000); round++) {
        const struct numeration numeration = numerations[(size_t)round % NUMERATION_COUNT];
        draw_bits(integer, round % 3 ? 130 : 2000);
        struct number n = number_from_integer(work, integer);
        if (round % 4 == 0) { /* just below a round number, where an estimate is most easily off */
            digits_write(work, numeration, n, &digits);
            memset(digits.at, 0, test_random_below(digits.length + 1));
            digits_trim(&digits);
            n = digits_read(work, numeration, &digits);
            n = number_subtract(work, n, number_min(work, n, number_of(test_random_below(2))));
        }
        digits_write(work, numeration, n, &digits);
        assert_greedy(work, numeration, n, &digits);
        assert_true(number_equal(work, digits_read(work, numeration, &digits), n));
        number_release(work, mark, NULL, 0);
    }
}

WORK_TEST(comparisons_agree_with_arithmetic)
{
    for (int round = 0; round < rounds(300); round++) {
        struct automata *automata =
            automata_new(work, numerations[(size_t)round % NUMERATION_COUNT]);
        const struct track_sum sum = draw_sum(work, round % 3 ? 12 : round % 2 ? 150 : 1000000000);
        const struct automaton *zero = automaton_zero(automata, &sum);
        const struct automaton *at_most = automaton_at_most_zero(automata, &sum);
        for (int i = 0; i < 30; i++) {
            int64_t numbers[TRACKS];
            draw_near_zero(&sum, numbers);
            assert_int_equal(output_at(automata, zero, numbers), sum_at(&sum, numbers) == 0);
            assert_int_equal(output_at(automata, at_most, numbers), sum_at(&sum, numbers) <= 0);
        }
    }
}

/* Whether it has the three properties that every operation promises. */
static void assert_normal(struct automata *automata, const struct automaton *a)
{
    const struct automaton *again = automaton_of_table(automata, a);
    assert_int_equal(again->states, a->states);
    assert_memory_equal(again->next, a->next, (size_t)a->states * a->letters * sizeof *a->next);
    assert_memory_equal(again->outputs, a->outputs, a->states * sizeof *a->outputs);
}

WORK_TEST(connectives_agree_with_logic)
{
    for (int round = 0; round < rounds(150); round++) {
        struct automata *automata =
            automata_new(work, numerations[(size_t)round % NUMERATION_COUNT]);
        const struct track_sum sums[] = {draw_sum(work, 9), draw_sum(work, 9)};
        const struct automaton *a = automaton_at_most_zero(automata, &sums[0]);
        const struct automaton *b = automaton_at_most_zero(automata, &sums[1]);
        const struct automaton *results[] = {
            automaton_and(automata, a, b), automaton_or(automata, a, b),
            automaton_minus(automata, a, b), automaton_not(automata, a)};
        for (size_t k = 0; k < 4; k++)
            assert_normal(automata, results[k]);
        for (int i = 0; i < 20; i++) {
            int64_t numbers[TRACKS];
            draw_near_zero(&sums[i % 2], numbers);
            const bool x = sum_at(&sums[0], numbers) <= 0;
            const bool y = sum_at(&sums[1], numbers) <= 0;
            const bool truths[] = {x && y, x || y, x && !y, !x};
            for (size_t k = 0; k < 4; k++)
                assert_int_equal(output_at(automata, results[k], numbers), truths[k]);
        }
    }
}

/* Whether some number of the variable 2 makes the first sum 0 and the second at most 0. */
static bool has_witness(const struct track_sum *sums, int64_t x, int64_t y)
{
    for (int64_t z = 0; z < 20 * BOX; z++) {
        const int64_t numbers[] = {x, y, z};
        if (sum_at(&sums[0], numbers) == 0 && sum_at(&sums[1], numbers) <= 0)
            return true;
    }
    return false;
}

WORK_TEST(a_projection_finds_witnesses_that_are_longer_than_its_tracks)
{
    for (int round = 0; round < rounds(60); round++) {
        struct automata *automata =
            automata_new(work, numerations[(size_t)round % NUMERATION_COUNT]);
        const struct track_sum sums[] = {draw_sum(work, 40), draw_sum(work, 9)};
        const struct automaton *both = automaton_and(automata, automaton_zero(automata, &sums[0]),
                                                     automaton_at_most_zero(automata, &sums[1]));
        const struct automaton *some = automaton_project(automata, both, tracks_below(2));
        assert_normal(automata, some);
        for (int64_t i = 0; i < BOX * BOX; i++)
            assert_int_equal(output_at(automata, some, (int64_t[]){i / BOX, i % BOX}),
                             has_witness(sums, i / BOX, i % BOX));
    }
}

WORK_TEST(the_search_for_an_uncovered_tuple_agrees_with_projection)
{
    int uncovered = 0;
    const int total = rounds(200);
    for (int round = 0; round < total; round++) {
        struct automata *automata = automata_new(work, numerations[round % 3]);
        const struct track_sum sums[] = {draw_sum(work, 9), draw_sum(work, 9), draw_sum(work, 9)};
        const struct automaton *wanted =
            automaton_project(automata, automaton_zero(automata, &sums[0]), tracks_below(2));
        wanted = automaton_and(automata, automaton_constant(automata, tracks_below(2), 1), wanted);
        const struct automaton *others[] = {automaton_zero(automata, &sums[1]),
                                            automaton_at_most_zero(automata, &sums[2])};
        const struct automaton *rest = wanted;
        for (size_t i = 0; i < 2; i++)
            rest = automaton_minus(automata, rest,
                                   automaton_project(automata, others[i], wanted->tracks));

        struct example found;
        struct example first;
        const bool is_found = automaton_uncovered(automata, wanted, others, 2, &found);
        assert_int_equal(is_found, automaton_example(automata, rest, &first));
        if (is_found) {
            assert_int_equal(found.word.length, first.word.length);
            assert_int_equal(rest->outputs[automaton_run(rest, found.word)], 1);
        }
        uncovered += is_found;
    }
    assert_in_range(uncovered, 1, total - 1);
}

WORK_TEST(the_example_of_one_track_is_its_least_number)
{
    for (size_t i = 0; i < NUMERATION_COUNT; i++) {
        struct automata *automata = automata_new(work, numerations[i]);
        const struct track_sum sum = {2, {0, 1}, {-1, 7}, value_of_word(1000003)};
        const struct automaton *a =
            automaton_project(automata, automaton_zero(automata, &sum), tracks_below(1));
        struct example example;
        assert_true(automaton_example(automata, a, &example));
        assert_int_equal(example_number(automata, &example, 0).word, 1000003);
        assert_int_equal(example_number(automata, &example, 5).word, 0);
    }
}

WORK_TEST(the_tests_of_bits_agree_with_the_machine)
{
    struct automata *automata = automata_new(work, NUMERATION_BASE(2));
    const struct automaton *and_not =
        automaton_of_digits(automata, (struct digit_test){DIGITS_BITWISE, 2, 0, 1, .number = 2});
    const struct automaton *lowest =
        automaton_of_digits(automata, (struct digit_test){DIGITS_LOWEST_TERM, 1, .y = 0});
    const struct automaton *highest =
        automaton_of_digits(automata, (struct digit_test){DIGITS_HIGHEST_TERM, 0, .y = 1});
    const struct automaton *few =
        automaton_of_digits(automata, (struct digit_test){DIGITS_FEW_ONES, .number = 2});
    const struct automaton *modulo =
        automaton_of_digits(automata, (struct digit_test){DIGITS_ONES_MODULO, .number = 1, 3});
    const struct automaton *power_of_four =
        automaton_of_digits(automata, (struct digit_test){DIGITS_WEIGHT, .number = 2});
    for (int64_t i = 0; i < 32 * 32 * 4; i++) {
        const int64_t n[] = {i % 32, i / 32 % 32, i / 1024 * 5};
        const int ones = __builtin_popcountll((uint64_t)n[0]);
        const int64_t top = n[0] ? INT64_C(1) << (63 - __builtin_clzll((uint64_t)n[0])) : 0;
        assert_int_equal(output_at(automata, and_not, n), n[1] == (n[2] & ~n[0]));
        assert_int_equal(output_at(automata, lowest, n), n[0] == (n[1] & -n[1]));
        assert_int_equal(output_at(automata, highest, n), n[1] == top);
        assert_int_equal(output_at(automata, few, n), ones <= 2);
        assert_int_equal(output_at(automata, modulo, n), ones % 3 == 1);
        assert_int_equal(output_at(automata, power_of_four, n),
                         n[0] == 1 || n[0] == 4 || n[0] == 16);
    }
}

static void read_table_that_counts_zeros(struct work *work)
{
    const struct automaton table = {tracks_below(1),   2, 2, NO_STATE, (uint32_t[]){1, 0, 0, 1},
                                    (uint64_t[]){0, 1}};
    automaton_of_table(automata_new(work, NUMERATION_BASE(2)), &table);
}

TEST(a_table_that_heeds_leading_zeros_is_refused)
{
    assert_int_equal(run_work(read_table_that_counts_zeros), ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numerals_are_greedy_and_read_back),
        cmocka_unit_test(comparisons_agree_with_arithmetic),
        cmocka_unit_test(connectives_agree_with_logic),
        cmocka_unit_test(a_projection_finds_witnesses_that_are_longer_than_its_tracks),
        cmocka_unit_test(the_search_for_an_uncovered_tuple_agrees_with_projection),
        cmocka_unit_test(the_example_of_one_track_is_its_least_number),
        cmocka_unit_test(the_tests_of_bits_agree_with_the_machine),
        cmocka_unit_test(a_table_that_heeds_leading_zeros_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
