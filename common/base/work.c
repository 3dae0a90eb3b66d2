/* The life of a request: its start, its budget and its ends. Its memory is in arena.c. */
#include "base/work.h"

#include <stdio.h>

#include "base/arena.h"
#include "number/big.h"
#include "number/reply.h"

enum {
    STEPS_BETWEEN_CHECKS = 1000000,
};

void work_init(struct work *work, struct memory *memory, struct table_cache *tables)
{
    *work = (struct work){.memory = memory, .tables = tables};
    arena_init(work);
}

void work_destroy(struct work *work)
{
    arena_destroy(work);
}

static void begin(struct work *work)
{
    const uint64_t quick_steps = work->budget->quick_steps;
    work->fuel = quick_steps ? (int64_t)quick_steps : STEPS_BETWEEN_CHECKS;
    work->deadline = 0;
    work->game = span_of("this game");
    work->scan = 0;
    work->search = 0;
    work->error = ERROR_NONE;
    work->reply_start = work->reply->length;
    work->reply_clear = 0;
    work->blanks = NULL;
    work->blank_bytes = 0;
}

static enum work_end finish(struct work *work, enum work_end end)
{
    if (end != WORK_DONE)
        work->reply->length = work->reply_start;
    while (work->cleanups) {
        struct cleanup *cleanup = work->cleanups;
        work->cleanups = cleanup->next;
        cleanup->run(cleanup);
    }
    big_free_all(work);
    arena_reset(work);
    return end;
}

enum work_end work_run(struct work *work, void (*task)(struct work *, void *), void *argument)
{
    begin(work);
    if (setjmp(work->escape))
        return finish(work, work->end);
    task(work, argument);
    if (work->blanks)
        reply_fill_blanks(work);
    return finish(work, WORK_DONE);
}

static noreturn void leave(struct work *work, enum work_end end)
{
    work->end = end;
    longjmp(work->escape, 1);
}

void work_fail(struct work *work, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(work->message, sizeof work->message, format, arguments);
    va_end(arguments);
    work->error = code;
    leave(work, WORK_FAILED);
}

void work_expect_long(struct work *work)
{
    if (work->budget->quick_steps && !work->budget->may_wait)
        leave(work, WORK_DEFERRED);
}

/* The clock starts at the first check, so that a small request never reads it. */
static void check_deadline(struct work *work)
{
    const size_t seconds = work->limits->request_seconds;
    const uint64_t now = clock_now();
    if (work->deadline == 0)
        work->deadline = now + seconds * CLOCK_SECOND;
    else if (now > work->deadline)
        work_fail(work, ERROR_TIMEOUT, "no answer within limits.request_seconds = %zu", seconds);
}

void work_check(struct work *work)
{
    if (work->budget->quick_steps) {
        if (work->fuel < 0)
            leave(work, WORK_DEFERRED);
        return;
    }
    if (work->budget->cancelled && atomic_load(work->budget->cancelled))
        leave(work, WORK_CANCELLED);
    check_deadline(work);
    work->fuel = STEPS_BETWEEN_CHECKS;
}

void work_on_end(struct work *work, struct cleanup *cleanup, void (*run)(struct cleanup *))
{
    *cleanup = (struct cleanup){run, work->cleanups};
    work->cleanups = cleanup;
}
