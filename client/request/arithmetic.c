/* Evaluates an expression as it reads it. A field may have any size, so the values are GMP's. */
#include "client/request/arithmetic.h"

#include <gmp.h>

static bool take_mark(struct arithmetic *arithmetic, char mark)
{
    struct span rest = span_skip_blanks(arithmetic->rest);
    if (!words_start_with(rest, mark))
        return false;
    arithmetic->rest = span_skip_blanks(span_skip(rest, 1));
    return true;
}

static bool read_sum(struct arithmetic *arithmetic, mpz_t value);

static bool read_operand(struct arithmetic *arithmetic, mpz_t value)
{
    if (take_mark(arithmetic, '('))
        return read_sum(arithmetic, value) && take_mark(arithmetic, ')');
    struct span word = words_take_name(&arithmetic->rest);
    if (word.length > 0 && !ascii_is_digit(word.start[0]))
        word = arithmetic->look_up(arithmetic->context, word);
    const size_t small = words_count_or_max(word);
    mpz_set_ui(value, small);
    return small < SIZE_MAX || (words_are_digits(span_skip(word, words_start_with(word, '-'))) &&
                                mpz_set_str(value, pool_copy(word).start, 10) == 0);
}

static bool read_product(struct arithmetic *arithmetic, mpz_t value)
{
    mpz_t factor;
    mpz_init(factor);
    bool sound = read_operand(arithmetic, value);
    while (sound && take_mark(arithmetic, '*')) {
        sound = read_operand(arithmetic, factor);
        mpz_mul(value, value, factor);
    }
    mpz_clear(factor);
    return sound;
}

static bool read_sum(struct arithmetic *arithmetic, mpz_t value)
{
    mpz_t term;
    mpz_init(term);
    bool sound = read_product(arithmetic, value);
    for (bool adds; sound && ((adds = take_mark(arithmetic, '+')) || take_mark(arithmetic, '-'));) {
        sound = read_product(arithmetic, term);
        if (adds)
            mpz_add(value, value, term);
        else
            mpz_sub(value, value, term);
    }
    mpz_clear(term);
    return sound;
}

const char *arithmetic_evaluate(struct arithmetic *arithmetic)
{
    mpz_t value;
    mpz_init(value);
    const bool sound =
        arithmetic->is_product ? read_product(arithmetic, value) : read_sum(arithmetic, value);
    const char *digits = mpz_get_str(pool_array(mpz_sizeinbase(value, 10) + 2, 1), 10, value);
    mpz_clear(value);
    return sound ? digits : NULL;
}
