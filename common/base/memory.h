/*
 * The account of limits.memory_mib, which buffers, work and tables share. Any thread may use it.
 *
 * The limit is on resident memory, and free() alone does not lower that: malloc keeps the pages. So
 * the account also counts the bytes that were freed. Before those and the booked bytes together
 * pass the limit, memory_trim() returns the free pages to the system.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define MIB ((size_t)1 << 20)

/*
 * What a cache books for each allocation, beyond its size. One page is for the page that it pins.
 * The rest is for freed memory: a trim takes longer with more allocations, so it must come less
 * often.
 */
enum {
    PAGE_BYTES = 4096,
    PADDING_BYTES = PAGE_BYTES + PAGE_BYTES / 4,
};

/* A cache that can give memory back. */
struct reclaimer {
    void (*reclaim)(struct reclaimer *self, size_t wanted);
    atomic_size_t idle_bytes; /* how much it could */
    atomic_size_t padding;    /* the part of that which is booked for pinned and freed pages */
};

struct memory {
    atomic_size_t used;
    atomic_size_t limit;
    atomic_size_t freed;         /* since the last trim */
    struct reclaimer *reclaimer; /* may be NULL; set before threads start */
};

/* What `ulimit -v` and `ulimit -d` allow this process, or SIZE_MAX. */
size_t memory_address_space(void);

/* The limit for an account: this setting, or less if the address space would not hold it. */
size_t memory_limit_for(size_t memory_mib);

/*
 * Sets up malloc for a process with this setting and so many working threads. Returns what is left
 * for the account, beside the program itself and the free memory that malloc may keep.
 */
size_t memory_prepare_process(size_t memory_mib, size_t threads);

/* Books the bytes if they fit under the limit. */
bool memory_take(struct memory *memory, size_t bytes);

/* Books the bytes whether they fit or not. */
void memory_overdraw(struct memory *memory, size_t bytes);

/* Unbooks bytes that are being freed. */
void memory_give(struct memory *memory, size_t bytes);

/* Unbooks bytes that were only set aside, and never allocated. */
void memory_unbook(struct memory *memory, size_t bytes);

/* Whether freed pages could take the process past the limit, once so many more bytes are booked. */
bool memory_needs_trim(const struct memory *memory, size_t bytes);

/* Returns the free pages to the system. It may take milliseconds. */
void memory_trim(struct memory *memory);

/* What is booked, less what the cache could give back. */
size_t memory_needed(const struct memory *memory);

/* By how much so many more bytes would pass the limit. */
size_t memory_shortfall(const struct memory *memory, size_t bytes);

/* The same, if the cache gave back all that it could. */
size_t memory_deficit(const struct memory *memory, size_t bytes);

/* Evicts until they fit, which may take long. If that would not be enough, it evicts nothing. */
bool memory_reclaim(struct memory *memory, size_t bytes);
