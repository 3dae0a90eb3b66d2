/* The ways to work in a numeration, one for each range of K. Only numeration*.c include this. */
#pragma once

#include "games/fibonacci/numeration.h"

/* Each does the work of the numeration_ function of its name. */
struct numeration_method {
    struct term_place (*locate)(struct work *work, struct numeration *numeration, struct number n);
    /* NULL: `locate` tells. */
    bool (*is_term)(struct work *work, struct number n);
    struct number (*smallest)(struct work *work, struct numeration *numeration, struct number n);
    void (*clear_tails)(struct work *work, struct numeration *numeration, struct number n,
                        struct tail_sink *sink);
};

extern const struct numeration_method binary_method;     /* 1 <= K < 2 */
extern const struct numeration_method zeckendorf_method; /* 2 <= K < 5/2 */
extern const struct numeration_method walking_method;    /* any K from 2 */

static inline bool tail_is_clear(struct work *work, const struct numeration *numeration,
                                 struct number tail, struct number next_term)
{
    return number_less(work, factor_times(work, &numeration->factor, tail), next_term);
}

/* Hands the tail over unless it is too large, and says whether larger ones are wanted. */
static inline bool offer_tail(struct work *work, struct tail_sink *sink, struct number tail)
{
    return !number_less(work, sink->most, tail) && sink->accept(sink, tail);
}
