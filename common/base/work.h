/*
 * One request in progress: its budget, its memory and its way out.
 *
 * Whatever a request allocates belongs to its work and is freed when it ends. So a failure, at any
 * depth, is one call that jumps back to work_run(), and arithmetic needs no error checks. The price
 * is one rule: across a call that takes a `struct work`, hold nothing (a lock, a malloc) that is
 * not registered with work_on_end().
 */
#pragma once

#include <setjmp.h>
#include <stdnoreturn.h>
#include <sys/queue.h>

#include "base/limit.h"
#include "base/text.h"

/* For a parameter that a hook is given and has no use for. */
#define UNUSED __attribute__((unused))

/*
 * A small request is many short calls, which cost more than their work. So each stage of a request
 * is marked FLAT, which inlines all that it calls, except functions that are OUT_OF_LINE or never
 * return.
 */
#define FLAT        __attribute__((flatten))
#define OUT_OF_LINE __attribute__((noinline))

#define CLOCK_SECOND UINT64_C(1000000000)

/* Nanoseconds on the monotonic clock. */
uint64_t clock_now(void);

/* The CODE of an `err CODE message` reply. */
enum error_code {
    ERROR_NONE,
    ERROR_SYNTAX,
    ERROR_UNKNOWN,
    ERROR_INVALID,
    ERROR_UNSUPPORTED,
    ERROR_LIMIT,
    ERROR_TIMEOUT,
    ERROR_BUSY,
    ERROR_INTERNAL,
    ERROR_CODE_COUNT,
};

const char *error_name(enum error_code code);

/* A request's link to the daemon's scheduler, which shares cores and memory among requests. */
struct sharing {
    /*
     * Reports the bytes held and the steps that come next, and sleeps until the request may go on.
     */
    void (*await_turn)(struct sharing *self, size_t held, uint64_t steps);
    /*
     * Waits a moment for others to free memory. Returns ERROR_NONE to try again, or else the error.
     */
    enum error_code (*await_memory)(struct sharing *self, size_t held, size_t wanted);
    /* Called from another request, which cannot go on until this one does. */
    void (*hurry)(struct sharing *self);
};

/* A zeroed budget lets a request use limits.request_seconds of processor time. */
struct budget {
    /* If not 0, a request that needs more steps (about a nanosecond each) is deferred. */
    uint64_t quick_steps;
    /* With quick_steps: the request is on no event loop, so it may build tables and wait. */
    bool may_wait;
    /* If not NULL, another thread or a signal handler sets it to cancel the request. */
    const atomic_bool *cancelled;
    /* The most bytes that the request may hold. 0 for the account's limit. */
    size_t memory;
    /* NULL if the request has the process to itself. */
    struct sharing *sharing;
};

enum work_end {
    WORK_DONE,
    WORK_FAILED,
    WORK_DEFERRED,
    WORK_CANCELLED,
};

/* Something to undo when the request ends. Embed it first in a struct from work_allocate(). */
struct cleanup {
    void (*run)(struct cleanup *self);
    struct cleanup *next;
};

struct work {
    /* Set by the owner. */
    struct memory *memory;
    const struct limits *limits;
    const struct budget *budget;
    struct text *reply;
    size_t input_bytes; /* what the owner holds for this request */

    /* What the layers above keep for a request. Each defines its own. */
    struct number_store *numbers;   /* NULL at the start of a request */
    struct table_access *tables;    /* set by the owner, if the request may use tables */
    struct search_budget *search;   /* NULL at the start of a request */
    const struct rules *batch_game; /* NULL unless the request is a batch */

    /* Why it failed. */
    enum error_code error;
    const struct limit_setting *limit; /* the limit that it ran into, or NULL */
    char message[640];
    bool is_slip; /* the rule is legal, and was refused since it is almost surely not meant */

    /* For the tables: the bytes that the request built, and the largest table that it found. */
    size_t built_bytes;
    size_t found_bytes;
    /*
     * It ran out of memory only because a cached table was so large; it is run again without that
     * table.
     */
    bool is_crowded;

    /* For the writer of the reply. */
    size_t reply_start;
    size_t reply_clear; /* the reply may grow to this length without further checks */
    void (*finish_reply)(struct work *work); /* if set, it runs once the task has succeeded */

    /* Private to work.c. */
    enum work_end end;
    int64_t steps_left; /* until the budget is next checked */
    uint64_t steps_granted;
    uint64_t started; /* the thread's processor time at the first check */
    size_t booked;
    char *scratch;
    char *free_start;
    size_t free_length;
    LIST_HEAD(, work_block) blocks;
    unsigned depth; /* how many calls of work_apart() are in progress */
    struct cleanup *cleanups;
    struct cleanup *guards;
    uint64_t last_step; /* the last step that the innermost work_try() allows */
    jmp_buf escape;
};

/* Prepares a work for any number of requests, one at a time. */
void work_init(struct work *work, struct memory *memory);
void work_destroy(struct work *work);

/*
 * Runs a task and frees all that it took. Unless it is done, its part of the reply is removed. A
 * task that cached tables have crowded out is run once more without them.
 */
enum work_end work_run(struct work *work, void (*task)(struct work *, void *), void *argument);

enum try_end {
    TRY_DONE,
    TRY_SPENT,  /* it needed more steps than it was given */
    TRY_FAILED, /* with a code up to ERROR_LIMIT: see work->error and work->message */
};

/*
 * Runs a task that the request can do without, such as the hunt for a law, for at most `steps`.
 * Any other end, such as a timeout, still ends the request. What the task allocated stays.
 */
enum try_end work_try(struct work *work, uint64_t steps, void (*task)(struct work *, void *),
                      void *argument);

/*
 * Runs a task, and then frees all that it allocated and releases the tables that it opened, as the
 * end of a request would. So the task may read older memory, but must not make an older arena,
 * array or number grow. The steps that it is charged do not depend on what the request did before.
 */
void work_apart(struct work *work, void (*task)(struct work *, void *), void *argument);

/* Ends the request with the failure that work_try() has just caught. */
noreturn void work_fail_again(struct work *work);

/* Ends the request with `err CODE message`. Users' words go through quote(). */
noreturn void work_fail(struct work *work, enum error_code code, const char *format, ...)
    PRINTF_LIKE(3);

/*
 * Fails with `err limit`. `limit` points into work->limits, and "limits.NAME = VALUE" is appended
 * to the message.
 */
noreturn void work_fail_limit(struct work *work, const size_t *limit, const char *format, ...)
    PRINTF_LIKE(3);

/*
 * Looks at the budget now, and ends the request if it is deferred, cancelled or out of time. A loop
 * that only waits calls this, and never work_charge(): what others do must not change a reply.
 */
void work_check(struct work *work);

/* Pays for the steps (about a nanosecond each) that come next. Every long loop calls it. */
static inline void work_charge(struct work *work, uint64_t steps)
{
    work->steps_left -= (int64_t)(steps < INT64_MAX / 2 ? steps : INT64_MAX / 2);
    if (work->steps_left < 0)
        work_check(work);
}

/* All the steps that the request has paid for. */
static inline uint64_t work_steps(const struct work *work)
{
    return work->steps_granted - (uint64_t)work->steps_left;
}

static inline bool work_is_on_loop(const struct work *work)
{
    return work->budget->quick_steps && !work->budget->may_wait;
}

/* Defers a request on an event loop. Call it before waiting for another thread, or a long run. */
void work_expect_long(struct work *work);

/* Uninitialised memory that lasts until the request ends. */
void *work_allocate(struct work *work, size_t count, size_t size);
void *work_allocate_zeroed(struct work *work, size_t count, size_t size);

/* Like realloc, for an array that grows or is dropped early. `array` is NULL or came from here. */
void *work_resize(struct work *work, void *array, size_t count, size_t size);

/*
 * Room for `count` items in an array that starts as NULL, with a capacity of 0. It grows in large
 * strides, and a small one stays in the scratch space.
 */
void *work_grow(struct work *work, void *array, size_t *capacity, size_t count, size_t size);

/* A formatted string that lasts until the request ends. */
const char *work_format(struct work *work, const char *format, ...) PRINTF_LIKE(2);
const char *work_vformat(struct work *work, const char *format, va_list arguments) VPRINTF_LIKE(2);

/* Books memory that is allocated elsewhere, until work_unbook() or the end of the request. */
void work_book(struct work *work, size_t bytes);
void work_unbook(struct work *work, size_t bytes);

/* Booked memory from malloc, for the caller to free and unbook. */
void *work_malloc(struct work *work, size_t bytes);

/* Whether the request could hold so many more bytes, if it were alone. */
bool work_can_hold(const struct work *work, size_t bytes);

/* Takes bytes from the account for a table, which outlives the request. */
void work_take(struct work *work, size_t bytes);

/* Makes room in the reply. */
void work_reserve_reply(struct work *work, size_t bytes);

/* Fails for want of `bytes` more, which the request could not hold even alone. */
noreturn void work_fail_memory(struct work *work, size_t bytes);

/* Fails with `err busy`, after malloc has failed. */
noreturn void work_fail_system(struct work *work);

/* Runs `run(cleanup)` when the request ends, however it ends; the latest first. */
void work_on_end(struct work *work, struct cleanup *cleanup, void (*run)(struct cleanup *));

/* Runs `run(cleanup)` if a failure jumps out before the matching work_unguard(). */
void work_guard(struct work *work, struct cleanup *cleanup, void (*run)(struct cleanup *));
void work_unguard(struct work *work);
