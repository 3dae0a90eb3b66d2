/* A request that is too heavy for the loop. It is made and freed there, and run by a worker. */
#pragma once

#include <sys/queue.h>

#include "base/quote.h"
#include "daemon/config/settings.h"

struct job_queue;
struct reply_slot;
struct pipeline;

struct job {
    /* The worker's while it runs the job. */
    struct settings *settings;
    struct text line; /* freed once it need not run again, which leaves the excerpt */
    struct quoted excerpt;
    struct text reply;
    struct answer answer;
    atomic_bool cancelled;

    /* The loop's. */
    struct pipeline *owner; /* NULL once nobody wants the reply */
    struct reply_slot *slot;
    size_t weight; /* the bytes that it counts for among the lines held */
    uint64_t started;

    /* The schedule's. */
    TAILQ_ENTRY(job) link;
    struct job_queue *queue; /* NULL once it is finished or withdrawn */
    uint64_t number;         /* its place among the jobs of its queue */
    bool is_waiting;
    bool is_long; /* it was too much for a trial run */
};

TAILQ_HEAD(job_list, job);

/* Takes over the line. The job and its reply are booked where the line is. */
struct job *job_new(struct settings *settings, struct text line);
void job_free(struct job *job);

/* Sets the answer, which may be deferred for want of `quick_steps`. */
void job_run(struct job *job, struct context *context, uint64_t quick_steps);

/* It can if its answer was deferred, busy, or long. */
static inline bool job_can_run_again(const struct job *job)
{
    return job->line.length > 0;
}
