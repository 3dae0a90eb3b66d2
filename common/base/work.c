/*
 * The life of a request: its start, its budget and its ends.
 *
 * A request pays for its work in *steps*. work_charge() only counts them down, and calls
 * work_check() about once a millisecond. That is where a request is paused, cancelled, deferred or
 * timed out. Every end is a longjmp to work_run(), or to the innermost work_try(), which passes on
 * what it may not catch. *Guards* are run as the jump passes them, and *cleanups* when the request
 * or its work_apart() ends.
 */
#include "base/work_private.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

enum {
    STEPS_BETWEEN_CHECKS = 1000000,
    FREE_REPLY_BYTES = 256, /* a reply this short is within any limit, so it is never checked */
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
    work->reply_clear = MIN(work->reply->length + FREE_REPLY_BYTES, work->reply->capacity);
    work->finish_reply = NULL;
    work->free_start = work->scratch;
    work->free_length = SCRATCH_BYTES;
}

void work_unwind(struct cleanup **stack, const struct cleanup *kept)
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
    work_unwind(&work->guards, NULL);
    work_unwind(&work->cleanups, NULL);
    work_free_memory(work);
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
    work_unwind(&work->guards, outer_guards);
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

/*
 * Returns the processor time that the request has used. So no kind of waiting counts: not for a
 * worker, a table, memory or a core. A small request never comes here, and reads no clock.
 */
static uint64_t await_turn(struct work *work, uint64_t steps)
{
    struct sharing *sharing = work->budget->sharing;
    if (sharing)
        sharing->await_turn(sharing, work_held_bytes(work), steps);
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
