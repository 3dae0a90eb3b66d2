/* An expression in the names of a game's state: a claim, or the test of only(...). */
#pragma once

#include "language/evaluator.h"
#include "model/shape.h"

struct state_formula {
    const struct formula *formula;
    struct field fields[RULE_MOST_WIDTH];
    struct evaluator evaluator;
};

/* `word` is the whole call, such as "only(a <= b)". */
const struct formula *state_formula_read(struct work *work, const struct shape *shape,
                                         struct span word);

/* Makes it ready to be evaluated. NULL gives NULL. */
struct state_formula *state_formula_new(struct work *work, const struct shape *shape,
                                        const struct formula *formula);

/*
 * The expression's value for a component, valid until the next call. The search's budget pays for
 * it.
 */
struct value state_formula_at(struct state_formula *formula, const struct part *state);

/* Whether the heaps are a position of their game, and each passes the filter, if there is one. */
bool state_is_admitted(struct work *work, struct state_formula *filter, struct part *heaps);
