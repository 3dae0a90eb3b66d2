/* A position, taken apart far enough to draw it and to name its heaps. */
#pragma once

#include "client/terminal/dialogue.h"

struct board_part {
    struct span word; /* that names the game */
    const struct game *game;
    const struct span *heaps; /* in plain decimal */
    size_t count;
    struct span limit; /* empty if there is none */
};

struct board {
    struct text position; /* which all the spans point into */
    bool misere;
    struct board_part *parts;
    size_t count;
    struct span *heaps; /* of all the parts */
};

/* Reads a position that the daemon accepts. On failure it has complained, and `board` is empty. */
bool board_read(struct board *board, struct dialogue *dialogue, struct span position);
void board_free(struct board *board);

/* What the part's game calls a heap. */
const char *board_noun(const struct board_part *part);

/* Part `number`, counted from 1, or NULL. An empty span is the first. */
const struct board_part *board_part(const struct board *board, struct span number);

/* Prints it. Heaps past the first `most_rows` are only counted. */
void board_draw(const struct board *board, size_t most_rows);
