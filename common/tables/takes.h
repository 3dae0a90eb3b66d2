/* The Grundy values of subtraction games. */
#pragma once

#include "tables/sequence.h"

struct take_range {
    uint32_t first;
    uint32_t last;
};

/* For a finite set: ranges that rise, do not touch and last as long as the request. */
struct sequence sequence_of_takes(const struct take_range *ranges, size_t count);

struct sequence sequence_of_square_takes(void);
struct sequence sequence_of_fibonacci_takes(void);
