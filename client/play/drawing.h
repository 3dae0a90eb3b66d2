/* Draws a position: a row of tokens for each heap. */
#pragma once

#include "client/play/board.h"

/* Prints it. Heaps past the first `most_rows` are only counted. */
void drawing_print(const struct board *board, size_t most_rows);
