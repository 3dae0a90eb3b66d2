/* What all connections share. */
#include "daemon/net/service.h"

#include <event2/event.h>

#include "daemon/util/log.h"
#include "daemon/util/machine.h"

bool service_init(struct service *service, struct settings *settings)
{
    *service = (struct service){.settings = settings_hold(settings), .stats.started = clock_now()};
    LIST_INIT(&service->connections);
    service->core = core_new(settings->core.limits.memory_mib);
    service->context = context_new(service->core);
    service->buffers.memory = core_memory(service->core);
    service->buffers.workers = &service->workers;
    if (!workers_init(&service->workers, service->core))
        return false;

    service->events = event_base_new();
    if (!service->events) {
        log_write(LEVEL_ERROR, "cannot start the event loop");
        return false;
    }
    service_configure(service, settings);
    return true;
}

void service_destroy(struct service *service)
{
    assert(service->client_count == 0);
    workers_destroy(&service->workers);
    if (service->events)
        event_base_free(service->events);
    text_free(&service->buffers.replies);
    context_free(service->context);
    core_free(service->core);
    settings_release(service->settings);
}

static void warn_of_memory(size_t memory_mib)
{
    const size_t allowed = machine_memory();
    if (memory_mib * MIB > allowed)
        log_write(LEVEL_WARNING,
                  "limits.memory_mib is %zu, but the kernel will kill the daemon at %zu MiB: "
                  "raise MemoryMax= to %zuM",
                  memory_mib, allowed / MIB, memory_mib + memory_mib / 4);
    if (memory_mib * MIB > memory_limit_for(memory_mib))
        log_write(LEVEL_WARNING,
                  "limits.memory_mib is %zu, but the limit on address space leaves only %zu",
                  memory_mib, memory_limit_for(memory_mib) / MIB);
}

void service_configure(struct service *service, struct settings *settings)
{
    struct settings *former = service->settings;
    service->settings = settings_hold(settings);
    settings_release(former);

    log_set_level((enum log_level)settings->log_level);
    warn_of_memory(settings->core.limits.memory_mib);
    workers_configure(&service->workers, settings);
}
