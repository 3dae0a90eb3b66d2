/* Reads numbers as users write them. Sizes are estimated first: GMP cannot refuse a number. */
#include "number/numeral.h"

#include <math.h>

#include "base/quote.h"
#include "number/big.h"
#include "number/decimal.h"

enum {
    TALLEST_TOWER = 8, /* 2^2^2^2^2^2 is already past any limit */
};

static const double log10_golden_ratio = 0.20898764024997873;

struct numeral_reader {
    struct work *work;
    struct span word;
    struct span rest;
};

static noreturn void fail(const struct numeral_reader *reader, const char *cause)
{
    work_fail(reader->work, ERROR_SYNTAX, "%s %s", quote(reader->word).string, cause);
}

static bool has_exponent_sign(struct span word, char sign)
{
    struct span before;
    struct span after;
    return span_cut(word, sign, &before, &after) && before.length >= 2 &&
           ascii_lower(before.start[before.length - 1]) == 'e';
}

static const char *likely_cause(struct span word)
{
    const char *const no_number = "is not a number such as 85, 1e9, 2^64-1 or F300";
    if (word.length == 0)
        return "is empty, where a number is needed";
    if (span_holds(word, '='))
        return "is out of place: options come straight after the verb";
    const bool signed_number = word.length > 1 && ascii_is_digit(word.start[1]);
    if (word.start[0] == '-' && signed_number)
        return "is negative";
    if (word.start[0] == '+' && word.length > 1)
        return "starts with a plus sign: a number has none, and the + of a sum is a word of its "
               "own";
    if (word.start[0] == '*' && signed_number)
        return "is a nimber: write its heaps without stars, as 'nim 3 5' for *3+*5";
    if (!ascii_is_digit(word.start[0]) && !signed_number)
        return no_number;
    if (has_exponent_sign(word, '+'))
        return "is a spreadsheet's notation, which may be rounded: give every digit, or write 1e18";
    if (memmem(word.start, word.length, "..", 2))
        return "is a range: write out each heap, or give from= and upto= to a verb such as losing";
    if (span_holds(word, ','))
        return "has a comma: group digits with _, and separate heaps with spaces";
    if (span_holds(word, '.') || span_holds(word, '/') || has_exponent_sign(word, '-'))
        return "is written as a fraction, where a whole number is needed";
    return no_number;
}

static noreturn void fail_unreadable(const struct numeral_reader *reader)
{
    fail(reader, likely_cause(reader->word));
}

static noreturn void fail_too_long(const struct numeral_reader *reader)
{
    work_fail_limit(reader->work, &reader->work->limits->digits, "%s has more digits than",
                    quote(reader->word).string);
}

/* Refuses a number by its logarithm. One within the margin is made, and then counted exactly. */
static size_t expect_bits(const struct numeral_reader *reader, double logarithm)
{
    if (logarithm > (double)reader->work->limits->digits + 1)
        fail_too_long(reader);
    return (size_t)(logarithm * log2(10)) + GMP_NUMB_BITS;
}

static struct number within_limit(const struct numeral_reader *reader, struct number n)
{
    const size_t limit = reader->work->limits->digits;
    const size_t at_least = number_digits_at_least(n);
    if (at_least > limit)
        fail_too_long(reader);
    if (at_least == limit &&
        number_log10(number_max(reader->work, n, number_of(1))) > (double)limit - 0.001)
        if (number_decimal(reader->work, n).length > limit)
            fail_too_long(reader);
    return n;
}

/* The length of the digits that come next, with the single underscores between them. */
static size_t grouped_length(struct span rest, size_t length)
{
    while (length + 1 < rest.length && rest.start[length] == '_' &&
           ascii_is_digit(rest.start[length + 1]))
        length += 1 + span_count_digits(span_skip(rest, length + 1));
    return length;
}

static struct number without_underscores(struct work *work, struct span grouped)
{
    struct big *big = big_for_digits(work, grouped.length);
    size_t length = 0;
    for (size_t i = 0; i < grouped.length; i++)
        if (grouped.start[i] != '_')
            big->buffer[length++] = grouped.start[i];
    return big_finish_digits(work, big, (struct span){big->buffer, length});
}

static struct number read_digits(struct numeral_reader *reader)
{
    const size_t plain = span_count_digits(reader->rest);
    if (plain == 0)
        fail_unreadable(reader);
    const struct span digits = {reader->rest.start, grouped_length(reader->rest, plain)};
    reader->rest = span_skip(reader->rest, digits.length);
    return within_limit(reader, digits.length == plain ? number_from_digits(reader->work, digits)
                                                       : without_underscores(reader->work, digits));
}

/* Made as text, which is all that many games need. */
static struct number times_power_of_ten(const struct numeral_reader *reader, struct number mantissa,
                                        struct number zeros)
{
    if (number_is(mantissa, 0))
        return mantissa;
    expect_bits(reader, number_log10(mantissa) + (double)zeros.word);
    const struct span head = number_decimal(reader->work, mantissa);
    const size_t length = head.length + zeros.word;
    struct big *big = big_for_digits(reader->work, length);
    char *const tail = mempcpy(big->buffer, head.start, head.length);
    memset(tail, '0', zeros.word);
    return big_finish_digits(reader->work, big, (struct span){big->buffer, length});
}

static struct number power(const struct numeral_reader *reader, struct number base,
                           struct number exponent)
{
    if (number_is(exponent, 0))
        return number_of(1);
    if (base.word <= 1)
        return base;
    if (number_is(base, 10))
        return times_power_of_ten(reader, number_of(1), exponent);
    const size_t bits = expect_bits(reader, number_log10(base) * (double)exponent.word);
    number_charge_product(reader->work, bits);
    struct number_view view;
    const mpz_srcptr integer = number_integer(reader->work, base, &view);
    struct big *big = big_for_integer(reader->work, bits);
    mpz_pow_ui(big->integer, integer, exponent.word);
    return big_finish_integer(reader->work, big);
}

/* B^C^D is B^(C^D). The first ^ has been read. */
static struct number read_tower(struct numeral_reader *reader, struct number base)
{
    struct number floors[TALLEST_TOWER] = {base};
    size_t height = 1;
    do {
        if (height == TALLEST_TOWER)
            fail(reader, "has too many ^");
        floors[height++] = read_digits(reader);
    } while (span_strip(&reader->rest, "^"));

    struct number result = floors[--height];
    while (height > 0)
        result = power(reader, floors[--height], result);
    return result;
}

static struct number fibonacci_number(const struct numeral_reader *reader, struct number index)
{
    const size_t bits = expect_bits(reader, (double)index.word * log10_golden_ratio);
    return number_fibonacci(reader->work, index.word, bits);
}

static struct number add_offset(struct numeral_reader *reader, struct number n)
{
    if (span_strip(&reader->rest, "+"))
        return number_add(reader->work, n, read_digits(reader));
    if (!span_strip(&reader->rest, "-"))
        return n;
    const struct number offset = read_digits(reader);
    if (number_less(reader->work, n, offset))
        fail(reader, "is negative");
    return number_subtract(reader->work, n, offset);
}

static struct number read_any(struct numeral_reader *reader)
{
    if (span_strip(&reader->rest, "f"))
        return add_offset(reader, fibonacci_number(reader, read_digits(reader)));
    const struct number first = read_digits(reader);
    if (span_strip(&reader->rest, "e"))
        return add_offset(reader, times_power_of_ten(reader, first, read_digits(reader)));
    if (span_strip(&reader->rest, "^"))
        return add_offset(reader, read_tower(reader, first));
    return first;
}

OUT_OF_LINE static struct number read_whole(struct work *work, struct span word)
{
    if (word.length > 0 && word.length <= work->limits->digits &&
        span_count_digits(word) == word.length)
        return number_from_digits(work, word);

    struct numeral_reader reader = {work, word, word};
    const struct number_mark mark = number_mark(work);
    const struct number n = read_any(&reader);
    if (reader.rest.length > 0)
        fail_unreadable(&reader);
    number_release(work, mark, &n, 1);
    return within_limit(&reader, n);
}

struct number numeral_read(struct work *work, struct span word)
{
    uint64_t value = 0;
    const bool is_short = word.length <= word_min(DECIMAL_SAFE_DIGITS, work->limits->digits);
    return word.length > 0 && is_short && decimal_read(word, &value) ? number_of(value)
                                                                     : read_whole(work, word);
}
