/* Newton's method on x^2 + x = 1. It needs no division, since 1 / (2x + 1) is (2x + 1) / 5. */
#include "games/fibonacci/golden_fraction.h"

enum {
    CONSTANT_POINT = 128,
    GUARD_BITS = 4, /* an error e becomes 1.35 e^2, which these make a fraction of the last place */
};

mpz_ptr golden_fraction(struct work *work, size_t point)
{
    mpz_ptr result = number_variable(work, point);
    if (point <= CONSTANT_POINT) {
        const __uint128_t constant = GOLDEN_FRACTION_128;
        mpz_import(result, 1, 1, sizeof constant, 0, 0, &constant);
        mpz_fdiv_q_2exp(result, result, CONSTANT_POINT - point);
        return result;
    }
    const struct number_mark mark = number_mark(work);
    const size_t half = point / 2 + GUARD_BITS;
    const mpz_srcptr x = golden_fraction(work, half);
    mpz_ptr step = number_variable(work, 2 * half + GMP_NUMB_BITS);
    number_charge_product(work, point);

    mpz_setbit(result, half);
    mpz_sub(step, result, x);
    mpz_mul_2exp(step, step, half);
    mpz_submul(step, x, x);      /* 1 - x - x^2 */
    mpz_addmul_ui(result, x, 2); /* 2x + 1 */
    mpz_mul(step, step, result);
    mpz_fdiv_q_2exp(step, step, 3 * half - point);
    mpz_fdiv_q_ui(step, step, 5);

    mpz_mul_2exp(result, x, point - half);
    mpz_add(result, result, step);
    number_release(work, mark, NULL, 0);
    return result;
}
