/* A request that is too heavy for the loop. */
#include "daemon/work/job.h"

#include "daemon/util/allocated.h"

enum {
    SHORT_REPLY_BYTES = 64 * 1024
};

struct job *job_new(struct settings *settings, struct text line)
{
    struct job *job = allocated(calloc(1, sizeof *job));
    memory_overdraw(line.memory, sizeof *job);
    job->settings = settings_hold(settings);
    job->line = line;
    job->reply.memory = line.memory;
    job->weight = sizeof *job + line.capacity;
    job->started = clock_now();
    return job;
}

void job_free(struct job *job)
{
    memory_give(job->line.memory, sizeof *job);
    text_free(&job->line);
    text_free(&job->reply);
    settings_release(job->settings);
    free(job);
}

/* A request that failed may have made room for a long reply first. */
static void shrink(struct text *reply)
{
    struct text copy = {.memory = reply->memory};
    text_append(&copy, text_span(reply));
    text_free(reply);
    *reply = copy;
}

void job_run(struct job *job, struct context *context, uint64_t quick_steps)
{
    struct budget budget = {
        .quick_steps = quick_steps, .may_wait = true, .cancelled = &job->cancelled};
    struct span line = text_span(&job->line);
    job->reply.length = 0;
    job->answer = core_answer(context, &job->settings->core, line, &budget, &job->reply);
    job->excerpt = quote(line);
    if (job->answer.error != ERROR_NONE || job->answer.status != ANSWER_REPLIED)
        shrink(&job->reply);
    if (job->answer.status != ANSWER_DEFERRED && job->answer.error != ERROR_BUSY &&
        job->reply.capacity <= SHORT_REPLY_BYTES)
        text_free(&job->line); /* here, since unmapping a long line would hold up the loop */
}
