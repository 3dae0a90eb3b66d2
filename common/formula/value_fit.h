/* Fits an expression to the values of the sample. */
#pragma once

#include "formula/terms.h"

/*
 * Returns an expression that costs less than `bound`, or a snippet with no text. The terms must
 * have results for the whole sample.
 */
struct snippet value_fit(struct grammar *grammar, struct arena *arena, const struct terms *terms,
                         int bound);
