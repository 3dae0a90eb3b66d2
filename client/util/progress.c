/* A thread draws the progress line, since the main one may be deep in the core. */
#include "client/util/progress.h"

#include <assert.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "client/util/console.h"

enum {
    TICKS_A_SECOND = 4,
    QUIET_TICKS = 2
};

static struct {
    size_t depth; /* of the calls to progress_start() that have not been stopped */
    bool running;
    pthread_t thread;
    int stop; /* an eventfd that ends the thread */
    const struct progress_gauge *gauge;
    atomic_size_t records;
    atomic_size_t percent;
    atomic_bool idle;
} meter;

/* The drawing thread's own. */
struct watch {
    size_t records;
    size_t busy_ticks;
    size_t stuck_ticks; /* since the last record was done */
};

static bool wait_for_tick(void)
{
    return poll(&(struct pollfd){.fd = meter.stop, .events = POLLIN}, 1, 1000 / TICKS_A_SECOND) <=
           0;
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
    if (!meter.idle)
        console_show_progress(text_span(&line));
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

/* Signals are for the main thread, whose waits they interrupt. */
static bool start_thread(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&meter.thread, NULL, run_meter, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void progress_start(const struct progress_gauge *gauge)
{
    const char *terminal = getenv("TERM");
    if (meter.depth++ > 0 || !isatty(STDERR_FILENO) || (terminal && !strcmp(terminal, "dumb")))
        return;
    meter.gauge = gauge;
    meter.idle = false;
    progress_count(0, 0);
    meter.stop = eventfd(0, EFD_CLOEXEC);
    meter.running = meter.stop >= 0 && start_thread();
    if (!meter.running)
        close(meter.stop);
}

void progress_stop(void)
{
    assert(meter.depth > 0);
    if (--meter.depth > 0 || !meter.running)
        return;
    meter.idle = true;
    meter.running = false;
    eventfd_write(meter.stop, 1);
    pthread_join(meter.thread, NULL);
    close(meter.stop);
    console_erase_progress();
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
