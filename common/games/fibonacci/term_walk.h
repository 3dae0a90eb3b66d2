/* Two ways to walk the terms of a numeration with K >= 2. Each keeps its place for the request. */
#pragma once

#include "games/fibonacci/numeration.h"

/* numeration_locate(), by whichever is cheaper. Fails with `limit` if neither would do. */
struct term_place term_walk_locate(struct work *work, struct numeration *numeration,
                                   struct number n);

/* What a walk from 1 to some number takes, roughly. */
struct walk_cost {
    double steps;
    double bytes;
};

/* About how many terms are at most 10^log10_n, and never far too few. */
double terms_up_to(const struct factor *factor, double log10_n);

/* log10 K */
double factor_log10(const struct factor *factor);

/* By runs of evenly spaced terms, which is best while n / K is small. */
struct walk_cost term_runs_cost(const struct factor *factor, struct number n);
bool term_runs_cover(const struct term_runs *runs, struct number n);
struct term_place term_runs_locate(struct work *work, struct numeration *numeration,
                                   struct number n);

/* Term by term in either direction, holding only the last few, which is best for a huge n. */
struct walk_cost term_window_cost(const struct factor *factor, struct number n);
struct term_place term_window_locate(struct work *work, struct numeration *numeration,
                                     struct number n);
