/* {before} and {after}: the sizes of the heaps that a move takes from. */
#pragma once

#include "syntax/syntax.h"

struct heap_sizes;

/* Finds the heaps of a request that has been answered, once for all its moves. */
struct heap_sizes *heap_sizes_new(struct span request);
void heap_sizes_free(struct heap_sizes *sizes);

/* Appends them in plain decimal, joined by commas. A heap that is left as two gives both pieces. */
void heap_sizes_append(struct heap_sizes *sizes, const struct move_words *move, bool after,
                       struct text *out);
