/* The inside of the link: its two sides, the core and a daemon, and what they share. */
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
bool backlog_has_room(const struct backlog *backlog);

/* The oldest request, without its LF. It lasts until the next is added. */
struct span backlog_first(const struct backlog *backlog);
struct span backlog_take(struct backlog *backlog);

/* Lets as many requests go as the window allows. */
void backlog_release(struct backlog *backlog);
struct span backlog_unsent(const struct backlog *backlog);

/* Starts again from the oldest request: one at first, and one more in flight for each reply. */
void backlog_rewind(struct backlog *backlog);

void backlog_free(struct backlog *backlog);

/* local.c: answers in this process, through the core's door. */

struct local;

/* A `stand_in` for a daemon that was not found does not answer `ping` or `stats` in its name. */
struct local *local_new(bool stand_in);
void local_free(struct local *local);

/* Answers only what is quick, so that the caller can show what it has before a long wait. */
bool local_receive(struct local *local, struct backlog *backlog, struct exchange *exchange);
enum link_status local_wait(struct local *local, const struct backlog *backlog,
                            const atomic_bool *cancelled);

size_t local_table_length(const struct local *local);

/* endpoint.c: finds a daemon and connects. An address is a socket's path or tcp:HOST:PORT. */

struct attempt {
    int socket;        /* -1 on failure */
    bool absent;       /* it failed because nothing listens there */
    const char *cause; /* of the failure */
};

bool endpoint_is_tcp(const char *address);

/* Gives up after `seconds`, which also bound any blocking call on the socket. */
struct attempt endpoint_connect(const char *address, int seconds);

/* Tries each address, NULLs apart, while nothing listens there. `address` gets the last tried. */
struct attempt endpoint_search(const char *const *addresses, size_t count, const char **address);

enum {
    CONNECT_SECONDS = 10
};

/* remote.c: talks to a daemon. Times are in milliseconds. */

/* Pauses between attempts, which grow until patience runs out. */
struct backoff {
    uint64_t patience;
    uint64_t spent;
    uint64_t resume_at;
};

/* Begins the next pause, unless patience has run out. */
bool backoff_pause(struct backoff *backoff);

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

size_t remote_table_length(const struct remote *remote);
