/* What all connections share. It belongs to the loop's thread. */
#pragma once

#include <sys/socket.h>

#include "daemon/net/buffers.h"
#include "daemon/net/stats.h"

#define MICROSECOND (CLOCK_SECOND / 1000000)
#define MILLISECOND (CLOCK_SECOND / 1000)

struct connection;
struct event_base;

enum phase {
    PHASE_SERVING,
    PHASE_DRAINING, /* nothing more is read, and what was read is answered */
    PHASE_EXPIRED,  /* the same, but what needs a worker gets `err busy` */
};

struct service {
    struct event_base *events;
    struct core *core;
    struct context *context;
    struct workers workers;
    struct settings *settings;
    enum phase phase;
    struct buffers buffers;
    LIST_HEAD(, connection) connections;
    size_t client_count;
    uint64_t reads; /* how often a client had something to read */
    struct stats stats;
};

/* False once the cause is logged; the service must be destroyed all the same. */
bool service_init(struct service *service, struct settings *settings);

/* Every connection must be closed first. */
void service_destroy(struct service *service);

/* Holds these settings, and applies them to every request that has not yet been taken up. */
void service_configure(struct service *service, struct settings *settings);

/* Takes over a non-blocking socket. */
void connection_open(struct service *service, int fd, struct ucred peer);

/* Closes, with this reply, a connection of a user who has more than `user`. False if none has. */
bool connections_make_room(struct service *service, uid_t user, const char *reply);

/* Delivers finished jobs, and then frees memory if it is short. */
void connections_collect(struct service *service);

/* Enters a phase of stopping. The loop ends when the last connection has closed. */
void connections_wind_down(struct service *service, enum phase phase);

void connections_close(struct service *service);
