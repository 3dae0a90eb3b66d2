/* Where requests are answered: chooses between a daemon and the core, and hides which it is. */
#include "client/link/link.h"

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/socket_path.h"
#include "client/link/sides.h"
#include "client/util/progress.h"
#include "client/util/words.h"
#include "protocol/core.h"

struct link {
    struct backlog backlog;
    struct local *local; /* NULL when a daemon answers */
    struct remote remote;
    char *user_path;
};

static atomic_bool interrupted;

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/* Tries the user's socket, and then the system's. */
static struct attempt connect_by_default(struct link *link)
{
    /* After su, XDG_RUNTIME_DIR may still be the caller's folder, where nothing can be seen. */
    link->remote.address = link->user_path = socket_user_path();
    if (link->user_path && access(link->user_path, F_OK) == 0) {
        struct attempt attempt = remote_connect(&link->remote);
        if (!attempt.absent)
            return attempt;
    }
    link->remote.address = variable_or("GRUNDY_SYSTEM_SOCKET", SYSTEM_SOCKET_PATH);
    return remote_connect(&link->remote);
}

struct link *link_open(const struct options *options)
{
    struct link *link = allocate(1, sizeof *link);
    link->remote = remote_make(options);
    const char *named = options->socket ? options->socket : variable_or("GRUNDY_SOCKET", NULL);
    link->remote.address = named;
    struct attempt attempt = {0};
    if (!options->local)
        attempt = named ? remote_connect(&link->remote) : connect_by_default(link);
    if (options->local || (attempt.absent && !named)) {
        link->local = local_new(options);
    } else if (attempt.socket < 0) {
        complain("cannot reach a daemon at %s: %s (--local needs none)", link->remote.address,
                 attempt.cause);
        link_close(link);
        return NULL;
    }
    return link;
}

void link_close(struct link *link)
{
    if (link->local)
        local_free(link->local);
    remote_reset(&link->remote);
    text_free(&link->remote.inbox.text);
    backlog_free(&link->backlog);
    free(link->user_path);
    free(link);
}

bool link_has_room(const struct link *link)
{
    return backlog_has_room(&link->backlog, !link->local);
}

void link_send(struct link *link, struct span request)
{
    assert(!core_is_silent(request));
    backlog_add(&link->backlog, request);
}

bool link_receive(struct link *link, struct exchange *exchange)
{
    return link->local ? local_receive(link->local, &link->backlog, exchange)
                       : remote_receive(&link->remote, &link->backlog, exchange);
}

enum link_status link_wait(struct link *link, struct pollfd *input)
{
    input->revents = 0;
    if (link->backlog.count == 0) {
        assert(input->fd >= 0);
        poll(input, 1, -1);
        return LINK_OK;
    }
    if (link->local)
        return local_wait(link->local, &link->backlog, &interrupted);
    return interrupted ? LINK_CANCELLED : remote_wait(&link->remote, &link->backlog, input);
}

void link_abandon(struct link *link)
{
    if (link->local)
        local_forget(link->local);
    remote_reset(&link->remote);
    backlog_free(&link->backlog);
}

static size_t table_length(void *source)
{
    const struct link *link = source;
    return link->local ? local_table_length(link->local) : remote_table_length(&link->remote);
}

void link_start_progress(struct link *link)
{
    progress_start(table_length, link);
}

static void note_interrupt(int signal)
{
    (void)signal;
    interrupted = true;
}

enum link_status link_ask(struct link *link, struct span request, struct reply *reply)
{
    assert(link->backlog.count == 0);
    struct exchange exchange = {.reply = reply_read(span_of("ok"))};
    link->remote.backoff.spent = 0;
    if (!core_is_silent(request))
        link_send(link, request);

    struct sigaction before;
    sigaction(SIGINT, NULL, &before);
    if (before.sa_handler != SIG_IGN)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
    link_start_progress(link);
    enum link_status status = LINK_OK;
    while (status == LINK_OK && link->backlog.count > 0 && !link_receive(link, &exchange))
        status = link_wait(link, &(struct pollfd){.fd = -1});
    progress_stop();
    sigaction(SIGINT, &before, NULL);

    if (atomic_exchange(&interrupted, false))
        status = LINK_CANCELLED;
    if (status != LINK_OK)
        link_abandon(link);
    *reply = status == LINK_OK ? exchange.reply : reply_read(span_of("err"));
    return status;
}

enum link_status link_describe(struct link *link, struct span words, struct reply *reply)
{
    struct text request = {0};
    text_format(&request, "describe %.*s", SPAN(words));
    enum link_status status = link_ask(link, text_span(&request), reply);
    text_free(&request);
    return status;
}

enum link_status link_list_games(struct link *link, struct text *items)
{
    struct reply reply;
    const enum link_status status = link_ask(link, span_of("describe"), &reply);
    if (reply.ok)
        text_append(items, reply.body);
    return status;
}

enum status link_failure(enum link_status status)
{
    if (status == LINK_CANCELLED)
        raise(SIGINT);
    return status == LINK_LOST ? STATUS_UNREACHABLE : STATUS_ERROR;
}
