/*
 * Gives each distinct sequence of *cells* (32-bit words) an id: 0, 1, ... in the order that they
 * are first seen.
 */
#pragma once

#include "number/number.h"

struct cell_span {
    const uint32_t *items;
    size_t count;
};

/* Starts zeroed. */
struct cell_list {
    uint32_t *items;
    size_t count;
    size_t capacity;
};

static inline void cell_list_add(struct work *work, struct cell_list *list, uint32_t cell)
{
    if (list->count == list->capacity)
        list->items = work_grow(work, list->items, &list->capacity, list->count + 1, sizeof cell);
    list->items[list->count++] = cell;
}

/* A word as one cell if it is small, and else as CELL_WIDE and its two halves. */
#define CELL_WIDE UINT32_MAX

static inline void cell_list_add_word(struct work *work, struct cell_list *list, uint64_t word)
{
    if (word >= CELL_WIDE) {
        cell_list_add(work, list, CELL_WIDE);
        cell_list_add(work, list, (uint32_t)(word >> 32));
    }
    cell_list_add(work, list, (uint32_t)word);
}

/* Takes such a word off the cells. */
static inline uint64_t cell_span_next_word(struct cell_span *cells)
{
    const uint32_t *items = cells->items;
    const size_t used = items[0] == CELL_WIDE ? 3 : 1;
    *cells = (struct cell_span){items + used, cells->count - used};
    return used == 1 ? items[0] : (uint64_t)items[1] << 32 | items[2];
}

static inline struct cell_span cell_list_span(const struct cell_list *list)
{
    return (struct cell_span){list->items, list->count};
}

struct interner_slot {
    uint32_t hash;
    uint32_t next_id; /* one more than its id; 0 in an empty slot */
};

/* Starts zeroed. */
struct interner {
    size_t count;
    uint32_t *cells;
    size_t cell_capacity;
    size_t *ends;
    size_t end_capacity;
    struct interner_slot *slots;
    size_t slot_count;
};

/* The sequence is new if the id is what `count` was. */
uint32_t interner_add(struct work *work, struct interner *interner, struct cell_span key);

/* Forgets every sequence. */
void interner_clear(struct interner *interner);

/* Valid until the next interner_add(). */
static inline struct cell_span interner_cells(const struct interner *interner, uint32_t id)
{
    const size_t start = id ? interner->ends[id - 1] : 0;
    return (struct cell_span){interner->cells + start, interner->ends[id] - start};
}

void cell_list_sort(struct cell_list *list);

/* Appends the length, and then the bytes. */
void cell_list_add_bytes(struct work *work, struct cell_list *list, const void *bytes,
                         size_t length);

/* Appends each as a word, and a larger one with its limbs too. */
void cell_list_add_numbers(struct work *work, struct cell_list *list, const struct number *numbers,
                           size_t count);
