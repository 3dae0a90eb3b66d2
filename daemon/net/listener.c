/* Accepts clients while there is room, and tells the others that there is none. */
#include "daemon/net/listener.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/net/service.h"
#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

enum {
    ACCEPTS_PER_TURN = 32,
    /*
     * No client keeps one of the highest descriptors. They are left for refusing newcomers, reading
     * the configuration and feeding the watchdog.
     */
    SPARE_DESCRIPTORS = 4,
};

static const struct timeval retry_pause = {.tv_usec = 100000};

static const struct timeval linger_time = {.tv_sec = 1};

static void close_oldest(struct refusals *refusals)
{
    close(refusals->fds[0]);
    refusals->count--;
    memmove(refusals->fds, refusals->fds + 1, refusals->count * sizeof *refusals->fds);
}

static void refusals_clear(struct refusals *refusals)
{
    while (refusals->count > 0)
        close_oldest(refusals);
}

static void on_lingered(evutil_socket_t fd UNUSED, short what UNUSED, void *refusals)
{
    refusals_clear(refusals);
}

static void refusals_add(struct refusals *refusals, int fd, const char *reply)
{
    send(fd, reply, strlen(reply), MSG_NOSIGNAL);
    shutdown(fd, SHUT_WR);
    if (refusals->count == MOST_REFUSALS)
        close_oldest(refusals);
    refusals->fds[refusals->count++] = fd;
    if (event_add(refusals->timer, &linger_time) != 0)
        refusals_clear(refusals);
}

static size_t descriptor_limit(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

/* The usual soft limit is below limits.clients, for the sake of programs that use select(). */
static void raise_descriptor_limit(const struct settings *settings)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    if (descriptor_limit() < settings->clients)
        log_write(LEVEL_WARNING, "limits.clients is %zu, but only %zu descriptors are allowed",
                  settings->clients, descriptor_limit());
}

/* It takes the lowest descriptor, which the connection that gave way has just freed. */
static int move_down(int fd)
{
    const int lower = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (lower < 0)
        return fd;
    close(fd);
    return lower;
}

/* Somebody is turned away: the newcomer, or a connection of a user who has more. */
static void admit_when_full(struct listener *listener, int fd, struct ucred peer, const char *limit,
                            size_t value)
{
    struct service *service = listener->service;
    char reply[128];
    snprintf(reply, sizeof reply, "err busy there is no room for another client: %s = %zu\n", limit,
             value);
    service->stats.clients_refused++;
    if (connections_make_room(service, peer.uid, reply)) {
        connection_open(service, move_down(fd), peer);
    } else {
        refusals_add(&listener->refusals, fd, reply);
        log_limited(LEVEL_WARNING, "refused a client: %s = %zu", limit, value);
    }
}

static void admit(struct listener *listener, int fd, size_t descriptors)
{
    struct service *service = listener->service;
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    bool is_spare = (size_t)fd + SPARE_DESCRIPTORS >= descriptors;
    if (is_spare)
        refusals_clear(&listener->refusals); /* so that they hold just one of the spare ones */
    if (service->client_count >= service->settings->clients)
        admit_when_full(listener, fd, peer, "limits.clients", service->settings->clients);
    else if (is_spare)
        admit_when_full(listener, fd, peer, "the limit on open descriptors", descriptors);
    else
        connection_open(service, fd, peer);
}

/* The socket stays readable after such an error, so trying again at once would spin. */
static void pause_accepting(struct listener *listener)
{
    log_limited(LEVEL_WARNING, "cannot accept a client: %s", strerror(errno));
    event_del(listener->acceptable);
    event_add(listener->retry, &retry_pause);
}

static void on_acceptable(evutil_socket_t socket, short what UNUSED, void *argument)
{
    struct listener *listener = argument;
    size_t descriptors = descriptor_limit();
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        int fd = accept4(socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0) {
            if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED)
                pause_accepting(listener);
            return;
        }
        admit(listener, fd, descriptors);
    }
}

static void on_retry(evutil_socket_t fd UNUSED, short what UNUSED, void *argument)
{
    struct listener *listener = argument;
    if (event_add(listener->acceptable, NULL) != 0)
        pause_accepting(listener);
}

bool listener_open(struct listener *listener, struct service *service, int inherited)
{
    *listener = (struct listener){.service = service};
    raise_descriptor_limit(service->settings);
    int fd = inherited >= 0 ? inherited : socket_file_create(&listener->file, service->settings);
    if (fd < 0)
        return false;
    listener->refusals.timer =
        allocated(evtimer_new(service->events, on_lingered, &listener->refusals));
    listener->acceptable =
        allocated(event_new(service->events, fd, EV_READ | EV_PERSIST, on_acceptable, listener));
    listener->retry = allocated(evtimer_new(service->events, on_retry, listener));
    event_active(listener->retry, EV_TIMEOUT, 0);
    return true;
}

void listener_close(struct listener *listener)
{
    if (!listener->acceptable)
        return;
    int fd = event_get_fd(listener->acceptable);
    event_free(listener->acceptable);
    event_free(listener->retry);
    event_free(listener->refusals.timer);
    refusals_clear(&listener->refusals);
    socket_file_remove(&listener->file);
    close(fd);
    *listener = (struct listener){0};
}
