/* Seeded random numbers: the same for the same seed, on every machine and with every GMP. */
#pragma once

#include "number/number.h"

struct random {
    uint64_t state;
};

/* From 0 to bound - 1, for a bound of at least 1. */
struct number random_below(struct work *work, struct random *random, struct number bound);
