/* Numbers as digits in a numeration, and back, in time that is nearly linear in their length. */
#pragma once

#include "automata/numeration.h"

/* From the least significant, with no leading zero. It starts zeroed, and keeps its room. */
struct digits {
    uint8_t *at;
    size_t length;
    size_t capacity;
};

static inline unsigned digits_at(const struct digits *digits, size_t place)
{
    return place < digits->length ? digits->at[place] : 0;
}

/* Makes it so many zeros, for the caller to fill in and then trim. */
void digits_clear(struct work *work, struct digits *digits, size_t length);
void digits_trim(struct digits *digits);

/* Negative, zero or positive. Greedy numerals are in the order of their numbers. */
int digits_compare(const struct digits *a, const struct digits *b);

void digits_write(struct work *work, struct numeration numeration, struct number n,
                  struct digits *digits);
struct number digits_read(struct work *work, struct numeration numeration,
                          const struct digits *digits);
