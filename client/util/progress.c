/* A thread draws the progress line, since the main one may be deep in the core. */
#include "client/util/progress.h"

#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "base/work.h"

enum {
    TICKS_A_SECOND = 4,
    QUIET_TICKS = 2
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t stop;
    pthread_t thread;
    const struct progress_gauge *gauge;
    bool running;
    bool shown;
    atomic_size_t records;
    atomic_size_t percent;
    atomic_bool idle;
} meter = {.lock = PTHREAD_MUTEX_INITIALIZER, .stop = PTHREAD_COND_INITIALIZER};

/* The drawing thread's own. */
struct watch {
    size_t records;
    size_t busy_ticks;
    size_t stuck_ticks; /* since the last record was done */
};

static bool wait_for_tick(void)
{
    uint64_t tick = clock_now() + CLOCK_SECOND / TICKS_A_SECOND;
    struct timespec deadline = {(time_t)(tick / CLOCK_SECOND), (long)(tick % CLOCK_SECOND)};
    pthread_mutex_lock(&meter.lock);
    while (meter.running &&
           pthread_cond_clockwait(&meter.stop, &meter.lock, CLOCK_MONOTONIC, &deadline) == 0)
        ;
    bool running = meter.running;
    pthread_mutex_unlock(&meter.lock);
    return running;
}

static void describe(const struct watch *watch, struct text *line)
{
    size_t percent = meter.percent;
    text_format(line, "working for %zu s", watch->busy_ticks / TICKS_A_SECOND);
    if (watch->records > 0)
        text_format(line, ", %zu done", watch->records);
    if (percent > 0)
        text_format(line, " (%zu%%)", percent);
    size_t reached = watch->stuck_ticks >= QUIET_TICKS ? meter.gauge->table_length(meter.gauge) : 0;
    if (reached > 0)
        text_format(line, ", table at %zu", reached);
}

static bool in_background(void)
{
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

static void draw(const struct watch *watch)
{
    struct text line = {0};
    describe(watch, &line);
    pthread_mutex_lock(&meter.lock);
    if (!meter.idle) {
        fprintf(stderr, "\r%.*s\033[K", (int)line.length, line.bytes);
        meter.shown = true;
    }
    pthread_mutex_unlock(&meter.lock);
    text_free(&line);
}

static void *run_meter(void *unused)
{
    struct watch watch = {0};
    while (wait_for_tick()) {
        size_t records = meter.records;
        watch.stuck_ticks = records == watch.records && !meter.idle ? watch.stuck_ticks + 1 : 0;
        watch.records = records;
        if (!meter.idle && ++watch.busy_ticks >= QUIET_TICKS && !in_background())
            draw(&watch);
    }
    return unused;
}

void progress_start(const struct progress_gauge *gauge)
{
    assert(!meter.running);
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && !strcmp(terminal, "dumb")))
        return;
    meter.gauge = gauge;
    meter.idle = false;
    meter.running = true;
    progress_count(0, 0);

    /* Signals are for the main thread, whose waits they interrupt. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&meter.thread, NULL, run_meter, NULL) != 0)
        meter.running = false;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void progress_stop(void)
{
    if (!meter.running)
        return;
    progress_hold();
    meter.idle = true;
    meter.running = false;
    pthread_cond_signal(&meter.stop);
    progress_release();
    pthread_join(meter.thread, NULL);
}

void progress_count(size_t records, size_t percent)
{
    atomic_store_explicit(&meter.records, records, memory_order_relaxed);
    atomic_store_explicit(&meter.percent, percent, memory_order_relaxed);
}

void progress_set_idle(bool idle)
{
    meter.idle = idle;
}

void progress_hold(void)
{
    pthread_mutex_lock(&meter.lock);
    if (meter.shown)
        fputs("\r\033[K", stderr);
    meter.shown = false;
}

void progress_release(void)
{
    pthread_mutex_unlock(&meter.lock);
}
