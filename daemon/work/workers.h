/* Runs jobs as the policy says, and frees large buffers. Only the loop's thread calls these. */
#pragma once

#include <pthread.h>

#include "base/quote.h"
#include "daemon/config/settings.h"
#include "daemon/work/policy.h"
#include "daemon/work/threads.h"

/* A request that is too heavy for the loop. */
struct job {
    struct task task;
    struct workers *workers;

    /* Only the job's thread uses these, until the job is handed back. */
    struct settings *settings;
    struct budget budget;
    struct sharing sharing;
    struct text line; /* freed once it is answered, which leaves the excerpt */
    struct quoted excerpt;
    struct text reply;
    struct answer answer;
    uint64_t resumed;

    /* Under the workers' lock. */
    struct job_share share;
    pthread_cond_t woken;
    atomic_bool must_stop;
    uint64_t hurried_until;
    enum error_code refusal;

    /* Only the loop uses these. */
    struct pipeline *owner; /* NULL once nobody wants the reply */
    struct reply_slot *slot;
    uint64_t created;
};

struct workers {
    struct threads *threads;
    pthread_mutex_t lock; /* guards the policy */
    struct policy policy;
    size_t jobs;    /* how many have been made and not yet freed */
    size_t freeing; /* bytes that were passed to a thread to free */
    bool is_tidying;
};

/* False once the cause is logged. */
bool workers_init(struct workers *workers, struct core *core);

/* Waits for the threads. Every job must have been cancelled. */
void workers_destroy(struct workers *workers);

void workers_configure(struct workers *workers, const struct settings *settings);

void workers_join(struct workers *workers, struct connection_share *connection, uid_t user);
void workers_leave(struct workers *workers, struct connection_share *connection);
void workers_set_most_running(struct workers *workers, struct connection_share *connection,
                              size_t count);

/* Takes over the line. Each job comes back to `finish`, also one that is cancelled. */
struct job *workers_submit(struct workers *workers, struct connection_share *connection,
                           struct settings *settings, struct text line,
                           void (*finish)(struct task *));

/* Asks a job to stop, or keeps it from starting. It no longer touches its connection. */
void workers_cancel(struct job *job);
void workers_free_job(struct job *job);

/* How many jobs run, and how many wait or are paused. */
void workers_count(struct workers *workers, size_t *running, size_t *waiting);

/* Frees a text: on a thread, if it is large. */
void workers_discard(struct workers *workers, struct text *text);

/* Has a thread evict the tables that are past the limit, and return free pages to the system. */
void workers_tidy(struct workers *workers);

/*
 * Preempts jobs if memory is short, and readmits them if it is not. Returns a connection
 * that must give up its buffers before this is called again, or NULL.
 */
struct connection_share *workers_balance(struct workers *workers);
