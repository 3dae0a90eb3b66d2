/* One client's requests, from lines to replies: cheap ones at once, and the rest by workers. */
#include "daemon/net/pipeline.h"

#include <inttypes.h>

#include "daemon/util/log.h"

enum {
    QUICK_STEPS = 20 * 1000,      /* what one request may cost the loop */
    QUICK_LINE_BYTES = 32 * 1024, /* a longer line is not even tried there */
    TURN_NANOSECONDS = 500 * 1000,
    LINES_PER_CLOCK = 32,
    READ_AHEAD_BYTES = 256 * 1024, /* of jobs, once there are enough for every worker */
};

static const char stopping_reply[] = "err busy the daemon is stopping\n";

void pipeline_init(struct pipeline *pipeline, struct service *service)
{
    *pipeline = (struct pipeline){.service = service};
    inbox_init(&pipeline->inbox, &service->buffers);
    outbox_init(&pipeline->outbox, &service->buffers);
    job_queue_init(&pipeline->queue);
}

static void start_job(struct pipeline *pipeline, struct span line)
{
    struct service *service = pipeline->service;
    struct job *job = job_new(service->settings, inbox_take(&pipeline->inbox, line));
    job->owner = pipeline;
    job->slot = outbox_expect(&pipeline->outbox, job);
    pipeline->jobs++;
    pipeline->job_bytes += job->weight;
    service->buffers.line_bytes += job->weight;
    service->job_count++;
    service->stats.deferred++;
    workers_submit(service->workers, &pipeline->queue, job);
}

static void disown(struct pipeline *pipeline, struct job *job)
{
    pipeline->jobs--;
    pipeline->job_bytes -= job->weight;
    job->owner = NULL;
}

static void cancel(struct pipeline *pipeline, struct job *job)
{
    disown(pipeline, job);
    workers_cancel(pipeline->service->workers, job);
    pipeline->service->stats.cancelled++;
}

/* Drops the lines not yet answered, and the replies after `last`; all of them if it is NULL. */
static void discard_after(struct pipeline *pipeline, struct reply_slot *last)
{
    struct reply_slot *slot = last ? TAILQ_NEXT(last, link) : TAILQ_FIRST(&pipeline->outbox.slots);
    for (struct reply_slot *next = NULL; slot; slot = next) {
        next = TAILQ_NEXT(slot, link);
        if (slot->job)
            cancel(pipeline, slot->job);
        outbox_remove(&pipeline->outbox, slot);
    }
    inbox_clear(&pipeline->inbox);
}

void pipeline_destroy(struct pipeline *pipeline)
{
    discard_after(pipeline, NULL);
}

static bool has_room_for_job(const struct pipeline *pipeline)
{
    const struct service *service = pipeline->service;
    if (pipeline->jobs == 0)
        return true;
    return service->buffers.line_bytes < buffers_line_share(&service->buffers) / 2 &&
           (pipeline->jobs < 2 * service->worker_count || pipeline->job_bytes < READ_AHEAD_BYTES);
}

bool pipeline_has_room(const struct pipeline *pipeline)
{
    return pipeline->has_quit ||
           (pipeline->outbox.held < buffers_reply_allowance(&pipeline->service->buffers) &&
            has_room_for_job(pipeline));
}

/* Does the daemon's part of an answer that the core has given. */
static void conclude(struct pipeline *pipeline, struct answer answer, struct text *reply)
{
    if (answer.status == ANSWER_SILENT)
        return;
    if (answer.status == ANSWER_STATS)
        stats_reply(pipeline->service, reply);
    if (answer.status == ANSWER_QUIT)
        pipeline->has_quit = true;
    stats_count(&pipeline->service->stats, answer.verb, answer.error);
}

static void refuse_line(struct service *service, enum arrival cause)
{
    const struct limits *limits = &service->settings->core.limits;
    struct text *reply = &service->buffers.replies;
    if (cause == ARRIVAL_TOO_LONG)
        core_refuse_long_line(limits, reply);
    else
        text_format(reply, "err %s limits.memory_mib = %zu\n",
                    cause == ARRIVAL_NO_ROOM ? "busy so long a line does not fit just now in"
                                             : "limit so long a line does not fit in",
                    limits->memory_mib);
    stats_count(&service->stats, VERB_NONE, cause == ARRIVAL_NO_ROOM ? ERROR_BUSY : ERROR_LIMIT);
    if (cause == ARRIVAL_NO_ROOM)
        log_limited(LEVEL_WARNING, "refused a long line: limits.memory_mib is used up");
}

/* False if the turn is over for want of room. */
static bool defer(struct pipeline *pipeline, struct span line)
{
    struct service *service = pipeline->service;
    if (service->phase != PHASE_EXPIRED) {
        start_job(pipeline, line);
    } else if (!core_is_silent(line)) {
        text_append_string(&service->buffers.replies, stopping_reply);
        stats_count(&service->stats, VERB_NONE, ERROR_BUSY);
    }
    return pipeline_has_room(pipeline);
}

/* False if no more lines should follow in this turn. */
static bool answer_next(struct pipeline *pipeline, uint64_t *answered)
{
    static const struct budget quick = {.quick_steps = QUICK_STEPS};
    struct service *service = pipeline->service;
    struct span line;
    enum arrival arrival = inbox_next(&pipeline->inbox, &line);
    if (arrival != ARRIVAL_LINE) {
        if (arrival != ARRIVAL_NONE)
            refuse_line(service, arrival);
        return arrival != ARRIVAL_NONE;
    }
    if (line.length > QUICK_LINE_BYTES)
        return defer(pipeline, line);

    struct text *reply = &service->buffers.replies;
    struct answer answer =
        core_answer(service->context, &service->settings->core, line, &quick, reply);
    if (answer.status == ANSWER_DEFERRED)
        return defer(pipeline, line);
    conclude(pipeline, answer, reply);
    *answered += answer.status != ANSWER_SILENT;
    if (answer.error == ERROR_INTERNAL)
        log_limited(LEVEL_ERROR, "err internal for %s", quote(line).string);
    return !pipeline->has_quit;
}

/* The replies of a turn leave together, so each is charged the whole turn as its latency. */
static void answer_some(struct pipeline *pipeline)
{
    struct service *service = pipeline->service;
    size_t portion = buffers_portion(&service->buffers);
    uint64_t started = clock_now();
    uint64_t answered = 0;
    for (size_t lines = 1; answer_next(pipeline, &answered); lines++) {
        if (service->buffers.replies.length >= portion ||
            (lines % LINES_PER_CLOCK == 0 && clock_now() - started > TURN_NANOSECONDS))
            break;
    }
    latency_record(&service->stats.latency, clock_now() - started, answered);
}

/* While many replies are held, only a job that they are waiting for may run. */
static size_t width_wanted(const struct pipeline *pipeline)
{
    if (pipeline->outbox.held < buffers_reply_ceiling(&pipeline->service->buffers))
        return SIZE_MAX;
    return outbox_is_blocked(&pipeline->outbox) ? 0 : 1;
}

bool pipeline_turn(struct pipeline *pipeline, int fd, bool is_readable)
{
    struct service *service = pipeline->service;
    struct inbox *inbox = &pipeline->inbox;
    service->reads += is_readable;
    if (pipeline_has_room(pipeline)) {
        if (is_readable && !inbox_read(inbox, fd, service->settings->core.limits.line_mib * MIB))
            return false;
        if (!inbox->is_drained && !pipeline->has_quit)
            answer_some(pipeline);
        if (pipeline->has_quit)
            inbox_clear(inbox);
        inbox_keep(inbox);
    }
    if (!outbox_send(&pipeline->outbox, fd))
        return false;
    workers_set_width(service->workers, &pipeline->queue, width_wanted(pipeline));
    return true;
}

static void log_job(const struct job *job, uint64_t duration)
{
    enum error_code error = job->answer.error;
    enum log_level level = LEVEL_DEBUG;
    if (error == ERROR_INTERNAL)
        level = LEVEL_ERROR;
    else if (error == ERROR_TIMEOUT || error == ERROR_BUSY)
        level = LEVEL_WARNING;
    log_limited(level, "%s%s after %" PRIu64 " ms for %s", error == ERROR_NONE ? "ok" : "err ",
                error == ERROR_NONE ? "" : error_name(error), duration / MILLISECOND,
                job->excerpt.string);
}

static void refuse_reply(struct job *job)
{
    text_free(&job->reply);
    text_format(&job->reply, "err busy unread replies hold too much of limits.memory_mib = %zu\n",
                job->settings->core.limits.memory_mib);
    job->answer.error = ERROR_BUSY;
}

/* Many workers can finish long replies at once. The one that is next to be sent is always kept. */
static bool is_surplus(const struct pipeline *pipeline, const struct job *job)
{
    return job_can_run_again(job) && job->slot != TAILQ_FIRST(&pipeline->outbox.slots) &&
           buffers_is_surplus(&pipeline->service->buffers, job->reply.capacity,
                              pipeline->outbox.held);
}

/* No request depends on another, so its reply can be made again once the client has caught up. */
static void put_off(struct pipeline *pipeline, struct job *job)
{
    struct workers *workers = pipeline->service->workers;
    text_free(&job->reply);
    workers_set_width(workers, &pipeline->queue, width_wanted(pipeline));
    workers_redo(workers, &pipeline->queue, job);
}

struct pipeline *pipeline_deliver(struct service *service, struct job *job)
{
    struct pipeline *pipeline = job->owner;
    if (pipeline && is_surplus(pipeline, job)) {
        put_off(pipeline, job);
        return NULL;
    }
    if (pipeline) {
        if (!buffers_admit_reply(&service->buffers, job->reply.capacity, pipeline->outbox.held))
            refuse_reply(job);
        uint64_t duration = clock_now() - job->started;
        latency_record(&service->stats.latency, duration, job->answer.status != ANSWER_SILENT);
        log_job(job, duration);
        disown(pipeline, job);
        conclude(pipeline, job->answer, &job->reply);
        outbox_fill(&pipeline->outbox, job->slot, &job->reply);
        if (job->answer.status == ANSWER_QUIT)
            discard_after(pipeline, job->slot);
    }
    service->buffers.line_bytes -= job->weight;
    service->job_count--;
    job_free(job);
    return pipeline;
}

void pipeline_give_up(struct pipeline *pipeline)
{
    struct reply_slot *slot = TAILQ_FIRST(&pipeline->outbox.slots);
    for (; slot; slot = TAILQ_NEXT(slot, link)) {
        if (!slot->job)
            continue;
        struct text reply = {.memory = pipeline->service->buffers.memory};
        text_append_string(&reply, stopping_reply);
        cancel(pipeline, slot->job);
        outbox_fill(&pipeline->outbox, slot, &reply);
    }
}
