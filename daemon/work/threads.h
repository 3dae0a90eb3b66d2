/* Threads for whatever is too long for the loop. One starts whenever a task finds none idle. */
#pragma once

#include <sys/queue.h>

#include "protocol/core.h"

struct threads;

/* Embed it first in a struct of your own. */
struct task {
    /* On a thread. It ends with threads_hand_back(), and may return a task to run next. */
    struct task *(*run)(struct task *self, struct context *context);
    /* Then on the loop. */
    void (*finish)(struct task *self);
    TAILQ_ENTRY(task) link;
};

/* Starts one thread, so that a job always has one to wait for. NULL, and logged, if it cannot. */
struct threads *threads_new(struct core *core);

/* Waits for the tasks that are running, and finishes them. */
void threads_free(struct threads *threads);

/* How many idle threads are kept. */
void threads_keep(struct threads *threads, size_t count);

/* From any thread. False, and logged, if there is no thread to be had. */
bool threads_run(struct threads *threads, struct task *task);

/* From any thread: passes a task to the loop, or with NULL only wakes it. */
void threads_hand_back(struct threads *threads, struct task *task);

/* A descriptor that is readable when the loop should call threads_collect(). */
int threads_descriptor(const struct threads *threads);

/* Finishes the tasks that were handed back. */
void threads_collect(struct threads *threads);
