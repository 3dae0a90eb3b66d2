/* What the daemon has done since it started, and the reply to `stats`. */
#include "daemon/net/stats.h"

#include <inttypes.h>
#include <sys/param.h>

#include "daemon/net/service.h"

/* A duration is kept as its leading four bits and the number of bits after them. */
static unsigned bucket_of(uint64_t duration)
{
    unsigned shift = 60 - (unsigned)__builtin_clzll(duration | LATENCY_STEPS);
    return shift * LATENCY_STEPS + (unsigned)(duration >> shift);
}

static uint64_t top_of(unsigned bucket)
{
    unsigned shift = bucket < LATENCY_STEPS ? 0 : bucket / LATENCY_STEPS - 1;
    return ((uint64_t)(bucket - shift * LATENCY_STEPS + 1) << shift) - 1;
}

void latency_record(struct latency *latency, uint64_t duration, uint64_t count)
{
    latency->counts[bucket_of(duration)] += count;
    latency->total += count;
    if (count > 0 && duration > latency->longest)
        latency->longest = duration;
}

uint64_t latency_quantile(const struct latency *latency, unsigned thousandths)
{
    uint64_t rank = (latency->total * thousandths + 999) / 1000;
    unsigned bucket = 0;
    for (uint64_t seen = latency->counts[0]; seen < rank;)
        seen += latency->counts[++bucket];
    return top_of(bucket) < latency->longest ? top_of(bucket) : latency->longest;
}

uint64_t stats_requests(const struct stats *stats)
{
    uint64_t total = 0;
    for (size_t code = 0; code < ERROR_CODE_COUNT; code++)
        total += stats->by_error[code];
    return total;
}

static void add(struct text *reply, const char *prefix, const char *name, uint64_t value)
{
    text_format(reply, " ; %s%s=%" PRIu64, prefix, name, value);
}

static void add_requests(const struct stats *stats, struct text *reply)
{
    add(reply, "requests", "", stats_requests(stats));
    for (size_t verb = 0; verb < VERB_COUNT; verb++)
        add(reply, "requests_", verbs[verb]->name, stats->by_verb[verb]);
    add(reply, "requests_", "other", stats->by_verb[VERB_NONE]);
    add(reply, "errors", "", stats_requests(stats) - stats->by_error[ERROR_NONE]);
    for (enum error_code code = ERROR_NONE + 1; code < ERROR_CODE_COUNT; code++)
        add(reply, "errors_", error_name(code), stats->by_error[code]);
}

static uint64_t microseconds_at(const struct stats *stats, unsigned thousandths)
{
    return howmany(latency_quantile(&stats->latency, thousandths), MICROSECOND);
}

void stats_reply(struct service *service, struct text *reply)
{
    const struct stats *stats = &service->stats;
    const struct table_usage usage = core_table_usage(service->core);
    size_t running = 0;
    size_t waiting = 0;
    workers_count(&service->workers, &running, &waiting);
    text_format(reply, "ok uptime_seconds=%" PRIu64, (clock_now() - stats->started) / CLOCK_SECOND);
    add_requests(stats, reply);
    add(reply, "clients", "", service->client_count);
    add(reply, "clients_", "accepted", stats->clients_accepted);
    add(reply, "clients_", "refused", stats->clients_refused);
    add(reply, "clients_", "stalled", stats->clients_stalled);
    add(reply, "workers", "", service->workers.policy.workers);
    add(reply, "workers_", "busy", running);
    add(reply, "queue", "", waiting);
    add(reply, "deferred", "", stats->deferred);
    add(reply, "cancelled", "", stats->cancelled);
    add(reply, "memory_", "bytes", service->buffers.memory->used);
    add(reply, "memory_", "limit_bytes", service->settings->core.limits.memory_mib * MIB);
    add(reply, "tables", "", usage.tables);
    add(reply, "tables_", "bytes", usage.bytes);
    add(reply, "table_", "reached", usage.progress);
    add(reply, "latency_", "p50_us", microseconds_at(stats, 500));
    add(reply, "latency_", "p90_us", microseconds_at(stats, 900));
    add(reply, "latency_", "p99_us", microseconds_at(stats, 990));
    add(reply, "latency_", "max_us", microseconds_at(stats, 1000));
    add(reply, "reloads", "", stats->reloads);
    add(reply, "reloads_", "failed", stats->reloads_failed);
    text_append_char(reply, '\n');
}
