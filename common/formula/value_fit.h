/* Fits an expression to the values of the sample. */
#pragma once

#include "formula/terms.h"

/* An expression that costs less than `bound`, or no text. The terms are those of the whole sample.
 */
struct snippet value_fit(struct grammar *grammar, struct arena *arena, const struct terms *terms,
                         int bound);
