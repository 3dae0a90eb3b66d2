/* The hunt for a rule's law. What it finds, or why it found nothing, is shared among requests. */
#pragma once

#include "language/tree.h"
#include "law/law.h"

enum law_question {
    QUESTION_OUTCOMES, /* where a move splits a state, a law of the values may be the answer */
    QUESTION_MISERE_OUTCOMES,
    QUESTION_VALUES,
};

/* Both are NULL if the allowance ran out first. They last until the request ends. */
struct hunt_result {
    const struct law *law; /* proved */
    const char *obstacle;  /* in plain words, such as "`gcd` is beyond the prover" */
};

/* An allowance with which a hunt always ends, after about a second at most. */
#define HUNT_TO_THE_END UINT64_MAX

/*
 * Hunts on for at most `allowance` steps, from where earlier calls and requests stopped. With 0 it
 * only looks at what is known, and never waits. The law that is found does not depend on the
 * allowances. `text` is the rule's source, which names its table.
 */
struct hunt_result law_hunt(struct work *work, const struct rule_tree *rule, struct span text,
                            enum law_question question, uint64_t allowance);
