/* Finds comparisons of two terms that are too costly to turn up by enumeration. */
#pragma once

#include "formula/decision_list.h"

/* Adds to the grammar, as features, a few comparisons that tell some of these rows apart. */
void mine_comparisons(struct grammar *grammar, struct arena *arena,
                      const struct labelled_rows *rows, int bound);
