/* The threads that run jobs. The loop's thread calls all of these. */
#pragma once

#include "daemon/work/schedule.h"

struct workers;

struct workers_load {
    size_t running;
    size_t waiting;
};

/* NULL, and logged, if not even one thread can start. The others start when they are needed. */
struct workers *workers_new(struct core *core);

/* Waits for the threads, and frees the jobs that are left. All must have been cancelled. */
void workers_free(struct workers *workers);

void workers_set_count(struct workers *workers, size_t count);
void workers_set_width(struct workers *workers, struct job_queue *queue, size_t width);
struct workers_load workers_load(struct workers *workers);

/* Every job comes back from workers_collect(), also after workers_cancel(). */
void workers_submit(struct workers *workers, struct job_queue *queue, struct job *job);

/* Runs a collected job again, in its old place, and fewer of its queue at once. */
void workers_redo(struct workers *workers, struct job_queue *queue, struct job *job);

/* Asks a job to stop, or keeps it from starting. It no longer touches its queue. */
void workers_cancel(struct workers *workers, struct job *job);

/* A descriptor that is readable when there are jobs to collect. */
int workers_finished_fd(const struct workers *workers);

/* Moves the finished jobs to the end of a list. */
void workers_collect(struct workers *workers, struct job_list *jobs);
