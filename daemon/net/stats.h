/* What the daemon has done since it started, and the reply to `stats`. The loop alone counts. */
#pragma once

#include "protocol/core.h"

struct service;

enum {
    LATENCY_STEPS = 8,
    LATENCY_BUCKETS = 64 * LATENCY_STEPS
};

/* A histogram of durations, in steps of at most an eighth of the value. */
struct latency {
    uint64_t counts[LATENCY_BUCKETS];
    uint64_t total;
    uint64_t longest;
};

void latency_record(struct latency *latency, uint64_t duration, uint64_t count);

/* A duration that so many thousandths of those recorded did not exceed; 0 if there are none. */
uint64_t latency_quantile(const struct latency *latency, unsigned thousandths);

struct stats {
    uint64_t started;
    uint64_t by_verb[VERB_NONE + 1];
    uint64_t by_error[ERROR_CODE_COUNT];
    uint64_t deferred;
    uint64_t cancelled;
    uint64_t clients_accepted;
    uint64_t clients_refused;
    uint64_t clients_stalled;
    uint64_t reloads;
    uint64_t reloads_failed;
    struct latency latency; /* in nanoseconds */
};

static inline void stats_count(struct stats *stats, size_t verb, enum error_code error)
{
    stats->by_verb[verb]++;
    stats->by_error[error]++;
}

uint64_t stats_requests(const struct stats *stats);

/* Appends the whole reply, with its LF. */
void stats_reply(struct service *service, struct text *reply);
