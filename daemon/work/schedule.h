/*
 * Decides which job runs next. It knows no threads: the caller holds a lock.
 *
 * Each connection has a queue, whose jobs start in order. A queue with nothing running comes first:
 *
 * - A free worker goes to the queue that has the fewest running, and queues that tie take turns.
 * - A queue's jobs beyond its first only borrow their workers. They cannot be paused, so the queue
 *   that wants one back starts beside them, and the kernel shares the cores until they end.
 * - When as many queues run as there are workers, another still gets a short trial run, so that a
 *   modest request does not wait for huge ones.
 */
#pragma once

#include "daemon/work/job.h"

struct job_queue {
    struct job_list waiting;
    TAILQ_ENTRY(job_queue) link; /* while it has waiting jobs */
    uint64_t added;
    size_t running;
    size_t width; /* how many of its jobs may run at once */
    size_t fit;   /* how many the memory has been found to hold; forgotten once it is idle */
};

struct schedule {
    TAILQ_HEAD(, job_queue) queues;
    size_t workers;
    size_t waiting;
    size_t running;  /* not counting the trial */
    size_t borrowed; /* the jobs that run beside another of their queue */
    const struct job *trial;
};

void job_queue_init(struct job_queue *queue);
void schedule_init(struct schedule *schedule, size_t workers);
void schedule_add(struct schedule *schedule, struct job_queue *queue, struct job *job);

/* Starts the job that is due, which may be as `trial`. NULL if none may start now. */
struct job *schedule_start(struct schedule *schedule);
bool schedule_has_work(const struct schedule *schedule);

/* How many threads the present jobs can keep busy. */
size_t schedule_threads_wanted(const struct schedule *schedule);

void schedule_finish(struct schedule *schedule, struct job *job);

/* Puts a job whose trial was too short back in its place in its queue. */
void schedule_retry(struct schedule *schedule, struct job *job);

/* The same for a job that found no memory, perhaps because of its own queue, which gets narrower.
 */
void schedule_retry_narrower(struct schedule *schedule, struct job *job);

/* The same for a finished job whose reply there was no room to keep. */
void schedule_redo(struct schedule *schedule, struct job_queue *queue, struct job *job);

/* Parts a job from its queue, and says if it was waiting. If it runs, it must still be finished. */
bool schedule_withdraw(struct schedule *schedule, struct job *job);
