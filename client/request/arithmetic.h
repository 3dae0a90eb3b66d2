/* The arithmetic of a length and of a placeholder: names, numbers, + - * and ( ). */
#pragma once

#include "client/util/words.h"

struct arithmetic {
    struct span rest; /* what is still to be read */
    /* Gives the digits of a name, perhaps after a minus sign. Anything else fails the reading. */
    struct span (*look_up)(void *context, struct span name);
    void *context;
    bool is_product; /* a sum may stand only inside brackets, as in (n-1)*2 */
};

/* Reads as much as it can, and returns the value in decimal. Returns NULL at a fault. */
const char *arithmetic_evaluate(struct arithmetic *arithmetic);
