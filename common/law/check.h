/* The two halves of a law's proof: that every play ends, and that the law obeys the mex rule. */
#pragma once

#include "law/law.h"
#include "law/translate.h"

/* Why every play ends, such as "each move lowers n"; or NULL if no reason was found. */
const char *check_ending(struct automata *automata, const struct move_relations *moves,
                         const struct field *fields);

/* A short state that has a move to itself, such as "0/3"; or NULL. It only serves a message. */
const char *check_self_loop(struct automata *automata, const struct move_relations *moves);

/* A state at which a guess breaks the rule. The guess is wrong there, or one move further on. */
struct flaw {
    struct value state[RULE_MOST_WIDTH];
    struct value values[2]; /* with a value track: two numbers on it, which may be the wrong ones */
};

/*
 * Whether the guess obeys the mex rule at every state. If so, and if every play ends, the guess is
 * right everywhere, by induction on the longest play. Its automaton may come from anywhere, but
 * only by way of automaton_of_table().
 */
bool check_law(struct automata *automata, const struct move_relations *moves,
               const struct law *guess, struct flaw *flaw);
