/* Copies what one request has worked out into a shared table, where it lasts for later requests. */
#pragma once

#include "automata/automaton.h"
#include "tables/table.h"

static inline void *keep_bytes(struct work *work, struct table *table, const void *bytes,
                               size_t size)
{
    return size > 0 ? memcpy(table_resize(work, table, NULL, size, 1), bytes, size) : NULL;
}

/* The string may be NULL. */
static inline const char *keep_string(struct work *work, struct table *table, const char *string)
{
    return keep_bytes(work, table, string, string ? strlen(string) + 1 : 0);
}

static inline struct automaton keep_automaton(struct work *work, struct table *table,
                                              struct automaton a)
{
    a.next = keep_bytes(work, table, a.next, (size_t)a.states * a.letters * sizeof *a.next);
    a.outputs = keep_bytes(work, table, a.outputs, a.states * sizeof *a.outputs);
    return a;
}
