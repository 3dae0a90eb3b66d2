/* Private to number/: how a number of 2^64 or more is stored, in decimal, in binary or in both. */
#pragma once

#include "number/number.h"

struct big {
    struct span digits; /* without leading zeros; empty until known */
    char *buffer;       /* what `digits` points into, if it is ours */
    mpz_t integer;
    bool has_integer;
    bool pinned;
    uint64_t serial; /* how many were made before it, plus 1; 0 once it is released */
    size_t booked;
    struct big *next;
};

static inline bool big_is_text_only(const struct big *big)
{
    return big && !big->has_integer;
}

/* A new big with room for an integer of `bits` bits, or for `length` digits in its buffer. */
struct big *big_for_integer(struct work *work, size_t bits);
struct big *big_for_digits(struct work *work, size_t length);

/* Books more bytes, for as long as the big lasts. */
void big_book(struct work *work, struct big *big, size_t bytes);

/* The newest big, once it is filled in, as a number: a word if it turned out to fit one. */
struct number big_finish_integer(struct work *work, struct big *big);
struct number big_finish_digits(struct work *work, struct big *big, struct span digits);
