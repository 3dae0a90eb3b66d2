/* Every method of numeration, against the plain greedy loop over a full list of terms. */
#include "support.h"

#include <math.h>

#include "games/fibonacci/numeration.h"
#include "games/fibonacci/zeckendorf.h"
#include "number/numeral.h"

/* The terms of one factor, straight from their definition, and the sum of one number. */
struct plain {
    struct work *work;
    struct factor_numeration numeration;
    struct number *terms;
    size_t count;
    size_t *sum; /* indices into `terms`, the largest first */
    size_t length;
};

typedef void number_check(struct plain *plain, struct number n);

static struct number number(struct work *work, const char *text)
{
    return numeral_read(work, span_of(text));
}

static bool reaches(const struct plain *plain, struct number take, struct number term)
{
    struct work *work = plain->work;
    const struct factor *k = &plain->numeration.factor;
    const struct number_mark mark = number_mark(work);
    const bool result = !number_less(work, number_multiply(work, take, k->numerator),
                                     number_multiply(work, term, k->denominator));
    number_release(work, mark, NULL, 0);
    return result;
}

static struct plain plain_new(struct work *work, const char *numerator, const char *denominator,
                              size_t count)
{
    struct plain plain = {.work = work, .count = count};
    numeration_init(work, &plain.numeration,
                    &(struct factor){number(work, numerator), number(work, denominator)});
    plain.terms = work_allocate(work, count, sizeof *plain.terms);
    plain.sum = work_allocate(work, count, sizeof *plain.sum);
    plain.terms[0] = number_of(1);
    for (size_t i = 1, step = 0; i < count; i++) {
        while (!reaches(&plain, plain.terms[step], plain.terms[i - 1]))
            step++;
        plain.terms[i] = number_add(work, plain.terms[i - 1], plain.terms[step]);
    }
    return plain;
}

static void plain_expand(struct plain *plain, struct number n)
{
    assert_true(number_less(plain->work, n, plain->terms[plain->count - 1]));
    plain->length = 0;
    for (size_t i = plain->count; i-- > 0;) {
        if (!number_less(plain->work, n, plain->terms[i])) {
            n = number_subtract(plain->work, n, plain->terms[i]);
            plain->sum[plain->length++] = i;
        }
    }
}

static void assert_same(struct work *work, struct number found, struct number expected)
{
    if (!number_equal(work, found, expected))
        fail_msg("%s, not %s", number_brief(work, found), number_brief(work, expected));
}

static void assert_place(const struct plain *plain, struct term_place place)
{
    assert_same(plain->work, place.term, plain->terms[plain->sum[0]]);
    assert_same(plain->work, place.next, plain->terms[plain->sum[0] + 1]);
    assert_same(plain->work, place.rank, number_of(plain->sum[0] + 1));
}

struct tail_check {
    struct tail_sink sink;
    struct work *work;
    struct number *expected;
    size_t count;
    size_t seen;
    size_t wanted;
};

static bool check_tail(struct tail_sink *self, struct number tail)
{
    struct tail_check *check = (struct tail_check *)self;
    assert_true(check->seen < check->count && check->seen < check->wanted);
    assert_same(check->work, tail, check->expected[check->seen++]);
    return check->seen < check->wanted;
}

static void check_tails(struct plain *plain, struct number n, struct number most, size_t wanted)
{
    struct work *work = plain->work;
    struct tail_check check = {.sink = {check_tail, most}, .work = work, .wanted = wanted};
    check.expected = work_resize(work, NULL, plain->length, sizeof *check.expected);
    struct number tail = number_of(0);
    for (size_t i = plain->length; i-- > 0;) {
        tail = number_add(work, tail, plain->terms[plain->sum[i]]);
        if (!number_less(work, most, tail) &&
            (i == 0 || !reaches(plain, tail, plain->terms[plain->sum[i - 1]])))
            check.expected[check.count++] = tail;
    }
    numeration_clear_tails(work, &plain->numeration, n, &check.sink);
    assert_int_equal(check.seen, check.count < wanted ? check.count : wanted);
    work_resize(work, check.expected, 0, 1);
}

static void check_numeration(struct plain *plain, struct number n)
{
    struct work *work = plain->work;
    struct factor_numeration *numeration = &plain->numeration;
    assert_place(plain, numeration_locate(work, numeration, n));
    assert_int_equal(numeration_is_term(work, numeration, n), plain->length == 1);
    assert_same(work, numeration_smallest(work, numeration, n),
                plain->terms[plain->sum[plain->length - 1]]);
    check_tails(plain, n, n, SIZE_MAX);
    check_tails(plain, n, plain->terms[test_random_below(plain->sum[0] + 1)],
                1 + test_random_below(4));
}

struct index_check {
    struct index_sink sink;
    const struct plain *plain;
    size_t left;
};

static bool check_index(struct index_sink *self, size_t index)
{
    struct index_check *check = (struct index_check *)self;
    assert_true(check->left > 0);
    assert_int_equal(index, check->plain->sum[--check->left] + 2);
    return true;
}

static void check_zeckendorf(struct plain *plain, struct number n)
{
    struct index_check check = {{check_index}, plain, plain->length};
    zeckendorf_expand(plain->work, n, &check.sink);
    assert_int_equal(check.left, 0);
    assert_int_equal(zeckendorf_smallest(plain->work, n), plain->sum[plain->length - 1] + 2);
}

static void check_window(struct plain *plain, struct number n)
{
    assert_place(plain, term_window_locate(plain->work, &plain->numeration, n));
}

static void check_runs(struct plain *plain, struct number n)
{
    assert_place(plain, term_runs_locate(plain->work, &plain->numeration, n));
}

/* Checks n and its neighbours, half of them as decimal text. */
static void try_around(struct plain *plain, struct number n, number_check *check)
{
    struct work *work = plain->work;
    const struct number_mark mark = number_mark(work);
    for (uint64_t above = 0; above < 3; above++) {
        struct number near = number_previous(work, number_add(work, n, number_of(above)));
        if (number_is(near, 0) || !number_less(work, near, plain->terms[plain->count - 1]))
            continue;
        plain_expand(plain, near);
        if (test_random_below(2))
            near = number_from_digits(work, number_decimal(work, near));
        check(plain, near);
    }
    number_release(work, mark, NULL, 0);
}

/* A sum of `count` terms or fewer, `gap` places apart, from a random place down. */
static struct number spaced_terms(const struct plain *plain, size_t count, size_t gap)
{
    struct number n = number_of(0);
    for (size_t i = test_random_below(plain->count); count > 0 && i < plain->count; i -= gap) {
        n = number_add(plain->work, n, plain->terms[i]);
        count--;
    }
    return n;
}

/* One to four stretches: single terms, or the even patterns that lie closest to each boundary. */
static struct number patterned_number(const struct plain *plain)
{
    struct number n = number_of(0);
    for (uint64_t stretches = 1 + test_random_below(4); stretches > 0; stretches--) {
        const size_t count = test_random_below(2) ? 1 : 1 + test_random_below(200);
        n = number_add(plain->work, n, spaced_terms(plain, count, 2 + test_random_below(3)));
    }
    return n;
}

static struct number random_number(const struct plain *plain)
{
    struct work *work = plain->work;
    const struct number bound = plain->terms[test_random_below(plain->count)];
    struct number n = number_of(test_random());
    while (number_less(work, n, bound))
        n = number_add(work, number_multiply(work, n, number_of(test_random())),
                       number_of(test_random()));
    return number_next(work, number_modulo(work, n, bound));
}

static void try_many(struct plain *plain, size_t rounds, number_check *check)
{
    static const char *const corners[] = {"2^32", "2^61", "2^63", "2^64", "10^18", "2^128"};
    struct work *work = plain->work;
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++)
        try_around(plain, number(work, corners[i]), check);
    for (size_t round = 0; round < rounds; round++) {
        const struct number_mark mark = number_mark(work);
        try_around(plain, number_of(1 + 3 * round), check);
        try_around(plain, patterned_number(plain), check);
        try_around(plain, random_number(plain), check);
        number_release(work, mark, NULL, 0);
    }
}

static void try_factor(struct work *work, const char *numerator, const char *denominator,
                       size_t terms, size_t rounds)
{
    struct plain plain = plain_new(work, numerator, denominator, terms);
    try_many(&plain, rounds, check_numeration);
}

WORK_TEST(fibonacci_numbers_follow_their_recurrence)
{
    assert_same(work, fibonacci_number(work, 0), number_of(0));
    assert_same(work, fibonacci_number(work, 1), number_of(1));
    for (size_t k = 2; k < 300; k++) {
        const struct number n = fibonacci_number(work, k);
        assert_same(work, n,
                    number_add(work, fibonacci_number(work, k - 1), fibonacci_number(work, k - 2)));
        assert_true(number_bits(work, n) <= fibonacci_bits(k));
    }
}

/* 2^point / phi is (sqrt(5 4^point) - 2^point) / 2. Within 1 of its floor is within 2 of it. */
WORK_TEST(the_golden_fraction_agrees_with_a_square_root)
{
    mpz_ptr error = number_variable(work, 0);
    for (size_t point = 1; point < 100000; point += 1 + point / 500) {
        const struct number_mark mark = number_mark(work);
        mpz_ptr one = number_variable(work, point);
        mpz_setbit(one, point);
        mpz_mul_2exp(error, one, point);
        mpz_mul_ui(error, error, 5);
        mpz_sqrt(error, error);
        mpz_sub(error, error, one);
        mpz_fdiv_q_2exp(error, error, 1);
        mpz_sub(error, error, halving_inverse_ratio(work, NUMERATION_ZECKENDORF, point));
        assert_true(mpz_cmpabs_ui(error, 1) <= 0);
        number_release(work, mark, NULL, 0);
    }
}

WORK_TEST(a_place_is_the_same_from_wherever_it_is_sought)
{
    struct fibonacci_place place = fibonacci_origin();
    for (size_t round = 0; round < 3000; round++) {
        const size_t index = 50 + test_random_below(150);
        place = fibonacci_seek(work, place, index);
        assert_int_equal(place.index, index);
        assert_same(work, place.value, fibonacci_number(work, index));
        assert_same(work, place.next, fibonacci_number(work, index + 1));
    }
}

WORK_TEST(zeckendorf_at_fibonacci_and_lucas_numbers_and_powers_of_two)
{
    struct plain plain = plain_new(work, "2", "1", 400);
    struct number power = number_of(1);
    for (size_t i = 0; i + 2 < plain.count; i++) {
        const struct number lucas = number_add(work, plain.terms[i], plain.terms[i + 2]);
        const struct number corners[] = {plain.terms[i], lucas, power};
        for (size_t j = 0; j < 3; j++) {
            try_around(&plain, corners[j], check_zeckendorf);
            try_around(&plain, corners[j], check_numeration);
        }
        power = number_add(work, power, power);
    }
}

/* A term over an even pattern puts the drift as near to a boundary as a number of its size can. */
WORK_TEST(zeckendorf_at_every_difference_and_sum_of_two_terms)
{
    struct plain plain = plain_new(work, "2", "1", 130);
    for (size_t high = 1; high < plain.count; high++) {
        for (size_t low = 0; low < high; low++) {
            const struct number a = plain.terms[high];
            try_around(&plain, number_subtract(work, a, plain.terms[low]), check_zeckendorf);
            try_around(&plain, number_add(work, a, plain.terms[low]), check_zeckendorf);
        }
    }
}

WORK_TEST(zeckendorf_from_words_to_thousands_of_digits)
{
    static const size_t sizes[][2] = {{100, 3000}, {1000, 200}, {20000, 6}};
    for (size_t i = 0; i < 3; i++) {
        struct plain plain = plain_new(work, "2", "1", sizes[i][0]);
        try_many(&plain, sizes[i][1], check_zeckendorf);
        try_many(&plain, sizes[i][1] / 3, check_numeration);
    }
}

/* The same number, as a request would give it. */
static struct number as_text(struct work *work, struct number n)
{
    const struct span digits = number_decimal(work, n);
    return number_from_digits(work, digits);
}

static struct number random_digits(struct work *work, size_t length)
{
    char *digits = work_allocate(work, length, 1);
    for (size_t i = 0; i < length; i++)
        digits[i] = (char)(i ? '0' + test_random_below(10) : '1' + test_random_below(9));
    return number_from_digits(work, (struct span){digits, length});
}

/* The lengths rise, so the table of weights is made again and again. */
WORK_TEST(the_drift_of_text_agrees_with_a_square_root)
{
    mpz_ptr exact = number_variable(work, 0);
    mpz_ptr found = number_variable(work, 0);
    for (size_t length = 2000; length < 150000; length += length < 2050 ? 1 : length / 7) {
        const struct number n = random_digits(work, length);
        __int128_t drift = 0;
        assert_true(zeckendorf_drift_of_text(work, number_unconverted(n), &drift));
        mpz_import(found, 1, 1, sizeof drift, 0, 0, &drift);

        /* 2^128 n / phi is 2^127 (sqrt(5) n - n), and 2^128 times any integer counts for nothing.
         */
        struct number_view view;
        const mpz_srcptr integer = number_integer(work, n, &view);
        mpz_mul_2exp(exact, integer, 127);
        mpz_add(found, found, exact);
        mpz_mul(exact, exact, exact);
        mpz_mul_ui(exact, exact, 5);
        mpz_sqrt(exact, exact);
        mpz_sub(exact, exact, found);
        mpz_cdiv_r_2exp(found, exact, 128);
        mpz_fdiv_r_2exp(exact, exact, 128);
        assert_true(fmin(mpz_get_d(exact), -mpz_get_d(found)) < 0x1p51 * (double)length);
    }
}

/* F(k) is the smallest term of a sum of huge ones and F(k). */
WORK_TEST(the_smallest_term_of_text_is_exact_however_large)
{
    for (size_t index = 2; index < 9000; index += index < 200 ? 1 : index / 3) {
        const struct number_mark mark = number_mark(work);
        struct number n = fibonacci_number(work, index);
        for (size_t above = index + 2; above < 10000;
             above += 2 + test_random_below(index % 2 ? 3 : 5000))
            n = number_add(work, n, fibonacci_number(work, above));
        n = number_add(work, n, fibonacci_number(work, 10010));
        const struct number text = as_text(work, n);
        assert_int_equal(zeckendorf_smallest(work, text), index);
        if (index < 60)
            assert_true(number_unconverted(text).length > 0);
        for (size_t i = 0; i < 2; i++) {
            const struct number near = i ? number_next(work, n) : number_previous(work, n);
            assert_int_equal(zeckendorf_smallest(work, as_text(work, near)),
                             zeckendorf_smallest(work, near));
        }
        number_release(work, mark, NULL, 0);
    }
}

WORK_TEST(a_matching_length_and_residue_do_not_make_a_fibonacci_number)
{
    const struct number real = number(work, "F1000");
    assert_true(fibonacci_is_number(work, real));
    assert_false(fibonacci_is_number(work, number_add(work, real, number(work, "2^63-25"))));
}

WORK_TEST(factors_below_five_halves)
{
    try_factor(work, "1", "1", 200, 100);
    try_factor(work, "3", "2", 200, 100);
    try_factor(work, "10^30+1", "10^30", 200, 40);
    try_factor(work, "10^30-1", "5e29", 200, 40);
    try_factor(work, "7", "3", 200, 100);
    try_factor(work, "5e30-1", "2e30", 200, 40);
}

WORK_TEST(walked_factors)
{
    try_factor(work, "5", "2", 300, 60);
    try_factor(work, "3", "1", 400, 60);
    try_factor(work, "43", "11", 400, 40);
    try_factor(work, "3e30-1", "1e30", 400, 20);
    try_factor(work, "10", "1", 1000, 40);
    try_factor(work, "1000", "7", 12000, 10);
    try_factor(work, "20000", "1", 100000, 5);
    try_factor(work, "2^70", "1", 1000, 10);
}

WORK_TEST(walked_tails_come_in_several_bands)
{
    struct plain plain = plain_new(work, "3", "1", 12000);
    const struct number n = number(work, "7^1900");
    assert_true(number_bits(work, n) > 5000);
    try_around(&plain, n, check_numeration);
}

WORK_TEST(each_walk_on_its_own)
{
    static const char *const factors[][2] = {{"2", "1"}, {"7", "2"}, {"4", "1"}, {"100", "3"}};
    static const size_t terms_with_word_steps[] = {90, 150, 170, 1300};
    for (size_t i = 0; i < 4; i++) {
        struct plain plain =
            plain_new(work, factors[i][0], factors[i][1], terms_with_word_steps[i]);
        assert_true(number_log10(plain.terms[plain.count - 1]) < 19.5);
        try_many(&plain, 50, check_runs);
        try_many(&plain, 50, check_window);
    }
}

/* With K = 2^70 there are K + 1 terms one apart, then K / 2 two apart, then three apart. */
WORK_TEST(runs_of_a_factor_past_a_word)
{
    struct factor_numeration numeration;
    numeration_init(work, &numeration, &(struct factor){number(work, "2^70"), number_of(1)});
    const struct term_place place = numeration_locate(work, &numeration, number(work, "2^71+6"));
    assert_same(work, place.term, number(work, "2^71+4"));
    assert_same(work, place.next, number(work, "2^71+7"));
    assert_same(work, place.rank, number_add(work, number(work, "2^70+2"), number(work, "2^69")));
}

static void walk_too_far(struct work *work)
{
    struct factor_numeration numeration;
    numeration_init(work, &numeration, &(struct factor){number_of(3), number_of(1)});
    numeration_is_term(work, &numeration, number(work, "10^300000"));
}

TEST(a_walk_too_far_is_refused)
{
    assert_int_equal(run_work(walk_too_far), ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fibonacci_numbers_follow_their_recurrence),
        cmocka_unit_test(the_golden_fraction_agrees_with_a_square_root),
        cmocka_unit_test(a_place_is_the_same_from_wherever_it_is_sought),
        cmocka_unit_test(zeckendorf_at_fibonacci_and_lucas_numbers_and_powers_of_two),
        cmocka_unit_test(zeckendorf_at_every_difference_and_sum_of_two_terms),
        cmocka_unit_test(zeckendorf_from_words_to_thousands_of_digits),
        cmocka_unit_test(the_drift_of_text_agrees_with_a_square_root),
        cmocka_unit_test(the_smallest_term_of_text_is_exact_however_large),
        cmocka_unit_test(a_matching_length_and_residue_do_not_make_a_fibonacci_number),
        cmocka_unit_test(factors_below_five_halves),
        cmocka_unit_test(walked_factors),
        cmocka_unit_test(walked_tails_come_in_several_bands),
        cmocka_unit_test(each_walk_on_its_own),
        cmocka_unit_test(runs_of_a_factor_past_a_word),
        cmocka_unit_test(a_walk_too_far_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
