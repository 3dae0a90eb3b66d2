/*
 * Talks to a daemon. No request depends on another, so one cure serves for `err busy` and for a
 * lost connection alike: hang up, pause, connect again, and resend from the oldest request.
 */
#include <errno.h>
#include <inttypes.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/work.h"
#include "client/link/sides.h"

enum {
    READ_BYTES = 64 * 1024,
    POLL_MILLISECONDS = 200, /* bounds the wait if Ctrl-C comes just before poll() */
    SHORTEST_PAUSE = 4,
    LONGEST_PAUSE = 400,
    CONNECT_SECONDS = 10,
    DEFAULT_PATIENCE = 10000,
    LEAST_SILENCE = 2000,    /* a loaded machine may keep a ping waiting */
    DEFAULT_SILENCE = 45000, /* systemd's watchdog restarts a frozen daemon after 30 seconds */
    KILLS_TO_BLAME = 2,
};

static const char ping[] = "ping\n";

static uint64_t milliseconds(void)
{
    return clock_now() / 1000000;
}

bool backoff_pause(struct backoff *backoff)
{
    if (backoff->spent >= backoff->patience)
        return false;
    uint64_t pause = MIN(backoff->spent + SHORTEST_PAUSE, LONGEST_PAUSE);
    pause -= clock_now() / 1000 % (pause / 2); /* so that clients do not all return at once */
    backoff->spent += pause;
    backoff->resume_at = milliseconds() + pause;
    return true;
}

struct remote remote_make(size_t retry)
{
    uint64_t patience = retry == SIZE_MAX ? DEFAULT_PATIENCE : MIN(retry, UINT32_MAX) * 1000;
    uint64_t silence = retry == SIZE_MAX ? DEFAULT_SILENCE : patience;
    return (struct remote){.socket = -1,
                           .backoff = {.patience = patience},
                           .pulse = {.socket = -1, .patience = MAX(silence, LEAST_SILENCE)}};
}

struct attempt remote_connect(struct remote *remote)
{
    int seconds = (int)MIN(remote->pulse.patience / 1000, CONNECT_SECONDS);
    struct attempt attempt = endpoint_connect(remote->address, seconds);
    remote->socket = attempt.socket;
    return attempt;
}

static void close_socket(int *socket)
{
    if (*socket >= 0)
        close(*socket);
    *socket = -1;
}

static void pulse_reset(struct pulse *pulse)
{
    close_socket(&pulse->socket);
    pulse->silence = 0;
}

/* Sends a ping once the silence has grown long. Returns false when it has lasted too long. */
static bool pulse_check(struct pulse *pulse, const char *address)
{
    if (pulse->silence >= pulse->patience)
        return false;
    if (pulse->socket >= 0 || pulse->silence < pulse->patience / 4)
        return true;
    uint64_t start = milliseconds();
    struct attempt attempt = endpoint_ask(address, ping);
    pulse->socket = attempt.socket;
    pulse->silence += milliseconds() - start;
    if (attempt.absent) /* a daemon that is stopping no longer listens, but still answers */
        pulse_reset(pulse);
    return true;
}

static void hang_up(struct remote *remote)
{
    close_socket(&remote->socket);
    pulse_reset(&remote->pulse);
    remote->greeting = GREETING_NONE;
    remote->garbled = false;
    remote->inbox.text.length = remote->inbox.head = remote->inbox.searched = 0;
}

/* An `err busy` is passed on only when there is no patience left to ask again. */
static bool take_reply(struct remote *remote, struct backlog *backlog, struct reply *reply)
{
    if (remote->suspects.kills == KILLS_TO_BLAME) {
        *reply =
            reply_read(span_of("err lost the daemon died each time that it was sent this request"));
        return true;
    }
    struct span line;
    while ((backlog->in_flight > 0 || remote->greeting == GREETING_AWAITED) && !remote->garbled &&
           queue_take_line(&remote->inbox, &line)) {
        remote->garbled = !reply_is_line(line);
        *reply = reply_read(line);
        const bool is_busy = span_is(reply->code, "busy");
        if (is_busy && backoff_pause(&remote->backoff)) {
            hang_up(remote);
            backlog_rewind(backlog);
        } else if (remote->greeting == GREETING_AWAITED) {
            remote->greeting = is_busy ? GREETING_NONE : GREETING_ANSWERED;
        } else {
            return !remote->garbled;
        }
    }
    return false;
}

bool remote_receive(struct remote *remote, struct backlog *backlog, struct exchange *exchange)
{
    if (!take_reply(remote, backlog, &exchange->reply))
        return false;
    if (!span_is(exchange->reply.code, "busy"))
        remote->backoff.spent = 0;
    remote->suspects.kills = 0;
    if (remote->suspects.count > 0 && --remote->suspects.count == 0) {
        remote->suspects.breaks = 0;
        remote->greeting = GREETING_NONE;
    }
    exchange->request = backlog_take(backlog);
    return true;
}

void remote_reset(struct remote *remote)
{
    hang_up(remote);
    remote->suspects = (struct suspects){0};
}

static bool retry_later(struct remote *remote, const char *cause)
{
    return backoff_pause(&remote->backoff) ||
           complain("lost the daemon at %s: %s", remote->address, cause);
}

static bool reconnect(struct remote *remote)
{
    uint64_t start = milliseconds();
    struct attempt attempt = remote_connect(remote);
    remote->backoff.spent += milliseconds() - start;
    if (attempt.socket < 0)
        return retry_later(remote, attempt.cause);
    if (remote->suspects.count > 0) {
        send(remote->socket, ping, strlen(ping), MSG_NOSIGNAL);
        remote->greeting = GREETING_AWAITED;
    }
    return true;
}

/* Returns whether some bytes are left for the socket to take later. */
static bool send_requests(struct remote *remote, struct backlog *backlog)
{
    if (remote->socket < 0 || remote->greeting == GREETING_AWAITED)
        return false;
    const struct span unsent = backlog_unsent(backlog, remote->suspects.breaks >= 2);
    if (unsent.length == 0)
        return false;
    ssize_t count = send(remote->socket, unsent.start, unsent.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count > 0)
        backlog->sent += (size_t)count;
    else if (errno != EAGAIN && errno != EINTR)
        shutdown(remote->socket, SHUT_RD); /* the replies already here are read, and then the end */
    return count < (ssize_t)unsent.length;
}

/*
 * The requests in flight when a connection breaks are suspected of killing the daemon. One break is
 * most likely a restart, so only after a second are the suspects sent one by one. A break counts
 * against a request only if the daemon had just answered the greeting, since systemd or a proxy
 * accepts a connection for a dead daemon too.
 */
static bool read_replies(struct remote *remote, struct backlog *backlog)
{
    struct text *text = queue_room(&remote->inbox);
    text_force_room(text, READ_BYTES);
    ssize_t count = recv(remote->socket, text->bytes + text->length, text->capacity - text->length,
                         MSG_DONTWAIT);
    if (count > 0)
        text->length += (size_t)count;
    if (count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR)))
        return true;

    const char *cause = count == 0 ? "it closed the connection" : strerror(errno);
    if (remote->suspects.breaks++ < 2)
        remote->suspects.count = MAX(backlog->in_flight, 1);
    if (backlog->in_flight == 1 && remote->greeting == GREETING_ANSWERED)
        remote->suspects.kills++;
    hang_up(remote);
    backlog_rewind(backlog);
    return retry_later(remote, cause);
}

/* Sends what it can, and waits a moment for the daemon, the ping or the input. */
static bool watch(struct remote *remote, struct backlog *backlog, struct pollfd *input, int pause)
{
    short events = send_requests(remote, backlog) ? POLLIN | POLLOUT : POLLIN;
    struct pollfd watched[] = {{.fd = remote->socket, .events = events},
                               {.fd = remote->pulse.socket, .events = POLLIN},
                               *input};
    uint64_t start = milliseconds();
    poll(watched, 3, pause > 0 ? pause : POLL_MILLISECONDS);
    uint64_t waited = milliseconds() - start;
    *input = watched[2];

    bool readable = watched[0].revents & ~POLLOUT;
    if (readable || watched[1].revents)
        pulse_reset(&remote->pulse);
    else if (pause == 0) /* a longer wait means that the client itself was stopped */
        remote->pulse.silence += MIN(waited, POLL_MILLISECONDS);
    return !readable || read_replies(remote, backlog);
}

bool remote_wait(struct remote *remote, struct backlog *backlog, struct pollfd *input)
{
    if (remote->garbled)
        return complain("what listens at %s does not answer as grundyd does", remote->address);
    if (!pulse_check(&remote->pulse, remote->address))
        return complain("the daemon at %s is frozen or cut off: for %" PRIu64
                        " s it has not even answered a ping",
                        remote->address, remote->pulse.patience / 1000);
    const uint64_t now = milliseconds();
    const int pause = (int)(MAX(remote->backoff.resume_at, now) - now);
    if (remote->socket < 0 && pause == 0)
        return reconnect(remote);
    return watch(remote, backlog, input, pause);
}

size_t remote_table_length(const struct remote *remote)
{
    if (endpoint_is_tcp(remote->address))
        return 0; /* a proxy may choose another daemon */
    int socket = endpoint_ask(remote->address, "stats\n").socket;
    char line[4096];
    const ssize_t count = socket >= 0 ? recv(socket, line, sizeof line, 0) : 0;
    close_socket(&socket);
    size_t length = 0;
    if (count > 0)
        words_to_count(syntax_value((struct span){line, (size_t)count - 1}, "table_reached"),
                       &length);
    return length;
}
