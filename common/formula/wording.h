/* Writes terms, tests of them and decision lists in the rule language. */
#pragma once

#include "formula/terms.h"

enum test_kind {
    TEST_EQUAL,   /* term == constant */
    TEST_AT_MOST, /* term <= constant */
    TEST_IN,      /* term - constant is the place of a bit of `set` */
};

/* A test of a term, or its negation. */
struct literal {
    const struct term *term;
    enum test_kind kind;
    int32_t constant;
    uint64_t set;
    bool is_negated;
};

enum {
    MOST_LITERALS = 3
};

/* A step of a decision list. All its literals but the last are called guards. */
struct decision {
    struct literal literals[MOST_LITERALS];
    size_t count;
    bool label;     /* of the rows on which all the literals hold */
    bool is_choice; /* the other rows under the guards have the other label */
};

static inline int constant_cost(int64_t constant)
{
    return (int)bit_length(constant, 0, NULL);
}

/* Whether the set is three or more numbers in a row, and so is written as a range. */
static inline bool is_range(uint64_t set)
{
    const uint64_t run = set >> __builtin_ctzll(set);
    return run >= 7 && (run & (run + 1)) == 0;
}

struct snippet term_snippet(struct work *work, const struct term *term);

/* The snippet plus a constant. With no text, it is the constant alone. */
struct snippet snippet_plus(struct work *work, struct snippet snippet, int64_t constant);

const char *literal_text(struct work *work, struct literal literal);

/* The same for an equality or a bound of the literal's term less `other`, which may be NULL. */
const char *comparison_text(struct work *work, struct literal literal, const struct term *other);

/* The step, followed by the rest of its list. With no rest, all other rows have the other label. */
struct snippet step_snippet(struct work *work, const struct decision *step, struct snippet rest);
