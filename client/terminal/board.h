/* A position or a game, as the verb `describe` tells it. The client knows no more of any game. */
#pragma once

#include "client/terminal/dialogue.h"

struct board_part {
    struct span game;         /* the word that names it */
    const struct span *heaps; /* as a reply writes them */
    size_t count;

    struct span noun;  /* what the game calls a heap */
    struct span names; /* what a rule calls a heap's numbers, as a list; else empty */
    struct span rule;  /* these two are for people to read */
    struct span move_help;
    size_t width;     /* the most numbers in a heap */
    size_t start;     /* the numbers in a start */
    bool pair;        /* a part is two piles, in either order */
    bool independent; /* each heap is a game of its own */
    bool limited;     /* a heap's second number is the most that may be taken */
    bool leaves;      /* a move says what it leaves, and not what it takes */
};

struct board {
    struct text reply; /* which all the spans point into */
    struct span position;
    bool misere;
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

/* Heap `number`, counted from 1, or an empty span. */
struct span board_heap(const struct board_part *part, struct span number);

/* The first number of a heap, which is its only one in most games. */
static inline struct span board_size(struct span heap)
{
    struct span others;
    span_cut(heap, '/', &heap, &others);
    return heap;
}
