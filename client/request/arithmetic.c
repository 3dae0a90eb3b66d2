/* Evaluates an expression as it reads it. A field may have any size, so the values are GMP's. */
#include "client/request/arithmetic.h"

#include "base/text.h"
#include "client/util/words.h"

struct span arithmetic_take_name(struct span *rest)
{
    struct span name = {rest->start, 0};
    while (name.length < rest->length && is_name_byte(rest->start[name.length]))
        name.length++;
    *rest = span_skip(*rest, name.length);
    return name;
}

bool arithmetic_read_integer(struct span word, mpz_t value)
{
    if (!words_are_digits(span_skip(word, words_start_with(word, '-'))))
        return false;
    struct text digits = {0};
    text_append(&digits, word);
    text_append_char(&digits, '\0');
    mpz_set_str(value, digits.bytes, 10);
    text_free(&digits);
    return true;
}

static bool take_mark(struct arithmetic *arithmetic, const char *mark)
{
    struct span rest = span_skip_blanks(arithmetic->rest);
    if (!span_strip(&rest, mark))
        return false;
    arithmetic->rest = span_skip_blanks(rest);
    return true;
}

static bool read_operand(struct arithmetic *arithmetic, mpz_t value)
{
    if (take_mark(arithmetic, "("))
        return arithmetic_read_sum(arithmetic, value) && take_mark(arithmetic, ")");
    struct span name = arithmetic_take_name(&arithmetic->rest);
    if (name.length == 0 || ascii_is_digit(name.start[0]))
        return arithmetic_read_integer(name, value);
    return arithmetic->look_up(arithmetic->context, name, value);
}

bool arithmetic_read_product(struct arithmetic *arithmetic, mpz_t value)
{
    mpz_t factor;
    mpz_init(factor);
    bool sound = read_operand(arithmetic, value);
    while (sound && take_mark(arithmetic, "*")) {
        sound = read_operand(arithmetic, factor);
        mpz_mul(value, value, factor);
    }
    mpz_clear(factor);
    return sound;
}

bool arithmetic_read_sum(struct arithmetic *arithmetic, mpz_t value)
{
    mpz_t term;
    mpz_init(term);
    bool sound = arithmetic_read_product(arithmetic, value);
    for (bool adds; sound && ((adds = take_mark(arithmetic, "+")) || take_mark(arithmetic, "-"));) {
        sound = arithmetic_read_product(arithmetic, term);
        (adds ? mpz_add : mpz_sub)(value, value, term);
    }
    mpz_clear(term);
    return sound;
}
