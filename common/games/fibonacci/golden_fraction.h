/* 1 / phi in fixed point, for the golden ratio phi. */
#pragma once

#include "number/number.h"

/* 2^128 / phi, rounded down. */
#define GOLDEN_FRACTION_128                                                                        \
    ((__uint128_t)UINT64_C(0x9e3779b97f4a7c15) << 64 | UINT64_C(0xf39cc0605cedc834))

/* 2^point / phi to within 2, as a new variable. It costs half of what GMP's square root would. */
mpz_ptr golden_fraction(struct work *work, size_t point);
