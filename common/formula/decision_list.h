/* Fits a condition that tells two sets of rows apart. */
#pragma once

#include "formula/terms.h"

struct labelled_rows {
    struct row_set
        with[2]; /* the rows where the condition must fail, and those where it must hold */
};

enum {
    HARD_PARTS = 2
};

/*
 * Returns a condition that costs less than `bound`, or a snippet with no text. The terms must have
 * results for the whole sample.
 *
 * `hard` gets the rows that a short list fails to decide. hard[0] is for the best list within a
 * fixed small cost, and hard[1] for the best within twice that cost.
 */
struct snippet decision_list_fit(struct arena *arena, const struct terms *terms,
                                 const struct labelled_rows *rows, int bound,
                                 struct labelled_rows hard[HARD_PARTS]);
