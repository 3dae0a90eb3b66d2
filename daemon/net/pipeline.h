/* One client's requests, from lines to replies: cheap ones at once, and the rest by workers. */
#pragma once

#include "daemon/net/inbox.h"
#include "daemon/net/outbox.h"
#include "daemon/net/service.h"

struct pipeline {
    struct service *service;
    struct inbox inbox;
    struct outbox outbox;
    struct job_queue queue;
    size_t jobs;
    size_t job_bytes;
    bool has_quit; /* later lines are discarded */
};

void pipeline_init(struct pipeline *pipeline, struct service *service);

/* Drops all that it holds, and cancels its jobs. */
void pipeline_destroy(struct pipeline *pipeline);

/* Whether it takes more requests now. If not, a finished job or a write will change that. */
bool pipeline_has_room(const struct pipeline *pipeline);

/* Reads once if asked to, answers for a bounded time, and writes once. False if `fd` is broken. */
bool pipeline_turn(struct pipeline *pipeline, int fd, bool is_readable);

/* Takes back a job from the workers, and returns the pipeline that its reply went to, if any. */
struct pipeline *pipeline_deliver(struct service *service, struct job *job);

/* Cancels its jobs, and answers them with `err busy`. */
void pipeline_give_up(struct pipeline *pipeline);
