/* The Walsh-Hadamard transform, which rates every mask of bits at once. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/*
 * Turns the count of each value into, for each mask, the count of those with an even number of its
 * bits less that of the others. The size is a power of two, and the counts add up to an int32_t.
 */
static inline void walsh_transform(int32_t *counts, size_t size)
{
    for (size_t bit = 1; bit < size; bit *= 2)
        for (size_t low = 0; low < size; low = (low + bit + 1) & ~bit) {
            const int32_t high = counts[low + bit];
            counts[low + bit] = counts[low] - high;
            counts[low] += high;
        }
}
