/* A position or a game, as the verb `describe` tells it. The client knows no more of any game. */
#pragma once

#include "client/terminal/dialogue.h"

struct board_part {
    struct span game;         /* the word that names it */
    const struct span *heaps; /* as a reply writes them */
    size_t count;

    struct span noun;  /* what the game calls a heap */
    struct span names; /* of a state's fields, as a list */
    struct span rule;  /* these two are for people to read */
    struct span move_help;
    size_t width; /* the most numbers in a heap */
    size_t start; /* the numbers in a start */
    bool pair;    /* a part is two piles, in either order */
    bool limited; /* a heap's second number is the most that may be taken */
    bool leaves;  /* a move says what it leaves, and not what it takes */
};

struct board {
    struct text reply; /* which all the spans point into */
    struct span position;
    bool misere;
    bool has_sequences; /* some rule has a list or a string in its states */
    bool has_strings;
    struct board_part *parts;
    size_t count;
    struct span *heaps; /* of all the parts */
};

/*
 * Reads a position, or a game without heaps, whose words must then outlast the board. On failure
 * it has complained. Call board_free() either way.
 */
bool board_read(struct board *board, struct dialogue *dialogue, struct span words);
void board_free(struct board *board);

/* Part `number`, counted from 1, or NULL. An empty span is the first. */
const struct board_part *board_part(const struct board *board, struct span number);

/* The mark to put around a move in a sentence. A string has double quotes of its own. */
static inline char board_quote(const struct board *board)
{
    return board->has_strings ? '\'' : '"';
}

/* Appends a heap. Under a rule, a whole state of several fields is written as in "a=3 b=5". */
void board_append_state(struct text *out, const struct board_part *part, struct span state);
