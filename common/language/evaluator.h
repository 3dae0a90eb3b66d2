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
    struct factor_table factors;

    /* Private. */
    struct value *pending; /* a stack of the items of the comprehensions that are being made */
    size_t pending_count;
    size_t pending_capacity;
    uint64_t kept; /* how many of those ever pointed into the arena */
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

/* The rest is private to the evaluator's files. */

/* Fails with a message such as "at the state 5, the rule divides by zero". */
noreturn void evaluator_fail(const struct evaluator *evaluator, enum error_code code,
                             const char *format, ...) PRINTF_LIKE(3);

struct value evaluator_operate(struct evaluator *evaluator, enum rule_op op, struct value a,
                               struct value b);

/* In functions.c: room for a sequence, and the result of a function whose operands are known. */
struct value *evaluator_new_items(struct evaluator *evaluator, size_t length);
struct value evaluator_sorted(struct evaluator *evaluator, struct value sequence);
struct value evaluator_call(struct evaluator *evaluator, const struct expression *call,
                            const struct value *operands);
