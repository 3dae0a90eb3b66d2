/* GMP converts to and from a base, and halving.c to and from the other numerations. */
#include "automata/digits.h"

#include "automata/halving.h"

enum {
    STEPS_PER_NUMBER = 20,
};

void digits_clear(struct work *work, struct digits *digits, size_t length)
{
    work_charge(work, length / 8);
    digits->at = work_grow(work, digits->at, &digits->capacity, length + 1, 1);
    digits->length = length;
    memset(digits->at, 0, length);
}

void digits_trim(struct digits *digits)
{
    while (digits->length > 0 && digits->at[digits->length - 1] == 0)
        digits->length--;
}

int digits_compare(const struct digits *a, const struct digits *b)
{
    for (size_t place = a->length; a->length == b->length && place-- > 0;)
        if (a->at[place] != b->at[place])
            return word_compare(a->at[place], b->at[place]);
    return word_compare(a->length, b->length);
}

struct term_adder {
    struct index_sink sink;
    uint8_t *digits;
};

static bool add_term(struct index_sink *sink, size_t place)
{
    ((struct term_adder *)sink)->digits[place]++;
    return true;
}

static void reverse(uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const uint8_t first = bytes[i];
        bytes[i] = bytes[count - 1 - i];
        bytes[count - 1 - i] = first;
    }
}

static void charge_conversion(struct work *work, unsigned base, size_t bits)
{
    for (size_t i = 0; (base & (base - 1)) != 0 && i < 3; i++)
        number_charge_product(work, bits);
}

void digits_write(struct work *work, struct numeration numeration, struct number n,
                  struct digits *digits)
{
    const size_t bits = number_bits(work, n);
    const struct number_mark mark = number_mark(work);
    const unsigned m = numeration.multiplier;
    work_charge(work, STEPS_PER_NUMBER + bits);
    digits_clear(work, digits, m == 1 ? bits * 13 / 9 + 2 : bits + (n.big ? GMP_NUMB_BITS : 0));
    if (numeration.is_second_order) {
        halving_expand(work, numeration, n, 0, &(struct term_adder){{add_term}, digits->at}.sink);
    } else if (number_is_word(n)) {
        for (size_t place = 0; n.word > 0; n.word = m == 2 ? n.word >> 1 : n.word / m)
            digits->at[place++] = (uint8_t)(m == 2 ? n.word & 1 : n.word % m);
    } else {
        mpz_ptr copy = number_variable(work, bits + 2 * GMP_NUMB_BITS); /* GMP overwrites it */
        mpz_set(copy, number_integer(work, n, &(struct number_view){0}));
        charge_conversion(work, m, bits);
        const mp_size_t size = (mp_size_t)mpz_size(copy);
        digits->length = mpn_get_str(digits->at, (int)m, mpz_limbs_modify(copy, size + 1), size);
        reverse(digits->at, digits->length);
    }
    digits_trim(digits);
    number_release(work, mark, NULL, 0);
}

struct number digits_read(struct work *work, struct numeration numeration,
                          const struct digits *digits)
{
    const unsigned m = numeration.multiplier;
    const size_t bits = digits->length * (size_t)(32 - __builtin_clz(m - 1 + (m == 1)));
    const struct number_mark mark = number_mark(work);
    struct number n = number_of(0);
    work_charge(work, STEPS_PER_NUMBER + bits);
    if (numeration.is_second_order) {
        n = halving_read(work, numeration, digits->at, digits->length);
    } else if (bits <= 64) {
        for (size_t place = digits->length; place-- > 0;)
            n.word = n.word * m + digits->at[place];
    } else {
        const size_t limbs = bits / GMP_NUMB_BITS + 2;
        mpz_ptr integer = number_variable(work, limbs * GMP_NUMB_BITS);
        charge_conversion(work, m, bits);
        reverse(digits->at, digits->length);
        const mp_size_t size = mpn_set_str(mpz_limbs_write(integer, (mp_size_t)limbs), digits->at,
                                           digits->length, (int)m);
        reverse(digits->at, digits->length);
        mpz_limbs_finish(integer, size);
        n = number_from_integer(work, integer);
    }
    number_release(work, mark, &n, 1);
    return n;
}
