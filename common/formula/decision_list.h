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
 * A condition that costs less than `bound`, or no text. The terms are those of the whole sample.
 * `hard` gets the rows that are left open by the best short beginning of a
 * condition, and by the best of twice that cost.
 */
struct snippet decision_list_fit(struct arena *arena, const struct terms *terms,
                                 const struct labelled_rows *rows, int bound,
                                 struct labelled_rows hard[HARD_PARTS]);
