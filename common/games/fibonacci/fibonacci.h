/* What the files of Fibonacci nim share. */
#pragma once

#include <assert.h>

#include "games/fibonacci/numeration.h"
#include "model/theory.h"

/* The `detail` of its rules. */
struct fibonacci_detail {
    struct factor_numeration numeration;
    struct table *values; /* NULL until a value is needed */
};

static inline struct factor_numeration *fibonacci_numeration(const struct rules *rules)
{
    return &((struct fibonacci_detail *)rules->detail)->numeration;
}

/* The limit that a take leaves. */
static inline struct number fibonacci_limit_after(struct work *work, const struct rules *rules,
                                                  struct number take)
{
    return factor_times(work, &fibonacci_numeration(rules)->factor, take);
}

/* A heap is N/LIMIT, or as an opening N alone. */
static inline bool fibonacci_is_opening(const struct part *part)
{
    return part->width == 1;
}

static inline struct number fibonacci_limit(const struct part *part)
{
    assert(!fibonacci_is_opening(part));
    return part->heaps[1];
}

/* The most that may be taken. It copies an opening's heap, so the fast paths do without it. */
static inline struct number fibonacci_most(struct work *work, const struct part *part)
{
    const struct number heap = part->heaps[0];
    if (!fibonacci_is_opening(part))
        return number_min(work, heap, fibonacci_limit(part));
    return number_is(heap, 0) ? heap : number_previous(work, heap);
}

/* In proof.c. The part has a move: the solver explains one that has none. */
void fibonacci_explain(struct work *work, const struct part *part);
void fibonacci_explain_misere(struct work *work, const struct part *part);

/* In totals.c: sums over the openings below a bound, for the theories' `total_below`. */
struct number fibonacci_total_losing(struct work *work, const struct rules *rules,
                                     struct number bound);
struct number fibonacci_total_least(struct work *work, const struct rules *rules,
                                    struct number bound);
struct number fibonacci_total_greatest(struct work *work, const struct rules *rules,
                                       struct number bound);
struct number fibonacci_total_least_misere(struct work *work, const struct rules *rules,
                                           struct number bound);
struct number fibonacci_total_greatest_misere(struct work *work, const struct rules *rules,
                                              struct number bound);
