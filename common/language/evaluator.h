/*
 * The plain evaluator. It walks the checked tree, and its arithmetic is that of the integers.
 *
 * It defines what the language means. Constants, claims and filters use it, and so does any state
 * past 64 bits. The machine in rule/ is much faster, and is tested against it.
 */
#pragma once

#include "language/factors.h"
#include "language/tree.h"

struct evaluator {
    struct arena arena;      /* all the results; a long loop marks and releases it */
    struct value *variables; /* the caller sets the state's fields, which come first */
    size_t width;            /* of those, for a message; 0 where there is no state */
    const struct field *fields;
    const char *subject; /* for a message, such as "the rule" */

    /* Private. */
    struct sieve sieve;
    mpz_ptr scratch;
};

struct evaluator evaluator_new(struct work *work, const char *subject, const struct field *fields,
                               size_t width, size_t variable_count);

/* A fault, such as a division by zero, fails the work with a message that names the state. */
struct value evaluate(struct evaluator *evaluator, const struct expression *expression);

/* Whether the number that it gives is not 0. It leaves nothing in the arena. */
bool evaluate_truth(struct evaluator *evaluator, const struct expression *expression);

/* Sets the fields after the first `given` to their defaults. */
void evaluate_defaults(struct evaluator *evaluator, size_t given);

/*
 * Calls `visit` with the result of each move of the state, in the rule's order, until it says
 * false. A result is a list of states, with its multisets sorted. It lasts only for that call.
 */
void evaluate_moves(struct evaluator *evaluator, const struct rule_tree *rule,
                    bool (*visit)(void *context, struct value result), void *context);
