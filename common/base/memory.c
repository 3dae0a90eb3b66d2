/* The account of limits.memory_mib. */
#include "base/memory.h"

#include <assert.h>

/* Books the bytes and returns 0, or returns by how much they would pass the limit. */
static size_t try_take(struct memory *memory, size_t bytes, size_t limit)
{
    size_t used = atomic_load(&memory->used);
    do {
        if (used + bytes > limit)
            return used + bytes - limit;
    } while (!atomic_compare_exchange_weak(&memory->used, &used, used + bytes));
    return 0;
}

bool memory_take(struct memory *memory, size_t bytes)
{
    const size_t limit = atomic_load(&memory->limit);
    if (bytes > limit)
        return false;
    for (;;) {
        const size_t excess = try_take(memory, bytes, limit);
        if (excess == 0)
            return true;
        if (!memory->reclaimer || !memory->reclaimer->reclaim(memory->reclaimer, excess))
            return false;
    }
}

void memory_overdraw(struct memory *memory, size_t bytes)
{
    atomic_fetch_add(&memory->used, bytes);
}

void memory_give(struct memory *memory, size_t bytes)
{
    assert(bytes <= atomic_load(&memory->used));
    atomic_fetch_sub(&memory->used, bytes);
}
