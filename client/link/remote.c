/*
 * Talks to a daemon. No request depends on another, so one cure serves for `err busy` and for a
 * lost connection alike: forget what is in flight, pause, and send again from the oldest request.
 */
#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/work.h"
#include "client/link/sides.h"
#include "client/util/words.h"

enum {
    READ_BYTES = 64 * 1024,
    POLL_MILLISECONDS = 200, /* bounds the wait if Ctrl-C comes just before poll() */
    SHORTEST_PAUSE = 4,
    LONGEST_PAUSE = 400,
};

static uint64_t backoff_now(void)
{
    return clock_now() / 1000000;
}

bool backoff_pause(struct backoff *backoff)
{
    if (backoff->spent >= backoff->patience)
        return false;
    uint64_t pause = backoff->spent + SHORTEST_PAUSE;
    if (pause > LONGEST_PAUSE)
        pause = LONGEST_PAUSE;
    pause -= clock_now() / 1000 % (pause / 2); /* so that clients do not all return at once */
    backoff->spent += pause;
    backoff->resume_at = backoff_now() + pause;
    return true;
}

/* What is left of the pause, or 0. */
static int backoff_remaining(const struct backoff *backoff)
{
    uint64_t now = backoff_now();
    return backoff->resume_at > now ? (int)(backoff->resume_at - now) : 0;
}

static bool starts_with_word(struct span line, const char *word)
{
    size_t length = strlen(word);
    return line.length >= length && !memcmp(line.start, word, length) &&
           (line.length == length || line.start[length] == ' ');
}

bool remote_receive(struct remote *remote, struct backlog *backlog, struct exchange *exchange)
{
    struct span reply;
    while (backlog->in_flight > 0 && !remote->garbled && queue_take_line(&remote->inbox, &reply)) {
        if (!starts_with_word(reply, "ok") && !starts_with_word(reply, "err")) {
            remote->garbled = true;
        } else if (remote->refused) {
            remote->stale -= remote->stale > 0;
        } else if (starts_with_word(reply, "err busy") && backoff_pause(&remote->backoff)) {
            remote->refused = true;
            remote->stale = backlog->in_flight - 1;
        } else {
            if (!starts_with_word(reply, "err busy"))
                remote->backoff.spent = 0;
            *exchange = (struct exchange){backlog_take(backlog), reply};
            return true;
        }
    }
    return false;
}

void remote_hang_up(struct remote *remote)
{
    if (remote->socket >= 0)
        close(remote->socket);
    remote->socket = -1;
    remote->refused = remote->garbled = false;
    queue_clear(&remote->inbox);
}

static enum link_status retry_later(struct remote *remote, const char *cause)
{
    if (backoff_pause(&remote->backoff))
        return LINK_OK;
    complain("lost the daemon at %s: %s", remote->address, cause);
    return LINK_LOST;
}

static enum link_status reconnect(struct remote *remote)
{
    uint64_t start = backoff_now();
    struct attempt attempt = endpoint_connect(remote->address, CONNECT_SECONDS);
    remote->backoff.spent += backoff_now() - start;
    remote->socket = attempt.socket;
    return attempt.socket >= 0 ? LINK_OK : retry_later(remote, attempt.cause);
}

static void send_requests(struct remote *remote, struct backlog *backlog, bool paused)
{
    if (remote->refused && !paused && remote->stale == 0 && backlog_unsent(backlog).length == 0) {
        remote->refused = false;
        backlog_rewind(backlog);
    }
    if (!remote->refused)
        backlog_release(backlog);
    struct span unsent = backlog_unsent(backlog);
    if (unsent.length == 0)
        return;
    ssize_t count = send(remote->socket, unsent.start, unsent.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count > 0)
        backlog->sent += (size_t)count;
    else if (errno != EAGAIN && errno != EINTR)
        shutdown(remote->socket, SHUT_RD); /* the replies already here are read, and then the end */
}

static enum link_status read_replies(struct remote *remote, struct backlog *backlog)
{
    struct text *text = &remote->inbox.text;
    queue_compact(&remote->inbox);
    text_force_room(text, READ_BYTES);
    ssize_t count = recv(remote->socket, text->bytes + text->length, text->capacity - text->length,
                         MSG_DONTWAIT);
    if (count > 0)
        text->length += (size_t)count;
    if (count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR)))
        return LINK_OK;

    const char *cause = count == 0 ? "it closed the connection" : strerror(errno);
    bool already_pausing = remote->refused;
    remote_hang_up(remote);
    backlog_rewind(backlog);
    return already_pausing ? LINK_OK : retry_later(remote, cause);
}

enum link_status remote_wait(struct remote *remote, struct backlog *backlog, struct pollfd *input)
{
    if (remote->garbled) {
        complain("what listens at %s does not answer as grundyd does", remote->address);
        return LINK_LOST;
    }
    int pause = backoff_remaining(&remote->backoff);
    if (remote->socket < 0 && pause == 0)
        return reconnect(remote);
    if (remote->socket >= 0)
        send_requests(remote, backlog, pause > 0);

    short events = backlog_unsent(backlog).length > 0 ? POLLIN | POLLOUT : POLLIN;
    struct pollfd watched[] = {{.fd = remote->socket, .events = events}, *input};
    if (poll(watched, 2, pause > 0 ? pause : POLL_MILLISECONDS) <= 0)
        return LINK_OK;
    *input = watched[1];
    return watched[0].revents & ~POLLOUT ? read_replies(remote, backlog) : LINK_OK;
}

size_t remote_table_length(const struct remote *remote)
{
    static const char request[] = "stats\n";
    if (endpoint_is_tcp(remote->address))
        return 0; /* a proxy may choose another daemon */
    int socket = endpoint_connect(remote->address, 1).socket;
    if (socket < 0)
        return 0;
    char reply[4096];
    send(socket, request, strlen(request), MSG_NOSIGNAL);
    ssize_t count = recv(socket, reply, sizeof reply, 0);
    close(socket);
    size_t reach = 0;
    for (struct span rest = {reply, count > 0 ? (size_t)count - 1 : 0}; rest.length > 0;) {
        struct span word = span_next_word(&rest);
        if (span_strip(&word, "table_reached="))
            words_to_count(word, &reach);
    }
    return reach;
}
