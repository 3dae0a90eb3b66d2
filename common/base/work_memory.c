/*
 * A request's memory. Small pieces come from a scratch space, and large ones are blocks on a list.
 * Each block is booked with the account before it is allocated, and all are freed together.
 */
#include "base/work_private.h"

#include <assert.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_IN_SCRATCH = SCRATCH_BYTES / 4,
    FIRST_CAPACITY = 3,
    BYTES_PER_STEP = 4, /* fresh pages cost a fault each */
};

struct work_block {
    LIST_ENTRY(work_block) link;
    size_t bytes;
    unsigned depth; /* how many calls of work_apart() it was first allocated within */
    alignas(max_align_t) char content[];
};

size_t work_held_bytes(const struct work *work)
{
    return work->booked + work->built_bytes + work->found_bytes + work->input_bytes +
           work->reply->length - work->reply_start;
}

/* Frees the blocks of the innermost work_apart(); or outside any, all blocks. */
static void free_blocks(struct work *work)
{
    for (struct work_block *block = LIST_FIRST(&work->blocks), *next = NULL; block; block = next) {
        next = LIST_NEXT(block, link);
        if (block->depth == work->depth) {
            const size_t bytes = block->bytes;
            LIST_REMOVE(block, link);
            free(block);
            work_unbook(work, bytes);
        }
    }
}

void work_free_memory(struct work *work)
{
    free_blocks(work);
    if (work->booked > 0)
        work_unbook(work, work->booked);
}

static bool is_within_budget(const struct work *work, size_t held, size_t bytes)
{
    const size_t most = work->budget->memory ? work->budget->memory : work->memory->limit;
    return bytes <= most && held <= most - bytes;
}

bool work_can_hold(const struct work *work, size_t bytes)
{
    return is_within_budget(work, work_held_bytes(work), bytes);
}

void work_fail_memory(struct work *work, size_t bytes)
{
    work->is_crowded = work->found_bytes > 0 &&
                       is_within_budget(work, work_held_bytes(work) - work->found_bytes, bytes);
    const size_t setting = work->limits->memory_mib;
    if (memory_limit_for(setting) < setting * MIB)
        work_fail(work, ERROR_LIMIT,
                  "the request needs more memory than the limit on address space, %zu MiB, leaves",
                  memory_address_space() / MIB);
    work_fail_limit(work, &work->limits->memory_mib, "the request needs more than");
}

void work_fail_system(struct work *work)
{
    work_fail(work, ERROR_BUSY, "the system has no memory to give just now");
}

/*
 * Evicts tables or waits for memory, and returns when it is worth trying again. Otherwise it fails.
 */
static void seek_room(struct work *work, size_t bytes)
{
    work_expect_long(work);
    if (!work_can_hold(work, bytes))
        work_fail_memory(work, bytes);
    if (memory_reclaim(work->memory, bytes))
        return;
    struct sharing *sharing = work->budget->sharing;
    const enum error_code error =
        sharing ? sharing->await_memory(sharing, work_held_bytes(work), bytes) : ERROR_LIMIT;
    if (error == ERROR_LIMIT)
        work_fail_memory(work, bytes);
    if (error != ERROR_NONE)
        work_fail(work, error, "other work holds too much of limits.memory_mib = %zu just now",
                  work->limits->memory_mib);
    work_check(work);
}

void work_take(struct work *work, size_t bytes)
{
    while (!work_can_hold(work, bytes) || !memory_take(work->memory, bytes))
        seek_room(work, bytes);
    if (!work_is_on_loop(work) && memory_needs_trim(work->memory, 0))
        memory_trim(work->memory);
}

void work_reserve_reply(struct work *work, size_t bytes)
{
    const size_t growth = text_growth(work->reply, bytes);
    while (!work_can_hold(work, growth) || memory_shortfall(work->memory, growth) > 0)
        seek_room(work, growth);
    if (!work_is_on_loop(work) && memory_needs_trim(work->memory, growth))
        memory_trim(work->memory);
    if (!text_reserve(work->reply, bytes))
        work_fail_system(work);
}

void work_book(struct work *work, size_t bytes)
{
    if (work_can_hold(work, bytes))
        work_charge(work, bytes / BYTES_PER_STEP);
    work_take(work, bytes);
    work->booked += bytes;
}

void work_unbook(struct work *work, size_t bytes)
{
    assert(bytes <= work->booked);
    memory_give(work->memory, bytes);
    work->booked -= bytes;
}

void *work_malloc(struct work *work, size_t bytes)
{
    work_book(work, bytes);
    void *memory = malloc(bytes);
    if (!memory)
        work_fail_system(work);
    return memory;
}

static size_t aligned_size(struct work *work, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        work_fail_memory(work, SIZE_MAX);
    return (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

OUT_OF_LINE void *work_resize(struct work *work, void *array, size_t count, size_t size)
{
    struct work_block *old = array ? (struct work_block *)array - 1 : NULL;
    const size_t old_bytes = old ? old->bytes : 0;
    const unsigned depth = old ? old->depth : work->depth;
    const size_t bytes = sizeof *old + aligned_size(work, count, size);
    if (bytes > old_bytes)
        work_book(work, bytes - old_bytes);
    else
        work_unbook(work, old_bytes - bytes);

    if (old)
        LIST_REMOVE(old, link);
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the header makes it nonzero */
    struct work_block *block = realloc(old, bytes);
    if (!block) {
        free(old);
        work_fail_system(work);
    }
    block->bytes = bytes;
    block->depth = depth;
    LIST_INSERT_HEAD(&work->blocks, block, link);
    return block->content;
}

void *work_allocate(struct work *work, size_t count, size_t size)
{
    const size_t bytes = aligned_size(work, count, size);
    if (bytes > work->free_length) {
        if (bytes > LARGEST_IN_SCRATCH)
            return work_resize(work, NULL, bytes, 1);
        work->free_start = work_resize(work, NULL, SCRATCH_BYTES, 1);
        work->free_length = SCRATCH_BYTES;
    }
    char *start = work->free_start;
    work->free_start += bytes;
    work->free_length -= bytes;
    return start;
}

/* What work_apart() puts back. */
struct outer_state {
    struct cleanup guard;
    struct work *work;
    const struct cleanup *cleanups;
    struct number_store *numbers;
    char *free_start;
    size_t free_length;
};

static void drop_inner_memory(struct cleanup *guard)
{
    const struct outer_state *outer = (const struct outer_state *)guard;
    struct work *work = outer->work;
    work_unwind(&work->cleanups, outer->cleanups);
    free_blocks(work);
    work->depth--;
    work->numbers = outer->numbers;
    work->free_start = outer->free_start;
    work->free_length = outer->free_length;
}

void work_apart(struct work *work, void (*task)(struct work *, void *), void *argument)
{
    struct outer_state *outer = work_allocate(work, 1, sizeof *outer);
    *outer = (struct outer_state){
        .work = work,
        .cleanups = work->cleanups,
        .numbers = work->numbers,
        .free_start = work->free_start,
        .free_length = work->free_length,
    };
    work_guard(work, &outer->guard, drop_inner_memory);
    work->depth++;
    work->numbers = NULL;
    work->free_length = 0;
    task(work, argument);
    work_unguard(work);
    drop_inner_memory(&outer->guard);
}

void *work_allocate_zeroed(struct work *work, size_t count, size_t size)
{
    void *memory = work_allocate(work, count, size);
    return memset(memory, 0, count * size);
}

void *work_grow(struct work *work, void *array, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return array;
    const size_t old_bytes = *capacity * size;
    const size_t room = count + count / 2 + FIRST_CAPACITY;
    void *movable = old_bytes > LARGEST_IN_SCRATCH ? array : NULL;
    void *larger = aligned_size(work, room, size) > LARGEST_IN_SCRATCH
                       ? work_resize(work, movable, room, size)
                       : work_allocate(work, room, size);
    *capacity = room; /* only now, since the array may outlive an attempt that fails */
    return array && !movable ? memcpy(larger, array, old_bytes) : larger;
}

const char *work_vformat(struct work *work, const char *format, va_list arguments)
{
    const size_t size = text_format_length(format, arguments) + 1;
    work_charge(work, 200 + size);
    char *string = work_allocate(work, size, 1);
    (void)vsnprintf(string, size, format, arguments);
    return string;
}

const char *work_format(struct work *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *string = work_vformat(work, format, arguments);
    va_end(arguments);
    return string;
}
