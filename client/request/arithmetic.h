/* The arithmetic of a length in --record and of a placeholder: names, numbers, + - * and ( ). */
#pragma once

#include <gmp.h>

#include "base/span.h"

struct arithmetic {
    struct span rest; /* what is still to be read */
    /* Gives the value of a name. If it returns false, the reading fails. */
    bool (*look_up)(void *context, struct span name, mpz_t value);
    void *context;
};

/* Takes the letters, digits and underscores off the start of `rest`. UTF-8 counts as letters. */
struct span arithmetic_take_name(struct span *rest);

/* Reads digits, perhaps after a minus sign. */
bool arithmetic_read_integer(struct span word, mpz_t value);

/* These read as much as they can. A product has sums only inside brackets, as in (n-1)*2. */
bool arithmetic_read_sum(struct arithmetic *arithmetic, mpz_t value);
bool arithmetic_read_product(struct arithmetic *arithmetic, mpz_t value);
