/* Finds and proves the period of a game's values. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The values of heaps 0, 1, ... `length` - 1. */
struct value_array {
    const void *items;
    size_t length;
    size_t width; /* of an item: that of uint16_t or of uint32_t */
};

static inline uint32_t value_array_at(const struct value_array *values, size_t heap)
{
    return values->width == sizeof(uint16_t) ? ((const uint16_t *)values->items)[heap]
                                             : ((const uint32_t *)values->items)[heap];
}

/* The theorem by which a repetition that lasts long enough lasts for ever. */
enum period_theorem {
    PERIOD_UNPROVABLE,
    PERIOD_OF_TAKES,          /* a value depends on the `longest_take` values before it */
    PERIOD_OF_SPLITS,         /* Guy and Smith's, for octal games */
    PERIOD_OF_UNEQUAL_SPLITS, /* the same, where the pieces of a split must differ */
};

struct period_test {
    enum period_theorem theorem;
    size_t longest_take;
};

/* G(n + length) = G(n) for every n from `start` on. A length of 0 means that none is known. */
struct table_period {
    size_t start;
    size_t length;
};

/* The least start and length, if these values are enough to prove them. Linear in time. */
struct table_period period_find(const struct value_array *values, struct period_test test);

/* A number of values from which period_find() is sure to prove this period. */
size_t period_proof_length(struct table_period period, struct period_test test);
