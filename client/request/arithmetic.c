/* Evaluates an expression as it reads it. A field may have any size, so the values are GMP's. */
#include "client/request/arithmetic.h"

#include <gmp.h>

/* Takes the next mark and returns it, if it is one of these. Otherwise it returns '\0'. */
static char take_mark(struct arithmetic *arithmetic, const char *marks)
{
    struct span rest = span_skip_blanks(arithmetic->rest);
    if (rest.length == 0 || !is_one_of(rest.start[0], marks))
        return '\0';
    arithmetic->rest = span_skip_blanks(span_skip(rest, 1));
    return rest.start[0];
}

static bool read_expression(struct arithmetic *arithmetic, const char *operators, mpz_t value);

static bool read_operand(struct arithmetic *arithmetic, mpz_t value)
{
    if (take_mark(arithmetic, "("))
        return read_expression(arithmetic, "+-*", value) && take_mark(arithmetic, ")");
    struct span word = words_take_name(&arithmetic->rest);
    if (word.length > 0 && !ascii_is_digit(word.start[0]))
        word = arithmetic->look_up(arithmetic->context, word);
    const size_t small = words_count_or_max(word);
    mpz_set_ui(value, small);
    return small < SIZE_MAX || (words_are_digits(span_skip(word, words_start_with(word, '-'))) &&
                                mpz_set_str(value, pool_copy(word).start, 10) == 0);
}

/* Precedence climbing: the right side of + or - is a whole product, so * binds first. */
static bool read_expression(struct arithmetic *arithmetic, const char *operators, mpz_t value)
{
    mpz_t right;
    mpz_init(right);
    bool sound = read_operand(arithmetic, value);
    for (char mark; sound && (mark = take_mark(arithmetic, operators));) {
        sound =
            mark == '*' ? read_operand(arithmetic, right) : read_expression(arithmetic, "*", right);
        if (mark == '*')
            mpz_mul(value, value, right);
        else if (mark == '+')
            mpz_add(value, value, right);
        else
            mpz_sub(value, value, right);
    }
    mpz_clear(right);
    return sound;
}

const char *arithmetic_evaluate(struct arithmetic *arithmetic)
{
    mpz_t value;
    mpz_init(value);
    const bool sound = read_expression(arithmetic, arithmetic->is_product ? "*" : "+-*", value);
    const char *digits = mpz_get_str(pool_array(mpz_sizeinbase(value, 10) + 2, 1), 10, value);
    mpz_clear(value);
    return sound ? digits : NULL;
}
