/* Draws a position: a row of tokens for each heap. */
#pragma once

#include "client/terminal/board.h"

/* Prints it. Heaps past the first `most_rows` are only counted. */
void draw_board(const struct board *board, size_t most_rows);
