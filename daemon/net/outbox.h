/* A client's replies, in the order of its requests. Each turn ends with outbox_send(). */
#pragma once

#include "daemon/net/buffers.h"

struct job;

/* Some replies, or the place of one that a job has yet to give. */
struct reply_slot {
    TAILQ_ENTRY(reply_slot) link;
    struct job *job;
    struct text bytes;
};

TAILQ_HEAD(slot_list, reply_slot);

/* The replies of the current turn, in buffers->replies, come after all its slots. */
struct outbox {
    struct buffers *buffers;
    struct slot_list slots;
    size_t offset; /* how much of the first slot is sent */
    size_t held;   /* the memory that the slots take */
    uint64_t bytes_sent;
};

void outbox_init(struct outbox *outbox, struct buffers *buffers);

/* Keeps the next place for this job's reply. */
struct reply_slot *outbox_expect(struct outbox *outbox, struct job *job);

/* Moves a reply into its place, without copying it. */
void outbox_fill(struct outbox *outbox, struct reply_slot *slot, struct text *reply);

void outbox_remove(struct outbox *outbox, struct reply_slot *slot);

/* Writes at most once, and keeps the rest. False if the connection is broken. */
bool outbox_send(struct outbox *outbox, int fd);

static inline bool outbox_is_empty(const struct outbox *outbox)
{
    return TAILQ_EMPTY(&outbox->slots);
}

/* Whether the next reply waits only for the client to read. */
static inline bool outbox_is_blocked(const struct outbox *outbox)
{
    return !outbox_is_empty(outbox) && !TAILQ_FIRST(&outbox->slots)->job;
}
