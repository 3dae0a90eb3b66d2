/* Rules that a theorem covers, with no need for an automaton of their values. */
#pragma once

#include "law/reader.h"

enum theorem_kind {
    THEOREM_NONE,
    THEOREM_SUBTRACT,
    THEOREM_OCTAL,
    THEOREM_MAXIMUM_NIM,
};

struct theorem {
    enum theorem_kind kind;
    const char *game; /* the built-in game with the same moves, such as "subtract:1-3,7"; or NULL */
    bool leaves_one_heap; /* each move does */
    bool is_by_take;      /* and they are in the order of their takes too */
    uint64_t floor;       /* the tokens that no move may take: the game is played on those above */

    /* Of maximum nim: accepts a heap, the least that a move leaves, and the most that one takes. */
    struct automaton reach;
    struct numeration numeration;
    /* Or else `run` is not 0, and that most is (rise * heap + offset) / run, but at least 0. */
    int64_t rise;
    int64_t offset;
    int64_t run;
};

/* The variables of that automaton. A heap with no move has itself, and 0. */
enum {
    REACH_HEAP,
    REACH_LEAST,
    REACH_TAKE
};

/* It is proved from the rule's moves. If no request has done that, and not `may_prove`, NULL. */
const struct theorem *theorem_of(struct law_reader *reader, bool may_prove);

/* In maximum_nim.c. */

struct number maximum_nim_value(struct law_reader *reader, const struct theorem *theorem,
                                struct number heap);

/* The one heap with this value that a move leaves, if there is one. */
bool maximum_nim_move(struct law_reader *reader, const struct theorem *theorem, struct number heap,
                      struct number value, struct number *left);

/*
 * Advances a heap of this value to the first from `least` on that has it too, if there is one. The
 * heap 0 stands for the least heap with the value.
 */
bool maximum_nim_follow(struct law_reader *reader, const struct theorem *theorem,
                        struct number value, struct number least, struct number *heap);
