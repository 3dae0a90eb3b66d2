/* The daemon's life: start, reload, upkeep and stop. */
#include "daemon/server.h"

#include <event2/event.h>
#include <inttypes.h>
#include <signal.h>

#include "daemon/net/listener.h"
#include "daemon/systemd.h"
#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

enum {
    MOST_EVENTS = 8,
    TICKS_PER_LOG_BURST = 10
};

static const uint64_t tick_time = CLOCK_SECOND;
static const uint64_t drain_time = 3 * CLOCK_SECOND; /* for the jobs to finish */
static const uint64_t flush_time = CLOCK_SECOND;     /* then for the clients to read */

struct server {
    struct task reload; /* first, so that it can be cast to the server */
    struct settings *reloaded;
    unsigned reloads_wanted;
    struct service service;
    struct listener listener;
    const struct config_source *source;
    const struct settings *at_start;   /* the socket's settings stay these until a restart */
    struct event *events[MOST_EVENTS]; /* the first is for SIGTERM, and also times the stop */
    size_t event_count;
    uint64_t ticks;
    uint64_t requests_seen;
    size_t clients_seen;
};

static bool add_timeout(struct event *event, uint64_t nanoseconds)
{
    struct timeval timeout = {(time_t)(nanoseconds / CLOCK_SECOND),
                              (suseconds_t)(nanoseconds % CLOCK_SECOND / MICROSECOND)};
    return event_add(event, &timeout) == 0;
}

static void notify_status(const struct server *server, const char *state)
{
    const struct service *service = &server->service;
    systemd_notify("%sSTATUS=Serving: %zu clients, %" PRIu64 " requests answered", state,
                   service->client_count, stats_requests(&service->stats));
}

/* It runs on a thread, since checking a site's game can take seconds. */
static struct task *read_again(struct task *task, struct context *context UNUSED)
{
    struct server *server = (struct server *)task;
    server->reloaded = config_load(server->source, CONFIG_RELOAD);
    threads_hand_back(server->service.workers.threads, task);
    return NULL;
}

static void start_reload(struct server *server)
{
    server->reloads_wanted = 1;
    systemd_notify("RELOADING=1\nMONOTONIC_USEC=%" PRIu64, clock_now() / MICROSECOND);
    if (!threads_run(server->service.workers.threads, &server->reload))
        read_again(&server->reload, NULL);
}

static void apply_reload(struct server *server, struct settings *settings)
{
    if (!settings) {
        server->service.stats.reloads_failed++;
        log_write(LEVEL_ERROR, "not reloaded: the old settings stay");
        return;
    }
    service_configure(&server->service, settings);
    settings_warn_of_restart(server->at_start, settings);
    server->service.stats.reloads++;
    log_write(LEVEL_INFO, "reloaded %s", config_path(server->source));
}

static void finish_reload(struct task *task)
{
    struct server *server = (struct server *)task;
    const bool is_serving = server->service.phase == PHASE_SERVING;
    if (is_serving) {
        listener_restore(&server->listener, server->at_start);
        apply_reload(server, server->reloaded);
    }
    if (server->reloaded)
        settings_release(server->reloaded);
    if (is_serving && --server->reloads_wanted > 0)
        start_reload(server); /* the file may have changed since it was read */
    else if (is_serving)
        notify_status(server, "READY=1\n");
}

static void on_reload(evutil_socket_t number UNUSED, short what UNUSED, void *argument)
{
    struct server *server = argument;
    if (server->service.phase == PHASE_SERVING && server->reloads_wanted++ == 0)
        start_reload(server);
}

/* The first signal starts the stop. Its timer, or one more signal, moves it on by a phase. */
static void on_stop(evutil_socket_t number UNUSED, short what UNUSED, void *argument)
{
    struct server *server = argument;
    switch (server->service.phase) {
    case PHASE_SERVING:
        systemd_notify("STOPPING=1\nSTATUS=Answering what has been read");
        listener_close(&server->listener);
        log_write(LEVEL_INFO, "stopping");
        connections_wind_down(&server->service, PHASE_DRAINING);
        add_timeout(server->events[0], drain_time);
        break;
    case PHASE_DRAINING:
        connections_wind_down(&server->service, PHASE_EXPIRED);
        add_timeout(server->events[0], flush_time);
        break;
    case PHASE_EXPIRED:
        event_base_loopbreak(server->service.events);
        break;
    }
}

static void on_finished(evutil_socket_t fd UNUSED, short what UNUSED, void *argument)
{
    struct server *server = argument;
    connections_collect(&server->service);
}

static void on_tick(evutil_socket_t fd UNUSED, short what UNUSED, void *argument)
{
    struct server *server = argument;
    if (++server->ticks % TICKS_PER_LOG_BURST == 0)
        log_end_burst();

    struct service *service = &server->service;
    connections_collect(service); /* a preempted job may be due for a retry */
    if (service->buffers.memory->freed > 0)
        workers_tidy(&service->workers);
    const uint64_t requests = stats_requests(&service->stats);
    if (service->phase == PHASE_SERVING &&
        (requests != server->requests_seen || service->client_count != server->clients_seen))
        notify_status(server, "");
    server->requests_seen = requests;
    server->clients_seen = service->client_count;
}

/* The loop itself feeds the watchdog, so a loop that hangs is noticed. */
static void on_watchdog(evutil_socket_t fd UNUSED, short what UNUSED, void *argument UNUSED)
{
    systemd_notify("WATCHDOG=1");
}

/* Calls `run` at each signal or input of `source`, or else after each `interval`. */
static bool watch(struct server *server, int source, short what, uint64_t interval,
                  event_callback_fn run)
{
    assert(server->event_count < MOST_EVENTS);
    struct event *event = allocated(
        event_new(server->service.events, source, (short)(what | EV_PERSIST), run, server));
    server->events[server->event_count++] = event;
    return interval > 0 ? add_timeout(event, interval) : event_add(event, NULL) == 0;
}

static bool add_events(struct server *server)
{
    const uint64_t watchdog = systemd_watchdog_interval() * MICROSECOND;
    const int finished = threads_descriptor(server->service.workers.threads);
    if (watch(server, SIGTERM, EV_SIGNAL, 0, on_stop) &&
        watch(server, SIGINT, EV_SIGNAL, 0, on_stop) &&
        watch(server, SIGHUP, EV_SIGNAL, 0, on_reload) &&
        watch(server, finished, EV_READ, 0, on_finished) &&
        watch(server, -1, 0, tick_time, on_tick) &&
        (watchdog == 0 || watch(server, -1, 0, watchdog / 2, on_watchdog)))
        return true;
    log_write(LEVEL_ERROR, "cannot watch for signals and timers");
    return false;
}

static bool serve(struct server *server)
{
    log_write(LEVEL_INFO, "grundyd %s is listening on %s, with %zu workers", PACKAGE_VERSION,
              server->listener.file.is_own ? server->listener.file.address.sun_path
                                           : "the socket that it was given",
              server->service.workers.policy.workers);
    notify_status(server, "READY=1\n");
    bool good = loop_run(&server->service);
    log_end_burst();
    log_write(good ? LEVEL_INFO : LEVEL_ERROR, "stopped after %" PRIu64 " requests",
              stats_requests(&server->service.stats));
    return good;
}

/* Freeing a signal's event restores its default action, which would cut the stop short. */
static void block_signals(void)
{
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

bool server_run(const struct config_source *source, struct settings *settings, int inherited)
{
    signal(SIGPIPE, SIG_IGN); /* the log may be a pipe */
    struct server server = {.reload = {.run = read_again, .finish = finish_reload},
                            .source = source,
                            .at_start = settings};
    bool good = service_init(&server.service, settings) && add_events(&server) &&
                listener_open(&server.listener, &server.service, inherited) && serve(&server);

    block_signals();
    server.service.phase = PHASE_EXPIRED;
    listener_close(&server.listener);
    connections_close(&server.service);
    for (size_t i = 0; i < server.event_count; i++)
        event_free(server.events[i]);
    service_destroy(&server.service);
    return good;
}
