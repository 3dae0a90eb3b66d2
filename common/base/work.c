/*
 * The life of a request: its start, its budget, its memory and its ends.
 *
 * A request pays for its work in *steps*. work_charge() only counts them down, and calls
 * work_check() about once a millisecond. That is where a request is paused, cancelled, deferred or
 * timed out. Every end is a longjmp to work_run(), or to the innermost work_try(), which passes on
 * what it may not catch. *Guards* are run as the jump passes them, and *cleanups* when the request
 * or its work_apart() ends.
 */
#include "base/work.h"

#include <assert.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    STEPS_BETWEEN_CHECKS = 1000000,
    SCRATCH_BYTES = 32 * 1024, /* small requests live in it, and book nothing */
    LARGEST_IN_SCRATCH = SCRATCH_BYTES / 4,
    FIRST_CAPACITY = 3,
    BYTES_PER_STEP = 4, /* fresh pages cost a fault each */
};

struct work_block {
    struct work_block *next;
    struct work_block **link; /* the pointer that points here */
    size_t bytes;
    unsigned depth; /* how many calls of work_apart() it was first allocated within */
    alignas(max_align_t) char content[];
};

static uint64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * CLOCK_SECOND + (uint64_t)now.tv_nsec;
}

uint64_t clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

const char *error_name(enum error_code code)
{
    static const char *const names[ERROR_CODE_COUNT] = {
        [ERROR_NONE] = "none",
        [ERROR_SYNTAX] = "syntax",
        [ERROR_UNKNOWN] = "unknown",
        [ERROR_INVALID] = "invalid",
        [ERROR_UNSUPPORTED] = "unsupported",
        [ERROR_LIMIT] = "limit",
        [ERROR_TIMEOUT] = "timeout",
        [ERROR_BUSY] = "busy",
        [ERROR_INTERNAL] = "internal",
    };
    return names[code];
}

void work_init(struct work *work, struct memory *memory)
{
    *work = (struct work){.memory = memory, .scratch = malloc(SCRATCH_BYTES)};
    if (!work->scratch)
        abort();
}

void work_destroy(struct work *work)
{
    free(work->scratch);
}

static void begin(struct work *work)
{
    const uint64_t quick_steps = work->budget->quick_steps;
    work->steps_left = quick_steps ? (int64_t)quick_steps : STEPS_BETWEEN_CHECKS;
    work->steps_granted = (uint64_t)work->steps_left;
    work->last_step = UINT64_MAX;
    work->built_bytes = 0;
    work->found_bytes = 0;
    work->is_crowded = false;
    work->numbers = NULL;
    work->search = NULL;
    work->batch_game = NULL;
    work->error = ERROR_NONE;
    work->limit = NULL;
    work->is_slip = false;
    work->reply_start = work->reply->length;
    work->reply_clear = 0;
    work->finish_reply = NULL;
    work->free_start = work->scratch;
    work->free_length = SCRATCH_BYTES;
}

/* Runs and removes the cleanups of a stack, down to `kept`. */
static void unwind(struct cleanup **stack, const struct cleanup *kept)
{
    while (*stack != kept) {
        struct cleanup *cleanup = *stack;
        *stack = cleanup->next;
        cleanup->run(cleanup);
    }
}

static enum work_end finish(struct work *work, enum work_end end)
{
    if (end != WORK_DONE)
        work->reply->length = work->reply_start;
    unwind(&work->guards, NULL);
    unwind(&work->cleanups, NULL);
    while (work->blocks) {
        struct work_block *block = work->blocks;
        work->blocks = block->next;
        free(block);
    }
    if (work->booked > 0)
        work_unbook(work, work->booked);
    return end;
}

static enum work_end run_once(struct work *work, void (*task)(struct work *, void *),
                              void *argument)
{
    begin(work);
    if (setjmp(work->escape))
        return finish(work, work->end);
    task(work, argument);
    work->error = ERROR_NONE; /* work_try() may have caught one */
    work->limit = NULL;
    if (work->finish_reply)
        work->finish_reply(work);
    return finish(work, WORK_DONE);
}

enum work_end work_run(struct work *work, void (*task)(struct work *, void *), void *argument)
{
    work->started = 0;
    const enum work_end end = run_once(work, task, argument);
    return work->is_crowded ? run_once(work, task, argument) : end;
}

static noreturn void leave(struct work *work, enum work_end end)
{
    work->end = end;
    longjmp(work->escape, 1);
}

/*
 * Makes the next work_check() come no later than `last_step`. Returns the steps that it held back.
 */
static int64_t withhold_steps(struct work *work)
{
    if (work->steps_granted <= work->last_step)
        return 0;
    const int64_t excess = (int64_t)(work->steps_granted - work->last_step);
    work->steps_granted = work->last_step;
    work->steps_left -= excess;
    return excess;
}

static bool ends_normally(struct work *work, void (*task)(struct work *, void *), void *argument)
{
    if (setjmp(work->escape))
        return false;
    task(work, argument);
    return true;
}

static bool can_be_caught(const struct work *work)
{
    return work->end == WORK_FAILED && !work->is_crowded && work_steps(work) <= work->last_step &&
           work->error <= ERROR_LIMIT;
}

enum try_end work_try(struct work *work, uint64_t steps, void (*task)(struct work *, void *),
                      void *argument)
{
    jmp_buf outer_escape;
    memcpy(outer_escape, work->escape, sizeof outer_escape);
    const struct cleanup *outer_guards = work->guards;
    const uint64_t outer_last_step = work->last_step;
    if (steps < outer_last_step - work_steps(work))
        work->last_step = work_steps(work) + steps;
    const int64_t withheld = withhold_steps(work);

    const bool is_done = ends_normally(work, task, argument);

    const bool is_spent = work_steps(work) > work->last_step;
    memcpy(work->escape, outer_escape, sizeof outer_escape);
    unwind(&work->guards, outer_guards);
    work->last_step = outer_last_step;
    if (work->budget->quick_steps) { /* work_check() refills any other budget */
        work->steps_granted += (uint64_t)withheld;
        work->steps_left += withheld;
    }
    if (is_done)
        return TRY_DONE;
    if (!can_be_caught(work))
        leave(work, work->end);
    return is_spent ? TRY_SPENT : TRY_FAILED;
}

void work_fail_again(struct work *work)
{
    leave(work, WORK_FAILED);
}

void work_fail(struct work *work, enum error_code code, const char *format, ...)
{
    assert(code != ERROR_NONE);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(work->message, sizeof work->message, format, arguments);
    va_end(arguments);
    work->error = code;
    work->limit = NULL;
    leave(work, WORK_FAILED);
}

static noreturn void fail_at(struct work *work, enum error_code code, const size_t *limit,
                             const char *cause)
{
    work->error = code;
    work->limit = limit_setting_of(work->limits, limit);
    (void)snprintf(work->message, sizeof work->message, "%.500s limits.%s = %zu", cause,
                   work->limit->name, *limit);
    leave(work, WORK_FAILED);
}

void work_fail_limit(struct work *work, const size_t *limit, const char *format, ...)
{
    char cause[sizeof work->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail_at(work, ERROR_LIMIT, limit, cause);
}

void work_expect_long(struct work *work)
{
    if (work_is_on_loop(work))
        leave(work, WORK_DEFERRED);
}

static size_t held_bytes(const struct work *work)
{
    return work->booked + work->built_bytes + work->found_bytes + work->input_bytes +
           work->reply->length - work->reply_start;
}

/*
 * Returns the processor time that the request has used. So no kind of waiting counts: not for a
 * worker, a table, memory or a core. A small request never comes here, and reads no clock.
 */
static uint64_t await_turn(struct work *work, uint64_t steps)
{
    struct sharing *sharing = work->budget->sharing;
    if (sharing)
        sharing->await_turn(sharing, held_bytes(work), steps);
    const uint64_t now = read_clock(CLOCK_THREAD_CPUTIME_ID);
    if (work->started == 0)
        work->started = now;
    return now - work->started;
}

OUT_OF_LINE void work_check(struct work *work)
{
    if (work_steps(work) > work->last_step) {
        /* The steps that are refused are never taken, so they count as a single one. */
        work->steps_left = (int64_t)(work->steps_granted - work->last_step) - 1;
        work_fail(work, ERROR_LIMIT, "the attempt ran out of steps");
    }
    if (work->budget->quick_steps) {
        if (work->steps_left < 0)
            leave(work, WORK_DEFERRED);
        return;
    }
    const uint64_t steps = work->steps_left < 0 ? (uint64_t)-work->steps_left : 0;
    /* The steps cannot be interrupted, so none is begun if even a fast machine would be late. */
    const uint64_t shortest = steps / 2;
    const uint64_t allowed = work->limits->request_seconds * CLOCK_SECOND;
    const bool is_late = shortest > allowed || await_turn(work, steps) + shortest > allowed;
    if (work->budget->cancelled && atomic_load(work->budget->cancelled))
        leave(work, WORK_CANCELLED);
    if (is_late)
        fail_at(work, ERROR_TIMEOUT, &work->limits->request_seconds, "no answer within");
    work->steps_granted = work_steps(work) + STEPS_BETWEEN_CHECKS;
    work->steps_left = STEPS_BETWEEN_CHECKS;
    withhold_steps(work);
}

void work_on_end(struct work *work, struct cleanup *cleanup, void (*run)(struct cleanup *))
{
    *cleanup = (struct cleanup){run, work->cleanups};
    work->cleanups = cleanup;
}

void work_guard(struct work *work, struct cleanup *cleanup, void (*run)(struct cleanup *))
{
    *cleanup = (struct cleanup){run, work->guards};
    work->guards = cleanup;
}

void work_unguard(struct work *work)
{
    work->guards = work->guards->next;
}

static bool is_within_budget(const struct work *work, size_t held, size_t bytes)
{
    const size_t most = work->budget->memory ? work->budget->memory : work->memory->limit;
    return bytes <= most && held <= most - bytes;
}

bool work_can_hold(const struct work *work, size_t bytes)
{
    return is_within_budget(work, held_bytes(work), bytes);
}

void work_fail_memory(struct work *work, size_t bytes)
{
    work->is_crowded = work->found_bytes > 0 &&
                       is_within_budget(work, held_bytes(work) - work->found_bytes, bytes);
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
        sharing ? sharing->await_memory(sharing, held_bytes(work), bytes) : ERROR_LIMIT;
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

static void link_block(struct work *work, struct work_block *block)
{
    block->next = work->blocks;
    block->link = &work->blocks;
    if (block->next)
        block->next->link = &block->next;
    work->blocks = block;
}

static void unlink_block(struct work_block *block)
{
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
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
        unlink_block(old);
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the header makes it nonzero */
    struct work_block *block = realloc(old, bytes);
    if (!block) {
        free(old);
        work_fail_system(work);
    }
    block->bytes = bytes;
    block->depth = depth;
    link_block(work, block);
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
    unwind(&work->cleanups, outer->cleanups);
    for (struct work_block *block = work->blocks, *next = NULL; block; block = next) {
        next = block->next;
        if (block->depth == work->depth) {
            unlink_block(block);
            work_unbook(work, block->bytes);
            free(block);
        }
    }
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
