/* The parts of the link that lead to a daemon. */
#pragma once

#include "client/link/link.h"
#include "client/util/queue.h"

/* backlog.c: the requests that have no reply yet, kept to be sent again. Zeroed, it is empty. */

struct backlog {
    struct text lines;
    size_t count;

    /* Offsets into `lines`. A daemon may refuse a long line before it is all sent. */
    size_t head;
    size_t sent;
    size_t released; /* the end of what may be sent now */

    size_t in_flight; /* how many requests lie between `head` and `released` */
    size_t window;    /* the most that may; 0 for any number */
};

void backlog_add(struct backlog *backlog, struct span request);

/* The oldest request, without its LF. It lasts until the next is added. */
struct span backlog_first(const struct backlog *backlog);
struct span backlog_take(struct backlog *backlog);

/* Lets as many requests go as the window allows, or only the oldest. Returns the bytes to send. */
struct span backlog_unsent(struct backlog *backlog, bool one_by_one);

/* Starts again from the oldest request: one at first, and one more in flight for each reply. */
void backlog_rewind(struct backlog *backlog);

/* endpoint.c: finds a daemon and connects. An address is a socket's path or tcp:HOST:PORT. */

struct attempt {
    int socket;        /* -1 on failure */
    bool absent;       /* it failed because nothing listens there */
    const char *cause; /* of the failure */
};

bool endpoint_is_tcp(const char *address);

/* Gives up after `seconds`, which also bound any blocking call on the socket. */
struct attempt endpoint_connect(const char *address, int seconds);

/* Connects for a second at most, and sends one short line. */
struct attempt endpoint_ask(const char *address, const char *line);

/* remote.c: talks to a daemon. Times are in milliseconds. */

/* Pauses between attempts, which grow until patience runs out. */
struct backoff {
    uint64_t patience;
    uint64_t spent;
    uint64_t resume_at;
};

/* Begins the next pause, unless patience has run out. */
bool backoff_pause(struct backoff *backoff);

/* Tells a frozen daemon from a slow request: a live one answers a ping on a second connection. */
struct pulse {
    int socket; /* of the ping that is out, or -1 */
    uint64_t patience;
    uint64_t silence; /* spent waiting since the last sign of life */
};

/* Looks for a request that kills the daemon, among those in flight when a connection broke. */
struct suspects {
    size_t count;    /* they are the oldest requests */
    unsigned breaks; /* since there were none */
    unsigned kills;  /* breaks while a daemon that was known to be well had the oldest alone */
};

enum greeting {
    GREETING_NONE,
    GREETING_AWAITED, /* a ping goes ahead of the suspects, which wait for its reply */
    GREETING_ANSWERED,
};

struct remote {
    const char *address;
    int socket; /* -1 between connections */
    struct queue inbox;
    struct backoff backoff;
    struct pulse pulse;
    struct suspects suspects;
    enum greeting greeting;
    bool garbled; /* what came was no reply */
};

/* A remote that has no address or connection yet. `retry` is that of the options. */
struct remote remote_make(size_t retry);
struct attempt remote_connect(struct remote *remote);

bool remote_receive(struct remote *remote, struct backlog *backlog, struct exchange *exchange);

/* Complains and returns false if the daemon is lost. */
bool remote_wait(struct remote *remote, struct backlog *backlog, struct pollfd *input);

/* Closes the connection, which cancels the daemon's work, and forgets its troubles. */
void remote_reset(struct remote *remote);

size_t remote_table_length(const struct remote *remote);
