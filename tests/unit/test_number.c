/* Numbers in each of their forms, against plain GMP. */
#include "support.h"

#include <math.h>
#include <stdlib.h>

#include "number/decimal.h"

enum {
    ROUNDS = 20000,
};

/* Near a power of two or of ten, where words overflow and carries run far; or anywhere. */
static void random_integer(mpz_ptr integer)
{
    static const unsigned long corners[][2] = {{2, 0},   {2, 32},  {2, 63},  {2, 64},
                                               {2, 128}, {10, 19}, {10, 20}, {10, 40}};
    const unsigned long *corner = corners[test_random_below(sizeof corners / sizeof *corners)];
    mpz_ui_pow_ui(integer, corner[0], corner[1]);
    if (test_random_below(3) == 0)
        mpz_mul_ui(integer, integer, test_random() >> test_random_below(64));
    mpz_add_ui(integer, integer, test_random_below(5));
    mpz_sub_ui(integer, integer, 2);
    mpz_abs(integer, integer);
}

static const char *digits_of(struct work *work, mpz_srcptr integer)
{
    return mpz_get_str(work_allocate(work, mpz_sizeinbase(integer, 10) + 2, 1), 10, integer);
}

static struct number in_any_form(struct work *work, mpz_srcptr integer)
{
    return test_random_below(2) ? number_from_integer(work, integer)
                                : number_from_digits(work, span_of(digits_of(work, integer)));
}

static void assert_number(struct work *work, struct number n, mpz_srcptr expected)
{
    struct number_view view;
    assert_int_equal(number_is_word(n), mpz_fits_ulong_p(expected));
    assert_true(span_is(number_decimal(work, n), digits_of(work, expected)));
    assert_int_equal(mpz_cmp(number_integer(work, n, &view), expected), 0);
}

static void distance(mpz_ptr result, mpz_srcptr a, mpz_srcptr b)
{
    mpz_sub(result, a, b);
    mpz_abs(result, result);
}

static struct number number_distance(struct work *work, struct number a, struct number b)
{
    return number_subtract(work, number_max(work, a, b), number_min(work, a, b));
}

WORK_TEST(operations_agree_with_gmp)
{
    static const struct {
        struct number (*ours)(struct work *, struct number, struct number);
        void (*plain)(mpz_ptr, mpz_srcptr, mpz_srcptr);
        bool divides;
    } operations[] = {
        {number_add, mpz_add, false},      {number_distance, distance, false},
        {number_multiply, mpz_mul, false}, {number_xor, mpz_xor, false},
        {number_and, mpz_and, false},      {number_divide, mpz_fdiv_q, true},
        {number_modulo, mpz_fdiv_r, true},
    };
    mpz_ptr a = number_variable(work, 0);
    mpz_ptr b = number_variable(work, 0);
    mpz_ptr expected = number_variable(work, 0);
    for (size_t round = 0; round < ROUNDS; round++) {
        const size_t i = round % (sizeof operations / sizeof *operations);
        random_integer(a);
        random_integer(b);
        if (operations[i].divides && mpz_sgn(b) == 0)
            continue;
        operations[i].plain(expected, a, b);
        assert_number(work, operations[i].ours(work, in_any_form(work, a), in_any_form(work, b)),
                      expected);
    }
}

WORK_TEST(comparisons_agree_with_gmp)
{
    mpz_ptr a = number_variable(work, 0);
    mpz_ptr b = number_variable(work, 0);
    for (size_t round = 0; round < ROUNDS; round++) {
        random_integer(a);
        random_integer(b);
        const struct number x = in_any_form(work, a);
        const struct number y = in_any_form(work, b);
        assert_int_equal(number_less(work, x, y), mpz_cmp(a, b) < 0);
        assert_int_equal(number_equal(work, x, y), mpz_cmp(a, b) == 0);
        assert_int_equal(number_compare(work, x, y) > 0, mpz_cmp(a, b) > 0);
    }
}

WORK_TEST(measures_and_roots_agree_with_gmp)
{
    mpz_ptr a = number_variable(work, 0);
    mpz_ptr root = number_variable(work, 0);
    for (size_t round = 0; round < ROUNDS; round++) {
        random_integer(a);
        mpz_add_ui(a, a, 1);
        const struct number n = in_any_form(work, a);
        const size_t length = strlen(digits_of(work, a));
        assert_in_range(number_digits_at_least(n), length - 1, length);
        assert_true(fabs(number_log10(n) - log10(mpz_get_d(a))) < 1e-12);
        assert_int_equal(number_bits(work, n), mpz_sizeinbase(a, 2));
        assert_int_equal(number_bit(work, n, round % 140), mpz_tstbit(a, round % 140));
        mpz_sqrt(root, a);
        assert_number(work, number_root(work, n), root);
    }
}

/* Digits of one kind run longest: nines make the largest sums, and zeros a round number. */
static struct span long_digits(struct work *work)
{
    const size_t length = 20 + test_random_below(600);
    const size_t head = test_random_below(length);
    char *digits = work_allocate_zeroed(work, length + 1, 1);
    memset(digits, test_random_below(2) ? '0' : '9', length);
    for (size_t i = 0; i < head; i++)
        digits[i] = (char)('0' + test_random_below(10));
    return span_of(digits);
}

WORK_TEST(long_text_is_reduced_and_converted_as_gmp_does)
{
    mpz_ptr expected = number_variable(work, 0);
    for (size_t round = 0; round < ROUNDS; round++) {
        const struct span digits = long_digits(work);
        const uint64_t divisor = 1 + (test_random() >> (round % 2 ? test_random_below(64) : 0));
        mpz_set_str(expected, digits.start, 10);
        assert_int_equal(decimal_residue(digits, divisor), mpz_fdiv_ui(expected, divisor));
        assert_number(work, number_from_digits(work, digits), expected);
    }
}

/* The sum in decimal_residue() grows fastest when 10^16 2^64 leaves nearly 2^64. */
WORK_TEST(a_residue_does_not_overflow)
{
    const __uint128_t folded = (__uint128_t)10000000000000000 << 64;
    uint64_t divisor = UINT64_MAX;
    while (folded % divisor >> 50 != UINT64_MAX >> 50)
        divisor = UINT64_MAX - (test_random() >> 16);
    mpz_ptr power = number_variable(work, 0);
    mpz_ui_pow_ui(power, 7, 200000);
    assert_int_equal(decimal_residue(span_of(digits_of(work, power)), divisor),
                     mpz_fdiv_ui(power, divisor));
}

/* Every byte, at every place of every length. */
TEST(short_text_is_read_as_strtoull_reads_it)
{
    for (size_t length = 1; length <= DECIMAL_SAFE_DIGITS; length++)
        for (size_t place = 0; place < length; place++)
            for (int byte = 0; byte <= UINT8_MAX; byte++) {
                char text[DECIMAL_WORD_SPACE] = {0};
                for (size_t i = 0; i < length; i++)
                    text[i] = (char)(i == place ? byte : '0' + (int)test_random_below(10));
                uint64_t value = 0;
                const bool is_read = decimal_read((struct span){text, length}, &value);
                assert_int_equal(is_read, strspn(text, "0123456789") == length);
                assert_true(!is_read || value == strtoull(text, NULL, 10));
            }
}

TEST(words_are_written_as_printf_writes_them)
{
    for (size_t round = 0; round < ROUNDS * 10; round++) {
        const uint64_t word = round < ROUNDS ? round : test_random() >> test_random_below(64);
        char space[DECIMAL_WORD_SPACE];
        char expected[DECIMAL_WORD_SPACE];
        (void)snprintf(expected, sizeof expected, "%lu", word);
        assert_true(span_is(decimal_of_word(word, space), expected));
    }
}

WORK_TEST(long_numbers_are_abbreviated_alike_in_either_form)
{
    mpz_ptr integer = number_variable(work, 0);
    mpz_ui_pow_ui(integer, 10, 40);
    mpz_sub_ui(integer, integer, 1);
    assert_string_equal(number_brief(work, number_from_integer(work, integer)),
                        digits_of(work, integer));
    mpz_ui_pow_ui(integer, 2, 300);
    for (size_t round = 0; round < 8; round++)
        assert_string_equal(number_brief(work, in_any_form(work, integer)),
                            "20370359...83397376 (91 digits)");
}

WORK_TEST(release_frees_all_but_the_kept_and_the_pinned)
{
    const struct number large = number_next(work, number_of(UINT64_MAX));
    const struct number_mark mark = number_mark(work);
    const struct number pinned = number_next(work, large);
    number_pin(pinned);
    struct number sum = number_next(work, large);
    const size_t booked = work->booked;
    for (size_t round = 1; round < 1000; round++) {
        sum = number_next(work, sum);
        number_release(work, mark, &sum, 1);
    }
    assert_int_equal(work->booked, booked);
    assert_true(number_is(number_subtract(work, sum, pinned), 999));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_agree_with_gmp),
        cmocka_unit_test(comparisons_agree_with_gmp),
        cmocka_unit_test(measures_and_roots_agree_with_gmp),
        cmocka_unit_test(long_text_is_reduced_and_converted_as_gmp_does),
        cmocka_unit_test(a_residue_does_not_overflow),
        cmocka_unit_test(short_text_is_read_as_strtoull_reads_it),
        cmocka_unit_test(words_are_written_as_printf_writes_them),
        cmocka_unit_test(long_numbers_are_abbreviated_alike_in_either_form),
        cmocka_unit_test(release_frees_all_but_the_kept_and_the_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
