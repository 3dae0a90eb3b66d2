/* The operators on integers of any size. They try 64 bits first, and then turn to GMP. */
#include <sys/param.h>

#include "language/arithmetic.h"
#include "language/value.h"

enum {
    SPARE_BITS = 256,
    GCD_PRODUCTS = 30, /* a gcd takes about as long as so many products */
};

#define WORD_OPERATOR(constant, function, steps) function,
static operator_function *const word_operators[OP_COUNT] = {RULE_OPERATORS(WORD_OPERATOR)};

static size_t bits_of(mpz_srcptr n)
{
    return mpz_sgn(n) ? mpz_sizeinbase(n, 2) : 0;
}

/* A shift or an exponent. One that does not fit is as good as endless, but keeps its parity. */
static unsigned long count_of(mpz_srcptr n)
{
    return mpz_cmp_ui(n, LONG_MAX) < 0 ? mpz_get_ui(n) : LONG_MAX - !mpz_odd_p(n);
}

static double power_bits(mpz_srcptr base, unsigned long exponent)
{
    long twos = 0;
    const double fraction = fabs(mpz_get_d_2exp(&twos, base));
    return bits_of(base) <= 1 ? 1 : (log2(fraction) + (double)twos) * (double)exponent + 2;
}

/* At least the bits of the result. */
static double result_bits(enum rule_op op, mpz_srcptr a, mpz_srcptr b)
{
    if (op == OP_POWER)
        return power_bits(a, count_of(b));
    if (op == OP_SHIFT_LEFT)
        return mpz_sgn(a) ? (double)bits_of(a) + (double)count_of(b) : 0;
    return (double)(op == OP_MULTIPLY ? bits_of(a) + bits_of(b) : MAX(bits_of(a), bits_of(b)) + 1);
}

static void charge(struct work *work, enum rule_op op, size_t bits, mpz_srcptr b)
{
    const bool is_product = op == OP_MULTIPLY || op == OP_DIVIDE || op == OP_MODULO;
    work_charge(work, 80 + bits / 16);
    if ((is_product && mpz_size(b) > 1) || op == OP_POWER || op == OP_ISQRT || op == OP_GCD)
        number_charge_product(work, bits);
    if (op == OP_GCD)
        work_charge(work, GCD_PRODUCTS * number_product_steps(bits_of(b)));
}

static void compute(mpz_ptr out, enum rule_op op, mpz_srcptr a, mpz_srcptr b)
{
    static void (*const plain[OP_COUNT])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [OP_ADD] = mpz_add,       [OP_SUBTRACT] = mpz_sub,  [OP_MULTIPLY] = mpz_mul,
        [OP_DIVIDE] = mpz_fdiv_q, [OP_MODULO] = mpz_fdiv_r, [OP_AND] = mpz_and,
        [OP_OR] = mpz_ior,        [OP_XOR] = mpz_xor,       [OP_GCD] = mpz_gcd,
    };
    if (plain[op])
        plain[op](out, a, b);
    else if (op == OP_POWER)
        mpz_pow_ui(out, a, bits_of(a) <= 1 && mpz_sgn(b) ? 2 - count_of(b) % 2 : count_of(b));
    else if (op == OP_SHIFT_LEFT)
        mpz_mul_2exp(out, a, mpz_sgn(a) ? count_of(b) : 0);
    else if (op == OP_SHIFT_RIGHT)
        mpz_fdiv_q_2exp(out, a, count_of(b));
    else if (op == OP_ISQRT)
        mpz_sqrt(out, a);
    else if (op == OP_ABS)
        mpz_abs(out, a);
    else if (op == OP_POPCOUNT)
        mpz_set_ui(out, mpz_sgn(a) ? mpn_popcount(mpz_limbs_read(a), (mp_size_t)mpz_size(a)) : 0);
    else
        mpz_set_ui(out, bits_of(a));
}

static unsigned fault_of(enum rule_op op, struct value a, struct value b)
{
    if ((op == OP_DIVIDE || op == OP_MODULO) && b.word == 0)
        return FAULT_ZERO_DIVISOR;
    const bool counts = op == OP_POWER || op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    return (counts && b.word < 0) || (op == OP_ISQRT && a.word < 0) ? FAULT_NEGATIVE : 0;
}

static unsigned operate_by_gmp(struct arena *arena, enum rule_op op, struct value a, struct value b,
                               struct value *result)
{
    struct work *work = arena->work;
    struct number_view views[2];
    mpz_srcptr x = value_integer(a, &views[0]);
    mpz_srcptr y = value_integer(b, &views[1]);
    const double bits = result_bits(op, x, y);
    /* There is room for the product of two heaps. */
    if (bits > 2 * log2(10) * (double)work->limits->digits + SPARE_BITS)
        return FAULT_OVERFLOW;
    charge(work, op, (size_t)bits, y);
    const struct number_mark mark = number_mark(work);
    mpz_ptr out = number_variable(work, (size_t)bits + GMP_NUMB_BITS);
    compute(out, op, x, y);
    *result = value_of_integer(arena, out);
    number_release(work, mark, NULL, 0);
    return 0;
}

unsigned value_operate(struct arena *arena, enum rule_op op, struct value a, struct value b,
                       struct value *result)
{
    unsigned faults = 0;
    if ((!a.big && !b.big) || op == OP_BOTH || op == OP_EITHER) {
        *result = value_of_word(word_operators[op](a.word, b.word, &faults));
        if (faults != FAULT_OVERFLOW)
            return faults;
    }
    if (op <= OP_UNEQUAL) {
        *result = value_of_word(word_operators[op](value_compare(arena->work, a, b), 0, &faults));
        return 0;
    }
    if (op == OP_MIN || op == OP_MAX) {
        *result = (value_compare(arena->work, a, b) < 0) == (op == OP_MIN) ? a : b;
        return 0;
    }
    faults = fault_of(op, a, b);
    return faults ? faults : operate_by_gmp(arena, op, a, b, result);
}
