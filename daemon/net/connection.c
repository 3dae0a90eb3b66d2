/* One client's socket: when it gets a turn, and when it is closed. */
#include "daemon/net/service.h"

#include <event2/event.h>
#include <poll.h>
#include <unistd.h>

#include "daemon/net/pipeline.h"
#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

static const struct timeval check_interval = {.tv_usec = 200000};
static const struct timeval after_the_others = {0};
static const uint64_t linger_time = 500 * MILLISECOND;

struct connection {
    struct pipeline pipeline; /* first, so that it can be cast to the connection */
    LIST_ENTRY(connection) link;
    int fd;
    pid_t pid;
    struct event *readable;
    struct event *writable;
    struct event *check_timer; /* looks for what raises no event: a stall, or a hang-up */
    uint64_t traffic;          /* bytes read and sent, as the timer last saw them */
    uint64_t quiet_since;
    uint64_t linger_until; /* 0 until the reply to `quit` is sent */
};

static void end_loop_if_done(struct service *service)
{
    if (service->phase != PHASE_SERVING && service->client_count == 0)
        event_base_loopbreak(service->events);
}

static void connection_close(struct connection *connection)
{
    struct service *service = connection->pipeline.service;
    pipeline_destroy(&connection->pipeline);
    event_free(connection->readable);
    event_free(connection->writable);
    event_free(connection->pipeline.resume);
    event_free(connection->check_timer);
    close(connection->fd);
    LIST_REMOVE(connection, link);
    free(connection);
    service->client_count--;
    end_loop_if_done(service);
}

/* Names the other end for the log. */
static void log_client(const struct connection *connection, enum log_level level, const char *what)
{
    LOG_LIMITED(level, "the client with pid %d %s", (int)connection->pid, what);
}

/* The end of input may be a half-close, from a client that still wants its replies. */
static bool has_gone(const struct connection *connection)
{
    struct pollfd state = {.fd = connection->fd};
    return poll(&state, 1, 0) > 0 && (state.revents & (POLLHUP | POLLERR));
}

static bool expects_input(const struct pipeline *pipeline)
{
    return !pipeline->inbox.has_ended && pipeline->service->phase == PHASE_SERVING;
}

static bool is_finished(const struct pipeline *pipeline)
{
    return !expects_input(pipeline) && pipeline->inbox.is_drained &&
           outbox_is_empty(&pipeline->outbox);
}

static bool watch(struct event *event, bool wanted, const struct timeval *timeout)
{
    if (wanted == (event_pending(event, EV_READ | EV_WRITE | EV_TIMEOUT, NULL) != 0))
        return true;
    return (wanted ? event_add(event, timeout) : event_del(event)) == 0;
}

/* Waits for whatever lets the connection go on. */
static bool await_next_turn(struct connection *connection)
{
    const struct pipeline *pipeline = &connection->pipeline;
    bool has_room = pipeline_has_room(pipeline);
    bool is_idle = outbox_is_empty(&pipeline->outbox) && !inbox_is_mid_line(&pipeline->inbox) &&
                   !pipeline->has_quit;
    return watch(connection->readable, has_room && expects_input(pipeline), NULL) &&
           watch(connection->writable, outbox_is_blocked(&pipeline->outbox), NULL) &&
           watch(connection->pipeline.resume, has_room && !pipeline->inbox.is_drained,
                 &after_the_others) &&
           (is_idle || watch(connection->check_timer, true, &check_interval));
}

/* A close with unread input would reset a client that wrote past `quit`, so let it end first. */
static void linger_after_quit(struct connection *connection)
{
    const struct pipeline *pipeline = &connection->pipeline;
    if (pipeline->has_quit && outbox_is_empty(&pipeline->outbox) && !connection->linger_until) {
        shutdown(connection->fd, SHUT_WR);
        connection->linger_until = clock_now() + linger_time;
    }
}

/* False if the connection is to close. */
static bool take_turn(struct connection *connection, bool is_readable)
{
    struct pipeline *pipeline = &connection->pipeline;
    if (!pipeline_turn(pipeline, connection->fd, is_readable && expects_input(pipeline)) ||
        is_finished(pipeline))
        return false;
    if (is_readable && pipeline->inbox.has_ended && has_gone(connection))
        return false;
    linger_after_quit(connection);
    return await_next_turn(connection);
}

static void balance_memory(struct service *service)
{
    for (struct connection_share *share = NULL; (share = workers_balance(&service->workers));) {
        struct connection *connection = (struct connection *)share;
        if (pipeline_shed(&connection->pipeline))
            continue;
        service->stats.clients_stalled++;
        log_client(connection, LEVEL_WARNING,
                   "was dropped: its unread replies hold too much of limits.memory_mib");
        connection_close(connection);
    }
}

static void on_turn(evutil_socket_t fd UNUSED, short what, void *argument)
{
    struct connection *connection = argument;
    struct service *service = connection->pipeline.service;
    if (!take_turn(connection, what & EV_READ))
        connection_close(connection);
    if (memory_shortfall(service->buffers.memory, 0) > 0)
        balance_memory(service);
    if (memory_needs_trim(service->buffers.memory, 0))
        workers_tidy(&service->workers);
}

/* Time spent waiting for a worker is not the client's fault. */
static bool has_stalled(struct connection *connection, uint64_t now)
{
    const struct pipeline *pipeline = &connection->pipeline;
    uint64_t traffic = pipeline->inbox.bytes_read + pipeline->outbox.bytes_sent;
    bool is_blocked = outbox_is_blocked(&pipeline->outbox);
    bool is_mid_line = pipeline->jobs == 0 && inbox_is_mid_line(&pipeline->inbox);
    if (traffic != connection->traffic || !(is_blocked || is_mid_line))
        connection->quiet_since = now;
    connection->traffic = traffic;
    if (now - connection->quiet_since < pipeline->service->settings->stall_seconds * CLOCK_SECOND)
        return false;

    pipeline->service->stats.clients_stalled++;
    log_client(connection, LEVEL_WARNING,
               is_blocked ? "was dropped after limits.stall_seconds: it does not read its replies"
                          : "was dropped after limits.stall_seconds: it stopped in mid-line");
    return true;
}

/* This also tries to write, since a slow reader makes room long before poll() reports it. */
static void on_check(evutil_socket_t fd UNUSED, short what UNUSED, void *argument)
{
    struct connection *connection = argument;
    uint64_t now = clock_now();
    bool has_lingered = connection->linger_until && now >= connection->linger_until;
    if (has_lingered || has_gone(connection) || !take_turn(connection, false) ||
        has_stalled(connection, now))
        connection_close(connection);
}

void connection_open(struct service *service, int fd, struct ucred peer)
{
    struct connection *connection = allocated(calloc(1, sizeof *connection));
    struct event_base *events = service->events;
    pipeline_init(&connection->pipeline, service, peer.uid,
                  allocated(evtimer_new(events, on_turn, connection)));
    connection->fd = fd;
    connection->pid = peer.pid;
    connection->readable =
        allocated(event_new(events, fd, EV_READ | EV_PERSIST, on_turn, connection));
    connection->writable =
        allocated(event_new(events, fd, EV_WRITE | EV_PERSIST, on_turn, connection));
    connection->check_timer = allocated(evtimer_new(events, on_check, connection));
    LIST_INSERT_HEAD(&service->connections, connection, link);
    service->client_count++;
    service->stats.clients_accepted++;
    if (!await_next_turn(connection))
        connection_close(connection);
}

bool connections_make_room(struct service *service, uid_t user, const char *reply)
{
    struct connection *connection =
        (struct connection *)policy_displace(&service->workers.policy, user);
    if (!connection)
        return false;
    if (outbox_is_empty(&connection->pipeline.outbox))
        send(connection->fd, reply, strlen(reply), MSG_NOSIGNAL);
    log_client(connection, LEVEL_WARNING, "was closed to admit a user with fewer connections");
    connection_close(connection);
    return true;
}

void connections_collect(struct service *service)
{
    threads_collect(service->workers.threads);
    balance_memory(service);
}

void connections_wind_down(struct service *service, enum phase phase)
{
    service->phase = phase;
    struct connection *connection = LIST_FIRST(&service->connections);
    for (; connection; connection = LIST_NEXT(connection, link)) {
        if (phase == PHASE_EXPIRED)
            pipeline_give_up(&connection->pipeline);
        event_active(connection->pipeline.resume, EV_TIMEOUT, 0);
    }
    end_loop_if_done(service);
}

void connections_close(struct service *service)
{
    struct connection *connection = LIST_FIRST(&service->connections);
    for (struct connection *next = NULL; connection; connection = next) {
        next = LIST_NEXT(connection, link);
        connection_close(connection);
    }
}
