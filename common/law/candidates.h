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
    bool is_periodic; /* it is guessed from periods, and not learned */
    unsigned share;   /* of the hunt's steps, beside the others' */
};

/* In the order in which to try them, with those of one numeration together. */
struct law_candidates {
    struct law_candidate items[MOST_CANDIDATES];
    size_t count;
};

/* Fills the list and returns NULL; or says why there is no use in a hunt. */
const char *candidates_list(struct work *work, const struct linear_rule *rule,
                            enum law_question question, struct law_candidates *list);
