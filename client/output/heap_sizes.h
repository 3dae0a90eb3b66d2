/* {before}, {after} and a rule's {take}. The size of a rule's heap is its first number. */
#pragma once

#include "number/decimal.h"
#include "syntax/syntax.h"

/* Set the first two. The heaps are found when one is first wanted, once for all the moves. */
struct heap_sizes {
    struct span request; /* which has been answered */
    struct span games;   /* from link_list_games() */

    struct span *heaps;  /* of all the parts */
    size_t *first_heaps; /* of each part */
    size_t heap_count;
    size_t part_count;
    struct text reply; /* these two hold the last size */
    char digits[DECIMAL_WORD_SPACE];
};

void heap_sizes_free(struct heap_sizes *sizes);

/* Appends them in plain decimal, joined by commas. A heap that is left as two gives both pieces. */
void heap_sizes_append(struct heap_sizes *sizes, const struct move_words *move, bool after,
                       struct text *out);

/* Appends the heap's size less those of the pieces that it leaves. That may be negative. */
void heap_sizes_append_take(struct heap_sizes *sizes, const struct move_words *move,
                            struct text *out);
