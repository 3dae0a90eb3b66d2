/* One client's requests, from lines to replies: cheap ones at once, and the rest by workers. */
#pragma once

#include "daemon/net/service.h"

struct pipeline {
    struct connection_share share; /* first, so that it can be cast to the pipeline */
    struct service *service;
    struct event *resume; /* activate it to give the connection a turn */
    struct inbox inbox;
    struct outbox outbox;
    size_t jobs;
    size_t job_bytes;
    struct buffer_limits limits; /* as of its latest turn */
    bool has_quit;               /* later lines are discarded */
};

void pipeline_init(struct pipeline *pipeline, struct service *service, uid_t user,
                   struct event *resume);

/* Drops all that it holds, and cancels its jobs. */
void pipeline_destroy(struct pipeline *pipeline);

/* Whether it takes more requests now. If not, a finished job or a write will change that. */
bool pipeline_has_room(const struct pipeline *pipeline);

/* Reads once if asked to, answers for a bounded time, and writes once. False if `fd` is broken. */
bool pipeline_turn(struct pipeline *pipeline, int fd, bool is_readable);

/* Gives up its last long line or reply, which becomes `err busy`. False if it has none. */
bool pipeline_shed(struct pipeline *pipeline);

/* Cancels its jobs, and answers them with `err busy`. */
void pipeline_give_up(struct pipeline *pipeline);
