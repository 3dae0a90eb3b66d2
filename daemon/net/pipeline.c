/* One client's requests, from lines to replies: cheap ones at once, and the rest by workers. */
#include "daemon/net/pipeline.h"

#include <event2/event.h>
#include <inttypes.h>

#include "daemon/util/log.h"

enum {
    QUICK_STEPS = 20 * 1000,      /* what one request may cost the loop */
    QUICK_LINE_BYTES = 32 * 1024, /* a longer line is not even tried there */
    TURN_NANOSECONDS = 500 * 1000,
    LINES_PER_CLOCK = 32,
    READ_AHEAD_BYTES = 256 * 1024, /* of waiting jobs, beyond two for each worker */
};

static const char stopping_reply[] = "err busy the daemon is stopping\n";
static const char crowded_reply[] =
    "err busy unread replies and long lines hold too much of limits.memory_mib\n";

static void deliver(struct task *task);

void pipeline_init(struct pipeline *pipeline, struct service *service, uid_t user,
                   struct event *resume)
{
    *pipeline = (struct pipeline){.service = service, .resume = resume};
    inbox_init(&pipeline->inbox, &service->buffers);
    outbox_init(&pipeline->outbox, &service->buffers);
    workers_join(&service->workers, &pipeline->share, user);
    pipeline->limits = policy_buffer_limits(&service->workers.policy, &pipeline->share);
}

static void start_job(struct pipeline *pipeline, struct span line)
{
    struct service *service = pipeline->service;
    struct job *job = workers_submit(&service->workers, &pipeline->share, service->settings,
                                     inbox_take(&pipeline->inbox, line), deliver);
    job->owner = pipeline;
    job->slot = outbox_expect(&pipeline->outbox, job);
    pipeline->jobs++;
    pipeline->job_bytes += job->share.line_bytes;
    service->stats.deferred++;
}

static void disown(struct pipeline *pipeline, struct job *job)
{
    pipeline->jobs--;
    pipeline->job_bytes -= job->share.line_bytes;
    job->owner = NULL;
}

static void cancel(struct pipeline *pipeline, struct job *job)
{
    disown(pipeline, job);
    workers_cancel(job);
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
    workers_leave(&pipeline->service->workers, &pipeline->share);
}

static bool has_room_for_job(const struct pipeline *pipeline)
{
    const size_t workers = pipeline->service->workers.policy.workers;
    return pipeline->jobs == 0 ||
           (pipeline->limits.may_read_ahead &&
            (pipeline->jobs < 2 * workers || pipeline->job_bytes < READ_AHEAD_BYTES));
}

bool pipeline_has_room(const struct pipeline *pipeline)
{
    return pipeline->has_quit ||
           (pipeline->outbox.held < pipeline->limits.unread && has_room_for_job(pipeline));
}

/* Reports the size of the connection's buffers to the policy, and gets its new limits. */
static void report(struct pipeline *pipeline)
{
    struct workers *workers = &pipeline->service->workers;
    const struct outbox *outbox = &pipeline->outbox;
    policy_note_turn(&workers->policy, &pipeline->share,
                     inbox_bytes(&pipeline->inbox) + pipeline->job_bytes + outbox->held);
    pipeline->limits = policy_buffer_limits(&workers->policy, &pipeline->share);
    workers_set_most_running(
        workers, &pipeline->share,
        policy_most_running(&workers->policy, outbox->held, outbox_is_blocked(outbox)));
}

/* Counts an answer, and carries out `stats` and `quit`, which the core leaves to the daemon. */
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
                    cause == ARRIVAL_NO_ROOM ? "busy other requests leave no room for this line in"
                                             : "limit the line is too long for",
                    limits->memory_mib);
    stats_count(&service->stats, VERB_NONE, cause == ARRIVAL_NO_ROOM ? ERROR_BUSY : ERROR_LIMIT);
    if (cause == ARRIVAL_NO_ROOM)
        LOG_LIMITED(LEVEL_WARNING, "refused a long line: limits.memory_mib is used up");
}

/* Makes the line a job. Returns false if the connection may start no more. */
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
        LOG_LIMITED(LEVEL_ERROR, "err internal for %s", quote(line).string);
    return !pipeline->has_quit;
}

/* The replies of a turn leave together, so each is charged the whole turn as its latency. */
static void answer_some(struct pipeline *pipeline)
{
    struct service *service = pipeline->service;
    uint64_t started = clock_now();
    uint64_t answered = 0;
    for (size_t lines = 1; answer_next(pipeline, &answered); lines++) {
        if (service->buffers.replies.length >= pipeline->limits.portion ||
            (lines % LINES_PER_CLOCK == 0 && clock_now() - started > TURN_NANOSECONDS))
            break;
    }
    latency_record(&service->stats.latency, clock_now() - started, answered);
}

bool pipeline_turn(struct pipeline *pipeline, int fd, bool is_readable)
{
    struct service *service = pipeline->service;
    struct inbox *inbox = &pipeline->inbox;
    service->reads += is_readable;
    if (pipeline_has_room(pipeline)) {
        const size_t line_limit = service->settings->core.limits.line_mib * MIB;
        if (is_readable && !inbox_read(inbox, fd, line_limit, &pipeline->limits))
            return false;
        if (!inbox->is_drained && !pipeline->has_quit)
            answer_some(pipeline);
        if (pipeline->has_quit)
            inbox_clear(inbox);
        inbox_keep(inbox);
    }
    if (!outbox_send(&pipeline->outbox, fd))
        return false;
    report(pipeline);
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
    LOG_LIMITED(level, "%s%s after %" PRIu64 " ms for %s", error == ERROR_NONE ? "ok" : "err ",
                error == ERROR_NONE ? "" : error_name(error), duration / MILLISECOND,
                job->excerpt.string);
}

static void deliver(struct task *task)
{
    struct job *job = (struct job *)task;
    struct pipeline *pipeline = job->owner;
    if (pipeline) {
        uint64_t duration = clock_now() - job->created;
        latency_record(&pipeline->service->stats.latency, duration,
                       job->answer.status != ANSWER_SILENT);
        log_job(job, duration);
        disown(pipeline, job);
        conclude(pipeline, job->answer, &job->reply);
        outbox_fill(&pipeline->outbox, job->slot, &job->reply);
        if (job->answer.status == ANSWER_QUIT)
            discard_after(pipeline, job->slot);
        report(pipeline);
        event_active(pipeline->resume, EV_TIMEOUT, 0);
    }
    workers_free_job(job);
}

/* Cancels the slot's job, or drops its reply. */
static void answer_busy(struct pipeline *pipeline, struct reply_slot *slot, const char *line)
{
    struct stats *stats = &pipeline->service->stats;
    if (slot->job) {
        cancel(pipeline, slot->job);
        stats_count(stats, VERB_NONE, ERROR_BUSY);
    } else {
        stats->by_error[ERROR_NONE]--; /* a long reply was counted as an `ok` */
        stats->by_error[ERROR_BUSY]++;
    }
    struct text reply = {.memory = pipeline->service->buffers.memory};
    text_append_string(&reply, line);
    outbox_fill(&pipeline->outbox, slot, &reply);
}

/* A reply that is partly sent cannot be taken back. */
static bool can_shed(const struct outbox *outbox, const struct reply_slot *slot)
{
    if (slot->job)
        return slot->job->share.line_bytes > PORTION_BYTES;
    return slot->is_one_reply && slot->bytes.length > PORTION_BYTES &&
           (slot != TAILQ_FIRST(&outbox->slots) || outbox->offset == 0);
}

bool pipeline_shed(struct pipeline *pipeline)
{
    if (!inbox_refuse_long_line(&pipeline->inbox)) {
        struct reply_slot *slot = TAILQ_LAST(&pipeline->outbox.slots, slot_list);
        while (slot && !can_shed(&pipeline->outbox, slot))
            slot = TAILQ_PREV(slot, slot_list, link);
        if (!slot)
            return false;
        answer_busy(pipeline, slot, crowded_reply);
        LOG_LIMITED(LEVEL_WARNING, "dropped a long line or reply: limits.memory_mib is used up");
    }
    report(pipeline);
    event_active(pipeline->resume, EV_TIMEOUT, 0);
    return true;
}

void pipeline_give_up(struct pipeline *pipeline)
{
    struct reply_slot *slot = TAILQ_FIRST(&pipeline->outbox.slots);
    for (; slot; slot = TAILQ_NEXT(slot, link))
        if (slot->job)
            answer_busy(pipeline, slot, stopping_reply);
}
