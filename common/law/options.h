/* Walks through the moves of a state of any size, in the rule's order. */
#pragma once

#include "law/reader.h"

/* A key of the rule's order: a variable's number, or else a constant. */
struct order_key {
    bool is_variable;
    uint32_t number;
};

/* The moves of one piece of the linear form, of which no two leave the same. */
struct option_set {
    struct automaton automaton; /* its output is what the law says of the result */
    const struct order_key *keys;
    size_t key_count;
    const uint32_t *results;
    size_t part_count;
};

struct option_sets {
    uint32_t name; /* as a derivation */
    const struct option_set *items;
    size_t count;
    size_t width;
    size_t label; /* the variable of a law's value track, or of the take. Later ones are free */
    struct numeration numeration;
};

/* Which of a state's moves are wanted. With neither a law nor takes, all are. */
struct option_query {
    const struct number *heap;
    const struct law *law; /* only the moves to `value` */
    struct number value;
    const struct number *takes; /* only those that take one of these from a state of one number */
    size_t take_count;
};

/*
 * The automata that serve such a query. Only its law matters, and whether it has takes. This fails
 * as unsupported if the rule is not linear.
 */
const struct option_sets *law_option_sets(struct law_reader *reader, struct option_query query);

/* A walk starts zeroed. It may be begun again, and then reuses its memory. */
struct option_walk {
    /* The move in hand. A law of the outcomes may not know whether a split wins. */
    struct number *pieces;
    size_t piece_count;
    bool is_sure;

    /* Private. */
    size_t piece_capacity;
    struct law_reader *reader;
    struct option_query query;
    struct digits fields[RULE_MOST_WIDTH];
    const struct option_sets *sets;
    size_t sets_opened;
    struct option_cursor *queue; /* in the order of their moves */
    struct option_cursor *idle;
    bool has_move; /* the queue's first is the move in hand */
};

void option_walk_begin(struct option_walk *walk, struct law_reader *reader,
                       struct option_query query);

/* False after the last move. Two pieces of the linear form may give the same result. */
bool option_walk_next(struct option_walk *walk);

static inline void states_swap(struct number *a, struct number *b, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        const struct number first = a[i];
        a[i] = b[i];
        b[i] = first;
    }
}

/* Whether a move leaves these states. If none does in their order, they are put in the first's. */
bool law_find_option(struct law_reader *reader, const struct number *heap, struct number *pieces,
                     size_t count);
