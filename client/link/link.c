/* Where requests are answered: chooses between a daemon and the core, and hides which it is. */
#include "client/link/link.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/socket_path.h"
#include "client/link/progress.h"
#include "client/link/sides.h"
#include "protocol/core.h"

enum {
    QUICK_STEPS = 100000,
    KEPT_REPLY_BYTES = 64 * 1024, /* a larger buffer would take memory from later requests */

    /* The backlog holds enough short requests to fill the socket, or a long one for each worker. */
    SHORT_BYTES = 256 * 1024,
    LONG_BYTES = 16 * MIB,
    LONG_COUNT = 64,
};

struct link {
    struct backlog backlog;
    enum link_status status;
    struct remote remote;
    char *user_path;

    struct core *core; /* NULL when a daemon answers */
    struct context *context;
    struct core_settings settings;
    struct text reply; /* the core's, to the oldest request; empty until it has answered that */
    bool stands_in;    /* no daemon was found, so `ping` and `stats` must fail */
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

/* The core shares its limit on memory with the client's own texts. */
static void start_core(struct link *link, const struct limits *limits)
{
    link->settings.limits = *limits;
    link->core = core_new(limits->memory_mib);
    struct memory *memory = core_memory(link->core);
    memory->limit = memory_prepare_process(limits->memory_mib, 1);
    link->reply.memory = link->backlog.lines.memory = memory;
    pool_book(memory);
    link->context = context_new(link->core);
}

struct link *link_open(const struct options *options)
{
    struct link *link = pool_array(1, sizeof *link);
    link->remote = remote_make(options->retry);
    const char *named = options->socket ? options->socket : variable_or("GRUNDY_SOCKET", NULL);
    link->remote.address = named;
    struct attempt attempt = {0};
    if (!options->local)
        attempt = named ? remote_connect(&link->remote) : connect_by_default(link);
    link->stands_in = attempt.absent && !named;
    if (options->local || link->stands_in) {
        start_core(link, &options->limits);
    } else if (attempt.socket < 0) {
        complain("cannot reach a daemon at %s: %s (--local needs none)", link->remote.address,
                 attempt.cause);
        return NULL;
    }
    return link;
}

bool link_has_room(const struct link *link)
{
    const struct backlog *backlog = &link->backlog;
    return backlog->lines.length - backlog->head <
           (!link->core && backlog->count < LONG_COUNT ? LONG_BYTES : SHORT_BYTES);
}

void link_send(struct link *link, struct span request)
{
    assert(!core_is_silent(request));
    backlog_add(&link->backlog, request);
}

/* Has the core answer the oldest request. The reply stays empty if the budget does not suffice. */
static struct answer answer_here(struct link *link, const struct budget *budget)
{
    if (link->reply.capacity > KEPT_REPLY_BYTES)
        text_free(&link->reply);
    struct answer answer = core_answer(link->context, &link->settings,
                                       backlog_first(&link->backlog), budget, &link->reply);
    if (answer.limit) { /* here the limits are the user's own to raise */
        link->reply.length--;
        text_format(&link->reply, "; %s--limit %s=N raises it\n", link->stands_in ? "--local " : "",
                    answer.limit->name);
    }
    if (answer.status == ANSWER_STATS)
        text_append_string(&link->reply, "err unsupported only a daemon has stats\n");
    if (link->stands_in && verbs[answer.verb] && verbs[answer.verb]->needs_daemon)
        link->reply.length = 0;
    return answer;
}

/* The core does only quick work here, so that the caller can print its rows before a long wait. */
bool link_receive(struct link *link, struct exchange *exchange)
{
    if (!link->core)
        return remote_receive(&link->remote, &link->backlog, exchange);
    if (link->reply.length == 0 && link->backlog.count > 0)
        answer_here(link, &(struct budget){.quick_steps = QUICK_STEPS});
    if (link->reply.length == 0)
        return false;
    exchange->request = backlog_take(&link->backlog);
    exchange->reply = reply_read((struct span){link->reply.bytes, link->reply.length - 1});
    link->reply.length = 0;
    return true;
}

static enum link_status wait_here(struct link *link)
{
    const struct answer answer = answer_here(link, &(struct budget){.cancelled = &interrupted});
    if (link->reply.length > 0)
        return LINK_OK;
    if (answer.status == ANSWER_CANCELLED)
        return LINK_CANCELLED;
    complain("no daemon is running, and only a daemon can answer %s", verbs[answer.verb]->name);
    return LINK_LOST;
}

void link_wait(struct link *link, struct pollfd *input)
{
    input->revents = 0;
    progress_set_idle(link->backlog.count == 0);
    if (link->backlog.count == 0)
        poll(input, 1, -1);
    else if (link->core)
        link->status = wait_here(link);
    else
        link->status = remote_wait(&link->remote, &link->backlog, input) ? LINK_OK : LINK_LOST;
    progress_set_idle(false);
}

struct reply link_await(struct link *link)
{
    struct exchange exchange = {.reply = reply_read(span_of("ok"))};
    link->status = LINK_OK;
    while (link->status == LINK_OK && !interrupted && link->backlog.count > 0 &&
           !link_receive(link, &exchange))
        link_wait(link, &(struct pollfd){.fd = -1});
    if (interrupted && link_take_interrupt())
        link->status = LINK_CANCELLED;
    const bool has_failed = link->status != LINK_OK;
    struct reply reply = exchange.reply;
    if (has_failed)
        reply = (struct reply){false, span_of(""),
                               span_of(link->status == LINK_LOST ? "" : "cancelled")};
    if (!reply.ok && (has_failed || link->backlog.count > 0)) {
        link->reply.length = 0;
        remote_reset(&link->remote);
        link->backlog = (struct backlog){.lines = link->backlog.lines};
        link->backlog.lines.length = 0;
    }
    return reply;
}

size_t link_table_length(const struct link *link)
{
    return link->core ? core_table_usage(link->core).progress : remote_table_length(&link->remote);
}

static void note_interrupt(int signal)
{
    (void)signal;
    interrupted = true;
}

void link_catch_interrupts(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
              NULL);
}

bool link_take_interrupt(void)
{
    return atomic_exchange(&interrupted, false);
}

struct reply link_ask(struct link *link, struct span request)
{
    assert(link->backlog.count == 0);
    link->remote.backoff.spent = 0;
    if (!core_is_silent(request))
        link_send(link, request);
    struct sigaction before;
    sigaction(SIGINT, NULL, &before);
    if (before.sa_handler != SIG_IGN)
        link_catch_interrupts();
    progress_start(link);
    const struct reply reply = link_await(link);
    progress_stop();
    sigaction(SIGINT, &before, NULL);
    return reply;
}

struct reply link_describe(struct link *link, struct span words)
{
    const struct reply reply = link_ask(link, pool_span("describe %.*s", SPAN(words)));
    return (struct reply){reply.ok, pool_copy(reply.code), pool_copy(reply.body)};
}

enum link_status link_status(const struct link *link)
{
    return link->status;
}

enum status link_failure(const struct link *link)
{
    if (link->status == LINK_CANCELLED)
        raise(SIGINT);
    return link->status == LINK_LOST ? STATUS_UNREACHABLE : STATUS_ERROR;
}
