/* An arena is a list of chunks, which it fills in order. */
#include "base/arena.h"

#include <stdalign.h>

enum {
    FIRST_CHUNK_BYTES = 1024,
    USUAL_CHUNK_BYTES = 1 << 20, /* chunks double up to this size */
};

struct arena_chunk {
    struct arena_chunk *next;
    size_t size;
    uint64_t words[];
};

/* Goes on to the next chunk that has so many bytes, and makes one if there is none. */
static void open_chunk(struct arena *arena, size_t bytes)
{
    struct arena_chunk **link = arena->top.chunk ? &arena->top.chunk->next : &arena->first;
    size_t size = arena->top.chunk ? 2 * arena->top.chunk->size : FIRST_CHUNK_BYTES;
    while (*link && (*link)->size < bytes)
        link = &(*link)->next;
    if (!*link) {
        size = size < USUAL_CHUNK_BYTES ? size : USUAL_CHUNK_BYTES;
        size = size > bytes ? size : bytes;
        *link = work_allocate(arena->work, sizeof **link + size, 1);
        **link = (struct arena_chunk){.size = size};
    }
    arena->top = (struct arena_mark){*link, 0};
}

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        work_fail_memory(arena->work, SIZE_MAX);
    bytes = (bytes + alignof(uint64_t) - 1) & ~(alignof(uint64_t) - 1);
    if (!arena->top.chunk || bytes > arena->top.chunk->size - arena->top.used)
        open_chunk(arena, bytes);
    char *start = (char *)arena->top.chunk->words + arena->top.used;
    arena->top.used += bytes;
    return start;
}
