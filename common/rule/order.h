/* An order of a box's states in which, as far as is known, each move leads to an earlier state. */
#pragma once

#include "language/tree.h"
#include "rule/lanes.h"

enum {
    RULE_MOST_TRENDS = 16,
};

/* The kinds of move that a search has met. A *trend* says which numbers fall, and which rise. */
struct rule_trends {
    struct rule_trend {
        uint16_t falls; /* a bit for each field, and above those one for their sum */
        uint16_t rises;
    } items[RULE_MOST_TRENDS];
    size_t count;
};

/* Adds the trend of a move, if it is new and there is room. */
void rule_trends_add(struct rule_trends *trends, size_t width, const int64_t *from,
                     const int64_t *to);

/* It compares states by one field after another. A zeroed one is the order of a dictionary. */
struct rule_order {
    uint8_t swaps[RULE_MOST_WIDTH]; /* the field that is compared i-th is i ^ swaps[i] */
    uint16_t downward;              /* bits as in a trend: a larger number comes first */
    uint16_t is_by_sum;             /* the sum is compared in the place of the first field */
};

static inline bool rule_same_order(struct rule_order a, struct rule_order b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline bool rule_is_dictionary_order(struct rule_order order)
{
    return rule_same_order(order, (struct rule_order){0});
}

/* Keeps the present order if it suits the trends, or if no order does. */
struct rule_order rule_choose_order(struct rule_order present, const struct rule_trends *trends,
                                    size_t width);

/* A box, as it is swept in some order. A *position* in the sweep is a state, or else in a gap. */
struct rule_course {
    struct rule_order order;
    uint64_t extents[RULE_MOST_WIDTH];
};

/* The number of its positions, or UINT64_MAX. */
uint64_t rule_course_length(const struct rule_course *course, size_t width);

/* Positions that follow each other, and whose states are progressions. */
struct rule_run {
    struct rule_column states[RULE_MOST_WIDTH];
    uint64_t length;
    bool is_gap; /* they lie outside the box */
};

/* The longest run that starts at a position. */
struct rule_run rule_course_run(const struct rule_course *course, size_t width, uint64_t position);

/* Goes on to the next state. The order must not be by sum. */
void rule_course_step(const struct rule_course *course, size_t width, int64_t *state);
