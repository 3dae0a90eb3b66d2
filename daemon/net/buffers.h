/*
 * What the connections' buffers have in common, and how much of the memory they may take.
 *
 * A connection borrows two shared buffers for its turn, and keeps only what is left in them. So an
 * idle one holds none, and a request that is answered at once allocates nothing.
 */
#pragma once

#include <sys/queue.h>

#include "daemon/config/settings.h"

enum {
    PORTION_BYTES = 64 * 1024, /* the most that a turn reads */
    LONG_LINE_BYTES = 4096,    /* an unfinished line of this length gets a buffer of its own */
};

struct inbox;

struct buffers {
    struct memory *memory;
    struct text input;
    struct text replies;
    size_t line_bytes;          /* in long lines and in jobs */
    size_t backlog_bytes;       /* in replies not yet sent, and short lines not yet answered */
    LIST_HEAD(, inbox) growing; /* those in the middle of a long line */
};

void buffers_init(struct buffers *buffers, struct memory *memory);
void buffers_destroy(struct buffers *buffers);

/* Sets the account's limit: limits.memory_mib, less a reserve that keeps small requests flowing. */
void buffers_configure(struct buffers *buffers, const struct settings *settings);

/* What all long lines may hold together. The rest is left for answering them. */
size_t buffers_line_share(const struct buffers *buffers);

/* How much a turn reads, and how much of replies it gathers. It is little when memory is short. */
size_t buffers_portion(const struct buffers *buffers);

/* How many bytes of replies may wait for a client before its requests do. */
size_t buffers_reply_allowance(const struct buffers *buffers);

/* How many bytes of replies may wait for a client before the jobs it already has do. */
size_t buffers_reply_ceiling(const struct buffers *buffers);

/* Whether a reply would put one client past its share. Its jobs then wait too. */
bool buffers_is_surplus(const struct buffers *buffers, size_t bytes, size_t own_backlog);

/* Whether a reply may wait for its client. Clients that never read must leave room for work. */
bool buffers_admit_reply(const struct buffers *buffers, size_t bytes, size_t own_backlog);
