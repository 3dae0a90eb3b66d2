/* Random choices among small integers, which is what these tests count in. */
#pragma once

#include <stdbool.h>

#include "../unit/random.h"

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define ONE_OF(array)    ((array)[draw(0, LENGTH_OF(array) - 1)])

/* From `least` to `most`, both included. */
static inline int draw(int least, int most)
{
    const int choices = most - least + 1;
    return least + (int)test_random_below((uint64_t)choices);
}

static inline bool one_in(int chances)
{
    return draw(1, chances) == 1;
}
