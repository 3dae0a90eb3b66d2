/* Bouton's theory of nim heaps, in normal and misere play. Any sum of Grundy values follows it. */
#pragma once

#include "number/number.h"

struct nim_sum {
    struct number total; /* the xor */
    size_t large;        /* how many values exceed 1 */
    bool misere;
};

/* The sum of every `stride`-th value among `count`, in time linear in their lengths. */
struct nim_sum nim_sum_of(struct work *work, const struct number *values, size_t count,
                          size_t stride, bool misere);

/* The Grundy value, under the sum's convention: 0 exactly when the player to move loses. */
struct number nim_sum_value(const struct nim_sum *sum);

/* What one of the values must become, the others staying, to leave a losing sum. */
struct number nim_sum_target(struct work *work, const struct nim_sum *sum, struct number value);

/*
 * Whether the xor is so much longer than a nim heap that the heap cannot cancel it. Asking first
 * spares a copy of one huge xor for each of many small heaps.
 */
bool nim_sum_dwarfs(const struct nim_sum *sum, struct number heap);
