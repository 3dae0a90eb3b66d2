/*
 * A set of small values, made for finding the least one missing. It is an array of words: the count
 * of its leading full words, and then its bits. It starts zeroed, and its last word is never full.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    VALUE_SET_WORD = 64,
};

/* The length of a set whose values are at most this. */
static inline size_t value_set_words(size_t largest)
{
    return 3 + largest / VALUE_SET_WORD;
}

/* These two are for plain bits, without the count. */
static inline void value_bits_add(uint64_t *bits, size_t value)
{
    bits[value / VALUE_SET_WORD] |= UINT64_C(1) << value % VALUE_SET_WORD;
}

static inline void value_bits_remove(uint64_t *bits, size_t value)
{
    bits[value / VALUE_SET_WORD] &= ~(UINT64_C(1) << value % VALUE_SET_WORD);
}

static inline void value_set_count_full(uint64_t *set)
{
    while (set[1 + set[0]] == UINT64_MAX)
        set[0]++;
}

static inline void value_set_add(uint64_t *set, size_t value)
{
    value_bits_add(set + 1, value);
    value_set_count_full(set);
}

/* Adds the values of two arrays of plain bits, in which none exceeds `largest`. */
static inline void value_set_unite(uint64_t *set, const uint64_t *a, const uint64_t *b,
                                   size_t largest)
{
    for (size_t i = set[0]; i <= largest / VALUE_SET_WORD; i++)
        set[1 + i] |= a[i] | b[i];
    value_set_count_full(set);
}

/* The least value that is in none of the three sets, which may be the same. */
static inline size_t value_set_mex(const uint64_t *a, const uint64_t *b, const uint64_t *c)
{
    size_t i = a[0] > b[0] ? a[0] : b[0];
    i = 1 + (i > c[0] ? i : c[0]);
    while ((a[i] | b[i] | c[i]) == UINT64_MAX)
        i++;
    return (i - 1) * VALUE_SET_WORD + (size_t)__builtin_ctzll(~(a[i] | b[i] | c[i]));
}
