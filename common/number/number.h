/*
 * Natural numbers of any size, immutable and passed by value.
 *
 * Below 2^64 a number is always a machine word. A larger one is decimal text, a GMP integer or
 * both: each form is made only when an operation needs it. Every operation charges the work before
 * it runs, and its result lasts until the request ends or number_release() drops it.
 */
#pragma once

#include <stdio.h> /* before gmp.h, which looks for it */

#include <gmp.h>

#include "base/work.h"

struct number {
    uint64_t word;   /* UINT64_MAX when big, so that it reads as the value, saturated */
    struct big *big; /* NULL for a word */
};

static inline struct number number_of(uint64_t word)
{
    return (struct number){word, NULL};
}

static inline bool number_is_word(struct number n)
{
    return n.big == NULL;
}

static inline bool number_is(struct number n, uint64_t word)
{
    return n.word == word && !n.big;
}

/* Private: what the inline functions below leave to number.c, where a word will not do. */
OUT_OF_LINE int number_wide_compare(struct work *work, struct number a, struct number b);
OUT_OF_LINE struct number number_wide_add(struct work *work, struct number a, struct number b);
OUT_OF_LINE struct number number_wide_subtract(struct work *work, struct number a, struct number b);
OUT_OF_LINE struct number number_wide_multiply(struct work *work, struct number a, struct number b);
OUT_OF_LINE struct number number_wide_divide(struct work *work, struct number a,
                                             struct number divisor);
OUT_OF_LINE uint64_t number_wide_residue(struct work *work, struct number a, uint64_t divisor);

/* Unlike MIN, it evaluates each argument once. */
static inline uint64_t word_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline int word_compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* Negative, zero or positive, as a is less than, equal to or greater than b. */
static inline int number_compare(struct work *work, struct number a, struct number b)
{
    if (a.big && b.big)
        return number_wide_compare(work, a, b);
    return a.big || b.big ? word_compare(!b.big, !a.big) : word_compare(a.word, b.word);
}

static inline bool number_less(struct work *work, struct number a, struct number b)
{
    return a.big && b.big ? number_compare(work, a, b) < 0 : a.word < b.word || (b.big && !a.big);
}

static inline bool number_equal(struct work *work, struct number a, struct number b)
{
    return a.big && b.big ? number_compare(work, a, b) == 0 : a.word == b.word && a.big == b.big;
}

static inline struct number number_min(struct work *work, struct number a, struct number b)
{
    return number_less(work, b, a) ? b : a;
}

static inline struct number number_max(struct work *work, struct number a, struct number b)
{
    return number_less(work, a, b) ? b : a;
}

/* Adding or subtracting a word leaves decimal text unconverted. Subtraction needs a >= b. */
static inline struct number number_add(struct work *work, struct number a, struct number b)
{
    uint64_t sum = 0;
    return a.big || b.big || __builtin_add_overflow(a.word, b.word, &sum)
               ? number_wide_add(work, a, b)
               : number_of(sum);
}

static inline struct number number_subtract(struct work *work, struct number a, struct number b)
{
    return a.big || b.big || a.word < b.word ? number_wide_subtract(work, a, b)
                                             : number_of(a.word - b.word);
}

static inline struct number number_next(struct work *work, struct number n)
{
    return number_add(work, n, number_of(1));
}

static inline struct number number_previous(struct work *work, struct number n)
{
    return number_subtract(work, n, number_of(1));
}

/* In time linear in the lengths of the terms. */
struct number number_sum(struct work *work, const struct number *terms, size_t count);

static inline struct number number_multiply(struct work *work, struct number a, struct number b)
{
    uint64_t product = 0;
    return a.big || b.big || __builtin_mul_overflow(a.word, b.word, &product)
               ? number_wide_multiply(work, a, b)
               : number_of(product);
}

/* Rounds down. The divisor is not 0. A residue by a word comes straight from decimal text. */
static inline struct number number_divide(struct work *work, struct number a, struct number divisor)
{
    if (number_is(divisor, 1))
        return a;
    return a.big || divisor.big || divisor.word == 0 ? number_wide_divide(work, a, divisor)
                                                     : number_of(a.word / divisor.word);
}

static inline uint64_t number_residue(struct work *work, struct number a, uint64_t divisor)
{
    return a.big || divisor == 0 ? number_wide_residue(work, a, divisor) : a.word % divisor;
}

struct number number_modulo(struct work *work, struct number a, struct number divisor);

/* n itself if the modulus is 0. */
static inline struct number number_reduce(struct work *work, struct number n, struct number modulus)
{
    return number_is(modulus, 0) ? n : number_modulo(work, n, modulus);
}

/* Reduced in that way. The caller sees to it that the result is not too long to make. */
struct number number_power_modulo(struct work *work, struct number base, struct number exponent,
                                  struct number modulus);

static inline struct number number_power(struct work *work, struct number base,
                                         struct number exponent)
{
    return number_power_modulo(work, base, exponent, number_of(0));
}

/* The x below the modulus with n x = 1, modulo it. The two have no common factor. */
struct number number_inverse(struct work *work, struct number n, struct number modulus);

/* n (n + 1) / 2. */
static inline struct number number_triangle(struct work *work, struct number n)
{
    return number_divide(work, number_multiply(work, n, number_next(work, n)), number_of(2));
}

/* F(index), which the caller knows to have fewer than `bits` bits. */
struct number number_fibonacci(struct work *work, size_t index, size_t bits);

/* The square root, rounded down. */
struct number number_root(struct work *work, struct number n);

struct number number_xor(struct work *work, struct number a, struct number b);
struct number number_and(struct work *work, struct number a, struct number b);

/* The length in binary; 0 for 0. */
size_t number_bits(struct work *work, struct number n);
bool number_bit(struct work *work, struct number n, size_t index);

/* The length in decimal, without converting: exact for a word or text, else at most 1 too few. */
size_t number_digits_at_least(struct number n);

/* The base-10 logarithm of n > 0, good to about 15 significant digits, without converting. */
double number_log10(struct number n);

/* The digits of a number that is only text so far. Else empty. */
struct span number_unconverted(struct number n);

/* Plain decimal. */
OUT_OF_LINE struct span number_decimal(struct work *work, struct number n);

/* The same, ended by a NUL. */
const char *number_string(struct work *work, struct number n);

/* For a message. Past 40 digits it is cut, as in "12345678...87654321 (90 digits)". */
OUT_OF_LINE const char *number_brief(struct work *work, struct number n);

/* From decimal digits, which are not copied and must outlast the number. */
struct number number_from_digits(struct work *work, struct span digits);

/* Private to number/: a request's big numbers, from its first one on. */
struct number_store {
    struct cleanup cleanup;
    struct work *work;
    struct big *newest; /* each leads to the one made before it */
    struct big *pinned; /* those that a release has passed over */
    uint64_t made;
    size_t headroom;            /* booked for GMP's temporaries */
    struct reply_blank *blanks; /* the latest first */
    size_t blank_bytes;
};

/*
 * A long loop drops the numbers of each round: it takes a mark, and releases all that was made
 * since, but for the `count` numbers in `kept` and those that are pinned. A mark is only a count of
 * the numbers made before it, so marks may be released in any order, and again. A released number
 * must not be used: that is asserted where it is read, and the sanitizers see every such use.
 */
struct number_mark {
    uint64_t made;
};

static inline struct number_mark number_mark(const struct work *work)
{
    return (struct number_mark){work->numbers ? work->numbers->made : 0};
}

OUT_OF_LINE void number_wide_release(struct work *work, struct number_mark mark,
                                     const struct number *kept, size_t count);

static inline void number_release(struct work *work, struct number_mark mark,
                                  const struct number *kept, size_t count)
{
    if (work->numbers)
        number_wide_release(work, mark, kept, count);
}

/* Keeps a number until the request ends: for one that must outlive a caller's loop. */
void number_pin(struct number n);

/* For math/, where an algorithm is better said in GMP's own terms. */

/* Space for a read-only GMP view of a word. */
struct number_view {
    mpz_t integer;
    mp_limb_t limb;
};

/* The number as a read-only GMP integer, valid while the number and the view are. */
OUT_OF_LINE mpz_srcptr number_integer(struct work *work, struct number n, struct number_view *view);

/* A copy of a non-negative GMP integer. */
struct number number_from_integer(struct work *work, mpz_srcptr integer);

/* A GMP variable of value 0, booked for `bits` bits. It is freed as a number would be. */
mpz_ptr number_variable(struct work *work, size_t bits);

/* Pays for a GMP product, quotient or root of about `bits` bits, and books GMP's scratch space. */
void number_charge_product(struct work *work, size_t bits);

/* What that costs. */
size_t number_product_steps(size_t bits);
