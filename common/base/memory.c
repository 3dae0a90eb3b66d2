/* The account of limits.memory_mib. */
#include "base/memory.h"

#include <assert.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/param.h>
#include <sys/resource.h>

enum {
    MAPPED_AT_START = 16 * MIB, /* the program, its libraries and its stack */
    PROGRAM_BYTES = 4 * MIB,    /* what is resident of those, and buffers that nobody books */
    KEPT_BY_THREAD = 2 * MIB,   /* so that GMP reuses the scratch space for a million digits */
    MOST_UNTRIMMED = 4 * MIB,
    LEAST_MAPPING_BYTES = 128 * 1024,
};

size_t memory_address_space(void)
{
    struct rlimit all = {.rlim_cur = RLIM_INFINITY};
    struct rlimit data = all;
    getrlimit(RLIMIT_AS, &all);
    getrlimit(RLIMIT_DATA, &data);
    return MIN(all.rlim_cur, data.rlim_cur);
}

/* GMP aborts if malloc fails, so a quarter is left for what nobody books: stacks, and holes. */
size_t memory_limit_for(size_t memory_mib)
{
    const size_t space = memory_address_space();
    const size_t usable = (space - MIN(space / 2, MAPPED_AT_START)) / 4 * 3;
    return MIN(memory_mib * MIB, usable);
}

/* A trim is slow, so it waits until this much has been freed. */
static size_t untrimmed_bytes(size_t limit)
{
    return MIN(limit / 32, MOST_UNTRIMMED);
}

/* Left alone, glibc raises both thresholds as it sees large blocks freed, to 64 MiB a thread. */
size_t memory_prepare_process(size_t memory_mib, size_t threads)
{
    const size_t bytes = memory_limit_for(memory_mib);
    const size_t kept = MIN(KEPT_BY_THREAD, bytes / 8 / threads);
    mallopt(M_MMAP_THRESHOLD, (int)MAX(kept / 2, LEAST_MAPPING_BYTES));
    mallopt(M_TRIM_THRESHOLD, (int)kept);
    /* Each further arena maps 64 MiB of address space. */
    mallopt(M_ARENA_MAX, memory_address_space() == SIZE_MAX ? (int)threads + 1 : 1);
    return bytes - threads * kept - untrimmed_bytes(bytes) - MIN(PROGRAM_BYTES, bytes / 2);
}

bool memory_take(struct memory *memory, size_t bytes)
{
    const size_t limit = atomic_load(&memory->limit);
    size_t used = atomic_load(&memory->used);
    do {
        if (bytes > limit || used > limit - bytes)
            return false;
    } while (!atomic_compare_exchange_weak(&memory->used, &used, used + bytes));
    return true;
}

void memory_overdraw(struct memory *memory, size_t bytes)
{
    atomic_fetch_add(&memory->used, bytes);
}

void memory_unbook(struct memory *memory, size_t bytes)
{
    assert(bytes <= atomic_load(&memory->used));
    atomic_fetch_sub(&memory->used, bytes);
}

void memory_give(struct memory *memory, size_t bytes)
{
    atomic_fetch_add(&memory->freed, bytes);
    memory_unbook(memory, bytes);
}

bool memory_needs_trim(const struct memory *memory, size_t bytes)
{
    const size_t freed = memory->freed;
    const size_t padding = memory->reclaimer ? memory->reclaimer->padding : 0;
    const size_t provided = padding / PADDING_BYTES * (PADDING_BYTES - PAGE_BYTES);
    return freed > untrimmed_bytes(memory->limit) + provided &&
           memory_shortfall(memory, freed + bytes) > 0;
}

/* The count falls only afterwards, so that no other thread goes on while the pages are resident. */
void memory_trim(struct memory *memory)
{
    size_t freed = memory->freed;
    const size_t trimmed = freed;
    malloc_trim(0);
    while (!atomic_compare_exchange_weak(&memory->freed, &freed, freed - MIN(trimmed, freed)))
        continue;
}

static size_t excess(size_t limit, size_t bytes)
{
    return bytes > limit ? bytes - limit : 0;
}

size_t memory_shortfall(const struct memory *memory, size_t bytes)
{
    return excess(memory->limit, memory->used + bytes);
}

/* The idle bytes are read first, so that an eviction in between errs towards too little. */
size_t memory_needed(const struct memory *memory)
{
    const size_t idle = memory->reclaimer ? memory->reclaimer->idle_bytes : 0;
    const size_t used = memory->used;
    return used - MIN(idle, used);
}

size_t memory_deficit(const struct memory *memory, size_t bytes)
{
    return excess(memory->limit, memory_needed(memory) + bytes);
}

bool memory_reclaim(struct memory *memory, size_t bytes)
{
    if (memory_deficit(memory, bytes) > 0)
        return false;
    if (memory->reclaimer)
        memory->reclaimer->reclaim(memory->reclaimer, memory_shortfall(memory, bytes));
    return true;
}
