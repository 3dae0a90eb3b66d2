/* The link's side that talks to a daemon. */
#pragma once

#include "client/link/backlog.h"
#include "client/link/backoff.h"
#include "client/link/link.h"
#include "client/util/queue.h"

struct remote {
    const char *address;
    int socket; /* -1 between connections */
    struct queue inbox;
    struct backoff backoff;
    bool refused; /* the oldest request got `err busy`, and has not been sent again */
    size_t stale; /* replies still to come to the requests sent after that one */
    bool garbled; /* what came was no reply */
};

bool remote_receive(struct remote *remote, struct backlog *backlog, struct exchange *exchange);
enum link_status remote_wait(struct remote *remote, struct backlog *backlog, struct pollfd *input);

/* Closes the connection, which cancels the daemon's work. The next request opens another. */
void remote_hang_up(struct remote *remote);

size_t remote_table_reach(const struct remote *remote);
