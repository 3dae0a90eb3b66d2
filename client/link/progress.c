/*
 * A thread draws the progress line, since the main one may be deep in the core. It is started when
 * it is first needed, and lasts as long as the program.
 */
#include "client/link/progress.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    TICKS_A_SECOND = 4,
    QUIET_TICKS = 2, /* nothing is shown for shorter work */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct progress_meter {
    size_t depth; /* of the calls to progress_start() that have not been stopped */
    const struct link *link;
    size_t busy_ticks;
    size_t stuck_ticks; /* since the last record was done */
    size_t records_seen;

    /* These change often, and so without the lock. */
    atomic_size_t records;
    atomic_size_t percent;
    atomic_bool idle;
} meter;

static void tick(void)
{
    const size_t records = meter.records;
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    meter.stuck_ticks = records == meter.records_seen ? meter.stuck_ticks + 1 : 0;
    meter.records_seen = records;
    if (++meter.busy_ticks <= QUIET_TICKS || (foreground > 0 && foreground != getpgrp()))
        return;
    const size_t reached = meter.stuck_ticks >= QUIET_TICKS ? link_table_length(meter.link) : 0;
    struct text line = {0};
    text_format(&line, "\rworking for %zu s", meter.busy_ticks / TICKS_A_SECOND);
    if (records > 0)
        text_format(&line, ", %zu done", records);
    if (meter.percent > 0)
        text_format(&line, " (%zu%%)", (size_t)meter.percent);
    if (reached > 0)
        text_format(&line, ", table at %zu", reached);
    text_append_string(&line, "\033[K");
    if (!meter.idle)
        console_write_error(text_span(&line), true);
    text_free(&line);
}

static void *run_meter(void *unused)
{
    while (usleep(1000000 / TICKS_A_SECOND) == 0) {
        pthread_mutex_lock(&lock);
        if (meter.depth > 0 && !meter.idle)
            tick();
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

/* Signals are for the main thread, whose waits they interrupt. */
static void start_thread(void)
{
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && !strcmp(terminal, "dumb")))
        return;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_create(&(pthread_t){0}, NULL, run_meter, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void progress_start(const struct link *link)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_thread);
    pthread_mutex_lock(&lock);
    if (meter.depth++ == 0)
        meter = (struct progress_meter){.depth = 1, .link = link};
    pthread_mutex_unlock(&lock);
}

void progress_stop(void)
{
    pthread_mutex_lock(&lock);
    if (--meter.depth == 0)
        console_write_error(span_of(""), false); /* any write erases the line */
    pthread_mutex_unlock(&lock);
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
