/*
 * Runs the event loop.
 *
 * For a client that asks one thing at a time, putting the loop to sleep and waking it costs many
 * times more than the answer. So after a read the loop polls for a moment before it sleeps. When
 * polling finds nothing, it backs off exponentially. So a slow client, or one that needs this same
 * core to send its next request, wastes almost no time.
 */
#include "daemon/server.h"

#include <event2/event.h>
#include <sys/param.h>

enum {
    LONGEST_REST = 255
};

struct loop {
    struct service *service;
    bool has_ended;
    bool has_failed;
    unsigned rest; /* how many polls to skip after one that finds nothing */
    unsigned rest_left;
};

/* Handles one round of events, and says if a client was read. */
static bool step(struct loop *loop, int flags)
{
    struct service *service = loop->service;
    uint64_t reads = service->reads;
    loop->has_failed = event_base_loop(service->events, EVLOOP_ONCE | flags) != 0;
    loop->has_ended = loop->has_failed || event_base_got_break(service->events);
    return service->reads != reads;
}

/* A request that is already waiting does not show that polling pays, so `rest` is kept then. */
static bool poll_briefly(struct loop *loop)
{
    uint64_t until = clock_now() + loop->service->settings->poll_microseconds * MICROSECOND;
    loop->rest_left = loop->rest;
    if (step(loop, EVLOOP_NONBLOCK))
        return true;
    while (!loop->has_ended && clock_now() < until) {
        if (step(loop, EVLOOP_NONBLOCK)) {
            loop->rest /= 2;
            loop->rest_left = 0;
            return true;
        }
    }
    loop->rest = loop->rest_left = MIN(2 * loop->rest + 1, LONGEST_REST);
    return false;
}

/* While there are jobs, polling would take a core from them. */
static bool should_poll(struct loop *loop)
{
    if (loop->service->settings->poll_microseconds == 0 || loop->service->workers.jobs > 0)
        return false;
    if (loop->rest_left == 0)
        return true;
    loop->rest_left--;
    return false;
}

bool loop_run(struct service *service)
{
    struct loop loop = {.service = service};
    for (bool has_read = false; !loop.has_ended;)
        has_read = has_read && should_poll(&loop) ? poll_briefly(&loop) : step(&loop, 0);
    return !loop.has_failed;
}
