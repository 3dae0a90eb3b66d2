/* Proves or refutes a claim about a rule, such as loses(n%3 == 0), from the rule's law. */
#pragma once

#include "language/tree.h"
#include "law/law.h"

/* The states that a claim is about. */
struct claim_scope {
    const struct rule_tree *rule;
    struct value from;          /* the least that a free field may be */
    unsigned free_defaults;     /* a bit for each field that is free although it has a default */
    const struct formula *only; /* NULL to keep them all */
};

/*
 * Accepts those states, on the tracks of all their fields, with the other defaults filled in. It
 * fails the work as unsupported if a default or `only` has no automaton in this numeration.
 */
const struct automaton *claim_states(struct automata *automata, const struct claim_scope *scope);

enum claim_kind {
    CLAIM_LOSES,
    CLAIM_VALUE, /* it needs a law of the values */
};

enum claim_verdict {
    CLAIM_PROVED,
    CLAIM_REFUTED,
    CLAIM_UNDECIDED, /* the claim is beyond the prover, or would take too long */
};

struct claim_decision {
    enum claim_verdict verdict;
    const char *obstacle; /* why it is undecided */
    /*
     * All the fields of the least counterexample, of any size: by the largest free field, and then
     * in dictionary order. If that one costs too much to find, it is another with as few digits.
     * They last until the request ends.
     */
    struct value state[RULE_MOST_WIDTH];
};

/* It takes a fraction of a second at most. */
struct claim_decision claim_decide(struct work *work, const struct law *law,
                                   const struct claim_scope *scope, enum claim_kind kind,
                                   const struct formula *claim);
