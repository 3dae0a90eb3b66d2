/* Accepts clients while there is room, and tells the others that there is none. */
#include "daemon/net/listener.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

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

/* Closes the sockets of refused clients, but for the newest `kept`. */
static void close_refused(struct listener *listener, size_t kept)
{
    while (listener->refused_count > kept) {
        close(listener->refused[0]);
        memmove(listener->refused, listener->refused + 1, --listener->refused_count * sizeof(int));
    }
}

static void refuse_client(struct listener *listener, int fd, const char *reply)
{
    send(fd, reply, strlen(reply), MSG_NOSIGNAL);
    shutdown(fd, SHUT_WR);
    close_refused(listener, MOST_REFUSALS - 1);
    listener->refused[listener->refused_count++] = fd;
    event_add(listener->timer, &linger_time);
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

/*
 * Moves a socket to the descriptor that a displaced connection has freed, so that the spare
 * descriptors stay free.
 */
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
        refuse_client(listener, fd, reply);
        LOG_LIMITED(LEVEL_WARNING, "refused a client: %s = %zu", limit, value);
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
        close_refused(listener, 0); /* so that refusals hold at most one spare descriptor */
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
    LOG_LIMITED(LEVEL_WARNING, "cannot accept a client: %s", strerror(errno));
    event_del(listener->acceptable);
    event_add(listener->timer, &retry_pause);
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

static void on_timer(evutil_socket_t fd UNUSED, short what UNUSED, void *argument)
{
    struct listener *listener = argument;
    close_refused(listener, 0);
    if (event_add(listener->acceptable, NULL) != 0)
        pause_accepting(listener);
}

static void listen_on(struct listener *listener, struct service *service, int fd,
                      struct socket_file file)
{
    *listener = (struct listener){.service = service, .file = file};
    listener->acceptable =
        allocated(event_new(service->events, fd, EV_READ | EV_PERSIST, on_acceptable, listener));
    listener->timer = allocated(evtimer_new(service->events, on_timer, listener));
    event_active(listener->timer, EV_TIMEOUT, 0);
}

bool listener_open(struct listener *listener, struct service *service, int inherited)
{
    raise_descriptor_limit(service->settings);
    struct socket_file file = socket_file_of(inherited);
    const int fd = inherited >= 0 ? inherited : socket_file_create(&file, service->settings);
    if (fd >= 0)
        listen_on(listener, service, fd, file);
    return fd >= 0;
}

void listener_restore(struct listener *listener, const struct settings *settings)
{
    if (!socket_file_is_lost(&listener->file))
        return;
    log_write(LEVEL_WARNING, "the socket %s was deleted or replaced: %s",
              listener->file.address.sun_path,
              listener->file.is_own ? "making it again" : "restart grundyd.socket, which made it");
    struct service *service = listener->service;
    struct socket_file file = {0};
    const int fd = listener->file.is_own ? socket_file_create(&file, settings) : -1;
    if (fd >= 0) {
        listener_close(listener);
        listen_on(listener, service, fd, file);
    }
}

void listener_close(struct listener *listener)
{
    if (!listener->acceptable)
        return;
    int fd = event_get_fd(listener->acceptable);
    event_free(listener->acceptable);
    event_free(listener->timer);
    close_refused(listener, 0);
    socket_file_remove(&listener->file);
    close(fd);
    *listener = (struct listener){0};
}
