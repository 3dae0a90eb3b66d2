/* Finds a daemon and connects to it. */
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "base/socket_path.h"
#include "client/link/sides.h"

static const char tcp_prefix[] = "tcp:";

static struct attempt failure(const char *cause)
{
    return (struct attempt){.socket = -1, .cause = cause};
}

static struct attempt system_failure(int error)
{
    /* These two are what connect() makes of a timeout. */
    const bool timed_out = error == EAGAIN || error == EINPROGRESS;
    const bool absent = error == ENOENT || error == ENOTDIR || error == ECONNREFUSED;
    return (struct attempt){-1, absent, strerror(timed_out ? ETIMEDOUT : error)};
}

static struct attempt connect_to(const struct sockaddr *address, socklen_t size, int seconds)
{
    int descriptor = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return system_failure(errno);
    struct timeval timeout = {.tv_sec = seconds};
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    if (connect(descriptor, address, size) == 0)
        return (struct attempt){.socket = descriptor};
    struct attempt attempt = system_failure(errno);
    close(descriptor);
    return attempt;
}

static struct attempt connect_unix(const char *path, int seconds)
{
    _Static_assert(SOCKET_PATH_LIMIT == 107, "the message names the limit");
    struct sockaddr_un address;
    if (socket_address(path, &address))
        return connect_to((const struct sockaddr *)&address, sizeof address, seconds);
    return errno == ENAMETOOLONG ? failure("a socket's path may have at most 107 bytes")
                                 : system_failure(errno);
}

/*
 * Sends each request at once, and notices within a minute that the other machine has vanished:
 * keepalives find that out on an idle connection, and the timeout where data is on its way.
 * Closes with a reset: a proxy takes a plain close for a half-close, and lets the work run on.
 */
static void tune_tcp(int descriptor)
{
    setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
               sizeof(struct linger));
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(descriptor, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    setsockopt(descriptor, IPPROTO_TCP, TCP_KEEPIDLE, &(int){15}, sizeof(int));
    setsockopt(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, &(int){5}, sizeof(int));
    setsockopt(descriptor, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){50000}, sizeof(int));
}

/* HOST:PORT, where an IPv6 host is in brackets. */
static struct attempt connect_tcp(const char *place, int seconds)
{
    const char *colon = strrchr(place, ':');
    const size_t port = colon ? words_count_or_max(span_of(colon + 1)) : 0;
    if (colon == place || port < 1 || port > UINT16_MAX)
        return failure("write tcp:HOST:PORT, with a port from 1 to 65535");
    const bool has_brackets = place[0] == '[' && colon[-1] == ']';
    const char *host = pool_copy(words_between(place + has_brackets, colon - has_brackets)).start;

    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    const int error = getaddrinfo(host, colon + 1, &hints, &found);
    struct attempt attempt = failure(gai_strerror(error));
    if (error != 0)
        return attempt;
    for (const struct addrinfo *next = found; next && attempt.socket < 0; next = next->ai_next)
        attempt = connect_to(next->ai_addr, next->ai_addrlen, seconds);
    freeaddrinfo(found);
    if (attempt.socket >= 0)
        tune_tcp(attempt.socket);
    return attempt;
}

bool endpoint_is_tcp(const char *address)
{
    return !strncmp(address, tcp_prefix, strlen(tcp_prefix));
}

struct attempt endpoint_connect(const char *address, int seconds)
{
    return endpoint_is_tcp(address) ? connect_tcp(address + strlen(tcp_prefix), seconds)
                                    : connect_unix(socket_path_of(address), seconds);
}

struct attempt endpoint_ask(const char *address, const char *line)
{
    struct attempt attempt = endpoint_connect(address, 1);
    if (attempt.socket >= 0)
        send(attempt.socket, line, strlen(line), MSG_NOSIGNAL);
    return attempt;
}
