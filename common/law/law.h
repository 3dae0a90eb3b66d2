/* A law: an automaton that gives the outcome or the value of every state of a rule. */
#pragma once

#include "automata/automaton.h"

enum law_kind {
    LAW_OUTCOMES,     /* the output is OUTPUT_P or OUTPUT_N */
    LAW_SMALL_VALUES, /* the output is the one bit 1 << value */
    LAW_VALUE_TRACK,  /* it accepts the state with its value, which has the track `width` */
    LAW_WEIGHT_TRACK, /* the same, but that track holds a digit 1 and then `value` zeros */
};

enum {
    OUTPUT_P = 1, /* which is also the output of the small value 0 */
    OUTPUT_N = 2,
    OUTPUT_UNKNOWN = 4, /* of a sum of two N states */
};

/* The state's fields have the tracks 0 to width - 1. The automaton has them all, used or not. */
struct law {
    enum law_kind kind;
    bool is_misere; /* only with LAW_OUTCOMES */
    size_t width;
    struct numeration numeration;
    struct automaton automaton;
    const char *ending; /* why every play ends, such as "each move lowers n" */
};

static inline bool law_has_value_track(const struct law *law)
{
    return law->kind == LAW_VALUE_TRACK || law->kind == LAW_WEIGHT_TRACK;
}

/* The law's automaton, with these variables for the fields, and `value` for a value track. */
const struct automaton *law_at(struct automata *automata, const struct law *law,
                               const uint32_t *fields, size_t value);

/* That the value track of this variable stands for the value 0. */
const struct automaton *law_value_is_zero(struct automata *automata, const struct law *law,
                                          size_t value);

/* Accepts the states that are P, under a law of any kind. */
const struct automaton *law_losers(struct automata *automata, const struct law *law);

/*
 * What the law says of a sum of `count` states, whose fields are the `variables`, one state after
 * another. Outputs are as in the law, but an outcome may be OUTPUT_UNKNOWN. A value track becomes
 * that of the variable `value`, and the two variables after that one must be free.
 */
const struct automaton *law_of_sum(struct automata *automata, const struct law *law,
                                   const uint32_t *variables, size_t count, size_t value);
