/*
 * GMP converts to and from a base. Zeckendorf's and Pell's numerations are divided and conquered.
 *
 * Their weights obey W(i+2) = m W(i+1) + W(i). Let U obey it too, with U(0) = 0 and U(1) = 1, and
 * let r be the root (m + sqrt(m^2 + 4)) / 2. A numeral of value a, followed by one zero, has the
 * value s = floor((a + 1) r) - m. Followed by k zeros, it has the value U(k) s + U(k-1) a, which is
 * within 0.3 r^k of a r^k. So one division finds the digits above place k, but for an error of 1.
 */
#include "law/digits.h"

enum {
    BLOCK = 32, /* digits that are read as one word */
    MOST_LEVELS = 40,
    WORD_PLACES = 93, /* Zeckendorf's weights below 2^64, and one more */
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

/* U(k-1), U(k) and U(k+1), for the k = BLOCK << level of each level. */
struct shifts {
    struct work *work;
    unsigned multiplier;
    struct number u[MOST_LEVELS][3];
    size_t count;
};

static struct number combine(struct work *work, struct number a, struct number x, struct number b,
                             struct number y)
{
    return number_add(work, number_multiply(work, a, x), number_multiply(work, b, y));
}

/* Enough levels for numerals of so many places. */
static void shifts_init(struct shifts *shifts, struct work *work, unsigned multiplier,
                        size_t places)
{
    *shifts = (struct shifts){.work = work, .multiplier = multiplier};
    uint64_t first[3] = {0, 1, multiplier};
    for (size_t k = 1; k < BLOCK; k++)
        memcpy(first, (uint64_t[]){first[1], first[2], multiplier * first[2] + first[1]},
               sizeof first);
    for (size_t i = 0; i < 3; i++)
        shifts->u[0][i] = number_of(first[i]);
    for (shifts->count = 1; (size_t)BLOCK << shifts->count < places; shifts->count++) {
        const struct number *half = shifts->u[shifts->count - 1];
        struct number *whole = shifts->u[shifts->count];
        whole[0] = combine(work, half[1], half[1], half[0], half[0]);
        whole[1] = number_multiply(work, half[1], number_add(work, half[0], half[2]));
        whole[2] =
            number_add(work, number_multiply(work, number_of(multiplier), whole[1]), whole[0]);
    }
}

static void add_word(unsigned multiplier, uint64_t n, uint8_t *digits)
{
    uint64_t weights[WORD_PLACES] = {1, 2};
    size_t top = 1;
    while (!__builtin_mul_overflow(weights[top], multiplier, &weights[top + 1]) &&
           !__builtin_add_overflow(weights[top + 1], weights[top - 1], &weights[top + 1]) &&
           weights[top] < n)
        top++;
    for (size_t place = top + 1; place-- > 0;)
        for (; n >= weights[place]; n -= weights[place])
            digits[place]++;
}

static struct number shifted_once(struct work *work, unsigned multiplier, struct number a)
{
    const struct number m = number_of(multiplier);
    const struct number next = number_next(work, a);
    const struct number square = number_multiply(work, next, next);
    const struct number root =
        number_root(work, number_multiply(work, square, number_of(m.word * m.word + 4)));
    const struct number twice = number_add(work, number_multiply(work, m, next), root);
    return number_subtract(work, number_divide(work, twice, number_of(2)), m);
}

/* The digits are added, since Pell's 2 at place k comes as a 1 from each side. */
static void add_digits(const struct shifts *shifts, struct number n, uint8_t *digits)
{
    struct work *work = shifts->work;
    work_charge(work, 200);
    if (number_is_word(n)) {
        add_word(shifts->multiplier, n.word, digits);
        return;
    }
    size_t level = shifts->count - 1;
    while (number_bits(work, shifts->u[level][2]) + 4 >= number_bits(work, n))
        level--;
    const struct number *u = shifts->u[level];
    const struct number_mark mark = number_mark(work);
    const struct number power = number_add(work, u[0], u[2]);
    struct number high =
        number_divide(work, number_add(work, n, number_divide(work, power, number_of(4))), power);
    for (;; high = number_previous(work, high)) {
        const struct number value =
            combine(work, u[1], shifted_once(work, shifts->multiplier, high), u[0], high);
        if (!number_less(work, n, value)) {
            n = number_subtract(work, n, value);
            break;
        }
    }
    number_release(work, mark, (struct number[]){high, n}, 2);
    add_digits(shifts, high, digits + ((size_t)BLOCK << level));
    add_digits(shifts, n, digits);
    number_release(work, mark, NULL, 0);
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
    work_charge(work, bits);
    for (size_t i = 0; (base & (base - 1)) != 0 && i < 3; i++)
        number_charge_product(work, bits);
}

void digits_write(struct work *work, struct numeration numeration, struct number n,
                  struct digits *digits)
{
    const size_t bits = number_bits(work, n);
    const struct number_mark mark = number_mark(work);
    const unsigned m = numeration.multiplier;
    digits_clear(work, digits, m == 1 ? bits * 13 / 9 + 2 : bits + (n.big ? GMP_NUMB_BITS : 0));
    if (numeration.is_second_order && number_is_word(n)) {
        add_word(m, n.word, digits->at);
    } else if (numeration.is_second_order) {
        struct shifts shifts;
        shifts_init(&shifts, work, m, digits->length);
        add_digits(&shifts, n, digits->at);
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

/* The value of some digits; and their value when a zero follows them. */
struct reading {
    struct number value;
    struct number shifted;
};

static struct reading read_digits(const struct shifts *shifts, const uint8_t *digits, size_t length)
{
    struct work *work = shifts->work;
    work_charge(work, 2 * BLOCK);
    if (length <= BLOCK) {
        uint64_t value = 0;
        uint64_t shifted = 0;
        while (length-- > 0) {
            const uint64_t next = shifts->multiplier * shifted + value;
            value = shifted + digits[length];
            shifted = next + 2 * (uint64_t)digits[length];
        }
        return (struct reading){number_of(value), number_of(shifted)};
    }
    size_t level = 0;
    while ((size_t)BLOCK << (level + 1) < length)
        level++;
    const size_t k = (size_t)BLOCK << level;
    const struct number *u = shifts->u[level];
    const struct number_mark mark = number_mark(work);
    const struct reading low = read_digits(shifts, digits, k);
    const struct reading high = read_digits(shifts, digits + k, length - k);
    const struct number both[] = {
        number_add(work, low.value, combine(work, u[1], high.shifted, u[0], high.value)),
        number_add(work, low.shifted, combine(work, u[2], high.shifted, u[1], high.value)),
    };
    number_release(work, mark, both, 2);
    return (struct reading){both[0], both[1]};
}

struct number digits_read(struct work *work, struct numeration numeration,
                          const struct digits *digits)
{
    const unsigned m = numeration.multiplier;
    const size_t bits = digits->length * (size_t)(32 - __builtin_clz(m - 1 + (m == 1)));
    const struct number_mark mark = number_mark(work);
    struct number n = number_of(0);
    if (numeration.is_second_order) {
        struct shifts shifts;
        shifts_init(&shifts, work, m, digits->length);
        n = read_digits(&shifts, digits->at, digits->length).value;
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
