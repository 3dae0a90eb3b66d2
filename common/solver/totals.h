/* Counts, totals and patterns over a bounded range of starts. */
#pragma once

#include "solver/starts.h"

/*
 * Each of these takes a walk at its first start. Unless it is const, the walk may be used up,
 * or be replaced by that of another game with the same answers.
 */

/* How many valid starts the range has. */
struct number totals_starts(struct starts *starts);

/* How many tuples it has, valid or not; or UINT64_MAX if they are more. */
uint64_t totals_size(const struct starts *starts);

/* Refuses the range at once if `steps` for each of them are past the search's budget. */
void totals_expect(const struct starts *starts, unsigned steps);

/* The measure of each start, added up. */
struct number totals_measure(struct starts *starts, enum measure measure);

/* The values of the starts. */
void totals_histogram(struct starts *starts, struct histogram *histogram);

/* Which sums of starts are to be counted. */
struct sum_query {
    struct number heaps;
    bool unordered;
    bool winning;
    bool misere;           /* each heap acts as the nim heap of its value */
    struct number modulus; /* 0 for none */
};

/* In sum_counts.c: how many such sums there are of the heaps of a histogram, which is used up. */
struct number totals_sums(struct histogram *histogram, const struct sum_query *query);
