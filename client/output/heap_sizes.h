/* {before}, {after} and a rule's {take}. The size of a rule's heap is its first number. */
#pragma once

#include "syntax/syntax.h"

struct heap_sizes;

/* Finds the heaps of a request that has been answered, once for all its moves. `games` lists the
 * names. */
struct heap_sizes *heap_sizes_new(struct span request, struct span names);
void heap_sizes_free(struct heap_sizes *sizes);

/* Appends them in plain decimal, joined by commas. A heap that is left as two gives both pieces. */
void heap_sizes_append(struct heap_sizes *sizes, const struct move_words *move, bool after,
                       struct text *out);

/* Appends the heap's size less those of the pieces that it leaves. That may be negative. */
void heap_sizes_append_take(struct heap_sizes *sizes, const struct move_words *move,
                            struct text *out);
