/*
 * What a request may spend on trying moves and positions one by one. It is a count, not a time, so
 * that a request gets the same reply on every machine.
 */
#pragma once

#include "model/game.h"

enum {
    DEFAULT_SEARCH = 40000000, /* a few seconds */
};

struct search_budget {
    uint64_t steps;
};

struct allowance {
    struct work *work;
    uint64_t spent;
};

/* From the request's search=, or 0 for the default. */
void allowance_set(struct work *work, uint64_t steps);

noreturn void allowance_fail(const struct allowance *allowance);

static inline uint64_t allowance_size(const struct allowance *allowance)
{
    return allowance->work->search ? allowance->work->search->steps : DEFAULT_SEARCH;
}

static inline void allowance_spend(struct allowance *allowance, uint64_t steps)
{
    work_charge(allowance->work, 20 * steps);
    allowance->spent += steps;
    if (allowance->spent > allowance_size(allowance))
        allowance_fail(allowance);
}

/* For one try of a part outside a search: the steps, and more if its heaps are many or long. */
void allowance_spend_on(struct allowance *allowance, uint64_t steps, const struct part *part);
