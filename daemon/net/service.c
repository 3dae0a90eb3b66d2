/* What all connections share. */
#include "daemon/net/service.h"

#include <event2/event.h>

#include "daemon/util/allocated.h"
#include "daemon/util/log.h"
#include "daemon/work/heap.h"

static void log_libevent(int severity, const char *message)
{
    log_limited(severity == EVENT_LOG_ERR ? LEVEL_ERROR : LEVEL_WARNING, "libevent: %s", message);
}

bool service_init(struct service *service, struct settings *settings)
{
    *service = (struct service){.settings = settings_hold(settings), .stats.started = clock_now()};
    LIST_INIT(&service->connections);
    service->core = allocated(core_new(settings->core.limits.memory_mib));
    service->context = allocated(context_new(service->core));
    buffers_init(&service->buffers, core_memory(service->core));

    event_set_log_callback(log_libevent);
    service->events = event_base_new();
    if (!service->events) {
        log_write(LEVEL_ERROR, "cannot start the event loop");
        return false;
    }
    service->workers = workers_new(service->core);
    if (!service->workers)
        return false;
    service_configure(service, settings);
    return true;
}

void service_destroy(struct service *service)
{
    if (service->workers)
        workers_free(service->workers);
    if (service->events)
        event_base_free(service->events);
    buffers_destroy(&service->buffers);
    context_free(service->context);
    core_free(service->core);
    settings_release(service->settings);
}

void service_configure(struct service *service, struct settings *settings)
{
    struct settings *former = service->settings;
    service->settings = settings_hold(settings);
    settings_release(former);

    log_set_level((enum log_level)settings->log_level);
    heap_configure(settings);
    buffers_configure(&service->buffers, settings);
    service->worker_count = settings_worker_count(settings);
    workers_set_count(service->workers, service->worker_count);
}
