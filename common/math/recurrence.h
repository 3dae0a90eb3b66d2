/* Finds a linear recurrence with which a sequence ends. */
#pragma once

#include "base/work.h"

enum {
    RECURRENCE_LONGEST = 512,
    RECURRENCE_SPARE_TERMS =
        4, /* besides the two for each coefficient, which any terms would fit */
};

/* From the term `first` on, x(j) = coefficients[0] x(j - 1) + coefficients[1] x(j - 2) + ... */
struct recurrence {
    int64_t *coefficients;
    size_t length; /* 0 if there is none */
    size_t first;
};

/* The shortest with integer coefficients that has its spare terms, from the earliest term. */
struct recurrence recurrence_find(struct work *work, const uint32_t *terms, size_t count);

/* The term that follows these, of which there are as many as it has coefficients. */
__int128_t recurrence_next(const struct recurrence *recurrence, const uint32_t *terms);
