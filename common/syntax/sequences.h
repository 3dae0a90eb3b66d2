/* The lists and strings of a rule's states, as requests spell them. */
#pragma once

#include "model/shape.h"

/* Collects the items of one list or string after another. It starts as {.work = work}. */
struct item_buffer {
    struct work *work;
    int64_t *items;
    size_t count;
    size_t capacity;
};

/* Adds the number that the word spells, within limits.heaps. */
void item_buffer_add(struct item_buffer *buffer, struct span numeral);

/* The items so far, as the number of that field. The buffer is then empty. */
struct number item_buffer_intern(struct item_buffer *buffer, const struct rules *rules,
                                 size_t field);

/* Reads one field of a heap, of whatever kind the shape says: 7, [3, 1, 2] or "abca". */
struct number field_read(struct item_buffer *buffer, const struct rules *rules, size_t field,
                         struct span word);
