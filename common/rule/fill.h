/*
 * Solves a whole box of states in order, as one would by hand.
 *
 * That is many times quicker than a search from the top, unless the search needs only a few of the
 * states. Neither can be known beforehand. So the search earns *credit* by its steps, and the fill
 * runs only while its credit would pay for all that it has left to do.
 */
#pragma once

#include "rule/losers.h"
#include "tables/takes.h"

/* Some work, and the states that it got through. */
struct rule_pace {
    uint64_t steps;
    uint64_t states;
};

/* How far the fill of one memo has come. It lies in the table's state, and starts zeroed. */
struct rule_fill {
    uint64_t credit;           /* that earlier requests have left */
    struct rule_course course; /* in dictionary order, its first extent grows as it is needed */
    uint64_t position;
    struct rule_pace done;
    size_t faults; /* states that it has skipped, since they fault or loop */

    struct rule_window *windows; /* that its walker keeps */

    /* Blocks grow while they succeed. After a failure, ever more states are solved singly. */
    size_t lanes;
    uint64_t singles;
    uint64_t singles_left;

    /* For a subtraction game. */
    bool is_other_game;
    struct rule_losers losers;
    uint64_t listed;          /* the heaps for which `takes` are all the takes */
    struct take_range *takes; /* NULL if they are too few or too regular to be worth it */
    size_t take_count;
};

/* One request's hold on a fill. `source` is the rule's text. */
struct rule_filler *rule_filler_new(struct rule_tools tools, struct rule_fill *fill,
                                    struct span source);

/* Gives it credit for the steps of a search. `horizon` is as below. */
void rule_filler_earn(struct rule_filler *filler, const struct rule_survey *survey, int64_t horizon,
                      uint64_t steps);

/*
 * Fills a little more of the box around what the search has met, if that is due, and says whether
 * it did. If the request goes through all the starts up to some number, that is the `horizon`, and
 * else it is INT64_MAX. The request has `budget` steps left.
 */
bool rule_filler_run(struct rule_filler *filler, const struct rule_survey *survey, int64_t horizon,
                     uint64_t budget);

/* What that whole box would take, for a refusal. */
struct rule_estimate {
    double bytes;
    double usual_steps; /* that it would take if each state had few moves */
    double fraction;    /* of its states, that are done */
    uint64_t steps;     /* that those took, if the fill did most of them; else 0 */
};

struct rule_estimate rule_filler_estimate(const struct rule_filler *filler,
                                          const struct rule_survey *survey);
