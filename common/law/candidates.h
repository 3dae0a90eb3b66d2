/* The forms of law that a hunt tries. */
#pragma once

#include "law/hunt.h"
#include "rule/linear.h"

enum {
    MOST_NUMERATIONS = 7,
    MOST_CANDIDATES = 3 * MOST_NUMERATIONS + 1,
};

struct law_candidate {
    struct numeration numeration;
    enum law_kind kind;
    bool is_periodic;
    unsigned share; /* of the hunt's steps, beside the others' */
};

/* Lists them in the order in which to try them, with those of one numeration together. */
size_t candidates_list(struct work *work, const struct linear_rule *rule,
                       enum law_question question, struct law_candidate *candidates);

/* Whether some move may leave several states. */
bool candidates_may_split(const struct linear_rule *rule);
