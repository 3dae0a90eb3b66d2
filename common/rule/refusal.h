/* Refuses a rule that is past a request's limits: says how far it got, and what would help. */
#pragma once

#include "rule/fill.h"

enum {
    RULE_STEPS_PER_SEARCH = 100, /* for each unit of the request's search= */
};

struct rule_shortfall {
    uint64_t search; /* that the request had */
    bool lacks_memory;
    uint64_t solved; /* states */
    struct rule_survey survey;
    struct rule_estimate box;
};

noreturn void rule_refuse(struct work *work, struct rule_shortfall shortfall);
