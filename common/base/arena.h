/*
 * Memory that a request allocates in small pieces and releases many at a time, as from a stack. An
 * arena starts as {.work = work}. Whatever is left in it is freed when the request ends.
 */
#pragma once

#include "base/work.h"

/* A moment in an arena's life. A zeroed mark is its start. */
struct arena_mark {
    struct arena_chunk *chunk; /* the one in use */
    size_t used;               /* of its bytes */
};

struct arena {
    struct work *work;
    struct arena_chunk *first;
    struct arena_mark top;
};

/* Uninitialised memory, aligned for a pointer or a 64-bit number. It is never NULL. */
void *arena_allocate(struct arena *arena, size_t count, size_t size);

static inline struct arena_mark arena_mark(const struct arena *arena)
{
    return arena->top;
}

/* Drops all that was allocated since the mark. The arena keeps the room, and uses it again. */
static inline void arena_release(struct arena *arena, struct arena_mark mark)
{
    arena->top = mark;
}
