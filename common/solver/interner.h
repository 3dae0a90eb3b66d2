/* Numbers each distinct sequence of cells, from 0 in the order that they are first seen. */
#pragma once

#include "base/work.h"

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

/* Valid until the next interner_add(). */
static inline struct cell_span interner_cells(const struct interner *interner, uint32_t id)
{
    const size_t start = id ? interner->ends[id - 1] : 0;
    return (struct cell_span){interner->cells + start, interner->ends[id] - start};
}

void cell_list_sort(struct cell_list *list);
