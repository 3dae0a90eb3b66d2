/* Arithmetic on numbers: in a word where that holds the result, else on the text or by GMP. */
#include "number/number.h"

#include <math.h>

#include "number/big.h"
#include "number/decimal.h"

enum {
    BRIEF_WHOLE_DIGITS = 40,
    BRIEF_END_DIGITS = 8,
    BRIEF_END_RADIX = 100000000,
    DIGITS_PER_STEP = 2,
};

typedef void integer_operation(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
typedef void decimal_operation(char *digits, size_t length, uint64_t word);

static struct number by_gmp(struct work *work, integer_operation *operation, struct number a,
                            struct number b, size_t result_bits)
{
    struct number_view views[2];
    const mpz_srcptr left = number_integer(work, a, &views[0]);
    const mpz_srcptr right = number_integer(work, b, &views[1]);
    work_charge(work, mpz_size(left) + mpz_size(right));
    struct big *result = big_for_integer(work, result_bits);
    operation(result->integer, left, right);
    return big_finish_integer(work, result);
}

/* For an operation whose result is at most a bit longer than its operands. */
static struct number by_gmp_linear(struct work *work, integer_operation *operation, struct number a,
                                   struct number b)
{
    const size_t a_bits = number_bits(work, a);
    const size_t b_bits = number_bits(work, b);
    return by_gmp(work, operation, a, b, (a_bits > b_bits ? a_bits : b_bits) + 1);
}

static struct number on_text(struct work *work, decimal_operation *operation, struct span digits,
                             uint64_t word)
{
    const size_t length = digits.length + 1; /* with room for a carry */
    struct big *result = big_for_digits(work, length);
    result->buffer[0] = '0';
    memcpy(result->buffer + 1, digits.start, digits.length);
    operation(result->buffer, length, word);
    return big_finish_digits(work, result, (struct span){result->buffer, length});
}

int number_wide_compare(struct work *work, struct number a, struct number b)
{
    const struct span left = a.big->digits;
    const struct span right = b.big->digits;
    if (left.length > 0 && right.length > 0) {
        if (left.length != right.length)
            return word_compare(left.length, right.length);
        work_charge(work, left.length / 32);
        return memcmp(left.start, right.start, left.length);
    }
    struct number_view view;
    const mpz_srcptr first = number_integer(work, a, &view);
    const mpz_srcptr second = number_integer(work, b, &view);
    if (mpz_size(first) == mpz_size(second))
        work_charge(work, mpz_size(first));
    return mpz_cmp(first, second);
}

struct number number_wide_add(struct work *work, struct number a, struct number b)
{
    if (big_is_text_only(a.big) && !b.big)
        return b.word ? on_text(work, decimal_add, a.big->digits, b.word) : a;
    if (big_is_text_only(b.big) && !a.big)
        return a.word ? on_text(work, decimal_add, b.big->digits, a.word) : b;
    return by_gmp_linear(work, mpz_add, a, b);
}

struct number number_wide_subtract(struct work *work, struct number a, struct number b)
{
    if (number_less(work, a, b))
        work_fail(work, ERROR_INTERNAL, "a subtraction went below zero");
    if (a.big == b.big)
        return number_of(0);
    if (big_is_text_only(a.big) && !b.big)
        return b.word ? on_text(work, decimal_subtract, a.big->digits, b.word) : a;
    return by_gmp_linear(work, mpz_sub, a, b);
}

struct number number_sum(struct work *work, const struct number *terms, size_t count)
{
    uint64_t words = 0;
    size_t i = 0;
    work_charge(work, count);
    while (i < count && terms[i].word < UINT64_MAX - words)
        words += terms[i++].word;
    if (i == count)
        return number_of(words);

    struct big *sum = big_for_integer(work, 0);
    mpz_set_ui(sum->integer, words);
    for (; i < count; i++) {
        struct number_view view;
        mpz_add(sum->integer, sum->integer, number_integer(work, terms[i], &view));
    }
    big_book(work, sum, mpz_size(sum->integer) * sizeof(mp_limb_t));
    return big_finish_integer(work, sum);
}

struct number number_wide_multiply(struct work *work, struct number a, struct number b)
{
    if (number_is(a, 1) || number_is(b, 1))
        return number_is(a, 1) ? b : a;
    const size_t bits = number_bits(work, a) + number_bits(work, b);
    if (a.big && b.big)
        number_charge_product(work, bits);
    return by_gmp(work, mpz_mul, a, b, bits);
}

static void require_divisor(struct work *work, uint64_t divisor)
{
    if (divisor == 0)
        work_fail(work, ERROR_INTERNAL, "a division by zero");
}

struct number number_wide_divide(struct work *work, struct number a, struct number divisor)
{
    require_divisor(work, divisor.word);
    if (!a.big)
        return number_of(0);
    if (divisor.big)
        number_charge_product(work, number_bits(work, a));
    return by_gmp_linear(work, mpz_fdiv_q, a, divisor);
}

uint64_t number_wide_residue(struct work *work, struct number a, uint64_t divisor)
{
    require_divisor(work, divisor);
    if (big_is_text_only(a.big)) {
        work_charge(work, a.big->digits.length / DIGITS_PER_STEP);
        return decimal_residue(a.big->digits, divisor);
    }
    work_charge(work, mpz_size(a.big->integer));
    return mpz_fdiv_ui(a.big->integer, divisor);
}

struct number number_modulo(struct work *work, struct number a, struct number divisor)
{
    if (!divisor.big)
        return number_of(number_residue(work, a, divisor.word));
    if (number_less(work, a, divisor))
        return a;
    number_charge_product(work, number_bits(work, a));
    return by_gmp_linear(work, mpz_fdiv_r, a, divisor);
}

struct number number_power_modulo(struct work *work, struct number base, struct number exponent,
                                  struct number modulus)
{
    const struct number_mark mark = number_mark(work);
    struct number power = number_reduce(work, number_of(1), modulus);
    for (size_t bit = number_bits(work, exponent); bit-- > 0;) {
        work_charge(work, 20);
        power = number_reduce(work, number_multiply(work, power, power), modulus);
        if (number_bit(work, exponent, bit))
            power = number_reduce(work, number_multiply(work, power, base), modulus);
        number_release(work, mark, &power, 1);
    }
    return power;
}

struct number number_inverse(struct work *work, struct number n, struct number modulus)
{
    struct number_view views[2];
    const mpz_srcptr first = number_integer(work, n, &views[0]);
    const mpz_srcptr second = number_integer(work, modulus, &views[1]);
    const size_t bits = number_bits(work, modulus);
    number_charge_product(work, 4 * (bits + number_bits(work, n)));
    struct big *result = big_for_integer(work, bits);
    const bool exists UNUSED = mpz_invert(result->integer, first, second);
    assert(exists);
    return big_finish_integer(work, result);
}

struct number number_fibonacci(struct work *work, size_t index, size_t bits)
{
    number_charge_product(work, bits);
    struct big *result = big_for_integer(work, bits);
    mpz_fib_ui(result->integer, index);
    return big_finish_integer(work, result);
}

struct number number_root(struct work *work, struct number n)
{
    if (!n.big) {
        const uint64_t guess = (uint64_t)sqrt((double)n.word); /* right, or one too large */
        return number_of((__uint128_t)guess * guess > n.word ? guess - 1 : guess);
    }
    const size_t bits = number_bits(work, n);
    number_charge_product(work, bits);
    struct big *result = big_for_integer(work, bits / 2);
    mpz_sqrt(result->integer, n.big->integer);
    return big_finish_integer(work, result);
}

struct number number_xor(struct work *work, struct number a, struct number b)
{
    if (!a.big && !b.big)
        return number_of(a.word ^ b.word);
    if (number_is(a, 0) || number_is(b, 0))
        return a.big ? a : b;
    return by_gmp_linear(work, mpz_xor, a, b);
}

struct number number_and(struct work *work, struct number a, struct number b)
{
    if (!a.big && !b.big)
        return number_of(a.word & b.word);
    return by_gmp_linear(work, mpz_and, a, b);
}

size_t number_bits(struct work *work, struct number n)
{
    struct number_view view;
    if (!n.big)
        return n.word ? (size_t)(GMP_NUMB_BITS - __builtin_clzll(n.word)) : 0;
    return mpz_sizeinbase(number_integer(work, n, &view), 2);
}

bool number_bit(struct work *work, struct number n, size_t index)
{
    struct number_view view;
    if (!n.big)
        return index < GMP_NUMB_BITS && (n.word >> index & 1);
    return mpz_tstbit(number_integer(work, n, &view), index);
}

size_t number_digits_at_least(struct number n)
{
    if (!n.big)
        return decimal_length(n.word);
    return n.big->digits.length ? n.big->digits.length : mpz_sizeinbase(n.big->integer, 10) - 1;
}

double number_log10(struct number n)
{
    if (!n.big)
        return log10((double)n.word);
    const struct span digits = n.big->digits;
    if (digits.length > 0) {
        const uint64_t head = decimal_value((struct span){digits.start, DECIMAL_SAFE_DIGITS});
        return log10((double)head) + (double)(digits.length - DECIMAL_SAFE_DIGITS);
    }
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, n.big->integer);
    return log10(mantissa) + (double)exponent * log10(2);
}

/* The first digits of a long number, and how many follow. A division costs less than converting. */
static struct span leading_digits(struct work *work, struct number n, size_t *following)
{
    *following = 0;
    if (n.big->digits.length > 0)
        return n.big->digits;
    *following = number_digits_at_least(n) - BRIEF_END_DIGITS;
    const struct number_mark mark = number_mark(work);
    const size_t bits = number_bits(work, n);
    number_charge_product(work, bits);
    mpz_ptr head = number_variable(work, bits);
    mpz_ui_pow_ui(head, 10, *following);
    mpz_tdiv_q(head, n.big->integer, head);
    const uint64_t word = mpz_get_ui(head);
    number_release(work, mark, NULL, 0);
    return number_decimal(work, number_of(word));
}

const char *number_brief(struct work *work, struct number n)
{
    if (number_digits_at_least(n) <= BRIEF_WHOLE_DIGITS) {
        const struct span digits = number_decimal(work, n);
        if (digits.length <= BRIEF_WHOLE_DIGITS)
            return work_format(work, "%.*s", (int)digits.length, digits.start);
    }
    size_t following = 0;
    const struct span head = leading_digits(work, n, &following);
    return work_format(work, "%.*s...%0*lu (%zu digits)", BRIEF_END_DIGITS, head.start,
                       BRIEF_END_DIGITS, number_residue(work, n, BRIEF_END_RADIX),
                       head.length + following);
}

const char *number_string(struct work *work, struct number n)
{
    const struct span digits = number_decimal(work, n);
    return work_format(work, "%.*s", (int)digits.length, digits.start);
}
