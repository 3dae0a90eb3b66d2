/*
 * Runs jobs as the policy says.
 *
 * A job keeps its thread from start to end. The core looks at its budget about once a millisecond,
 * and that is where a job pauses while others run.
 */
#include "daemon/work/workers.h"

#include <sys/param.h>
#include <unistd.h>

#include "daemon/util/allocated.h"
#include "daemon/util/machine.h"

enum {
    THREAD_BYTES = 128 * 1024, /* the stack that a job touches, and its scratch space */
    LARGE_TEXT_BYTES = MIB,
    HURRY_NANOSECONDS = 10 * 1000 * 1000,
    MEMORY_WAIT_MICROSECONDS = 1000,
};

#define JOB_OF(pointer, member)                                                                    \
    ((struct job *)(void *)((char *)(pointer)-offsetof(struct job, member)))

bool workers_init(struct workers *workers, struct core *core)
{
    *workers = (struct workers){.threads = threads_new(core)};
    pthread_mutex_init(&workers->lock, NULL);
    policy_init(&workers->policy, core_memory(core));
    return workers->threads != NULL;
}

void workers_destroy(struct workers *workers)
{
    if (workers->threads)
        threads_free(workers->threads);
    assert(workers->jobs == 0 && workers->freeing == 0);
    pthread_mutex_destroy(&workers->lock);
}

static void hand_back(struct job *job)
{
    policy_end(&job->workers->policy, &job->share);
    threads_hand_back(job->workers->threads, &job->task);
}

/*
 * Wakes or starts a job. A thread that has just finished a job passes `own`, so that it runs the
 * next one itself.
 */
static bool set_going(struct job *job, struct task **own)
{
    if (job->share.state == JOB_STARTED)
        pthread_cond_signal(&job->woken);
    else if (own && !*own)
        *own = &job->task;
    else if (!threads_run(job->workers->threads, &job->task))
        return false;
    job->share.state = JOB_STARTED;
    return true;
}

static bool try_plan(struct workers *workers, bool has_threads, struct task **own)
{
    policy_plan(&workers->policy, has_threads);
    struct job_share *share = TAILQ_FIRST(&workers->policy.running);
    while (share && set_going(JOB_OF(share, share), own))
        share = TAILQ_NEXT(share, in_running);
    return !share;
}

/* Where the system allows no more threads, new jobs wait for those of the others. */
static void follow_plan(struct workers *workers, struct task **own)
{
    if (!try_plan(workers, true, own))
        try_plan(workers, false, own);
}

static void plan_and_unlock(struct workers *workers)
{
    follow_plan(workers, NULL);
    pthread_mutex_unlock(&workers->lock);
}

void workers_configure(struct workers *workers, const struct settings *settings)
{
    const size_t count = settings->workers > 0 ? settings->workers : machine_cores();
    const size_t bytes = memory_prepare_process(settings->core.limits.memory_mib, 2 * count);
    threads_keep(workers->threads, 2 * count);
    pthread_mutex_lock(&workers->lock);
    policy_configure(&workers->policy, count, settings->clients, bytes);
    plan_and_unlock(workers);
}

void workers_join(struct workers *workers, struct connection_share *connection, uid_t user)
{
    pthread_mutex_lock(&workers->lock);
    policy_join(&workers->policy, connection, user);
    pthread_mutex_unlock(&workers->lock);
}

/* Cancelling a job makes no new plan, so the workers of this connection are reassigned here. */
void workers_leave(struct workers *workers, struct connection_share *connection)
{
    pthread_mutex_lock(&workers->lock);
    policy_leave(&workers->policy, connection);
    plan_and_unlock(workers);
}

void workers_set_most_running(struct workers *workers, struct connection_share *connection,
                              size_t count)
{
    if (connection->most_running == count) /* no other thread writes it */
        return;
    pthread_mutex_lock(&workers->lock);
    connection->most_running = count;
    plan_and_unlock(workers);
}

static void note_held(struct job *job, size_t held)
{
    job->share.held = THREAD_BYTES + held - job->line.length;
}

/* The time asleep does not count as time that the job has run. */
static void sleep_until_woken(struct job *job)
{
    const uint64_t before = clock_now();
    pthread_cond_wait(&job->woken, &job->workers->lock);
    job->resumed += clock_now() - before;
}

static void await_turn(struct sharing *sharing, size_t held, uint64_t steps)
{
    struct job *job = JOB_OF(sharing, sharing);
    struct workers *workers = job->workers;
    pthread_mutex_lock(&workers->lock);
    note_held(job, held);
    const uint64_t now = clock_now();
    if (policy_charge(&job->share, now - job->resumed, steps))
        follow_plan(workers, NULL);
    job->resumed = now;
    while (!job->share.is_running && !job->must_stop && job->resumed >= job->hurried_until)
        sleep_until_woken(job);
    pthread_mutex_unlock(&workers->lock);
}

/* Wakes the loop to choose a victim, since only the loop knows the connections' buffers. */
static enum error_code await_memory(struct sharing *sharing, size_t held, size_t wanted)
{
    struct job *job = JOB_OF(sharing, sharing);
    struct workers *workers = job->workers;
    pthread_mutex_lock(&workers->lock);
    note_held(job, held);
    job->share.wanted = wanted;
    job->share.need = MAX(job->share.need, job->share.held + wanted);
    pthread_mutex_unlock(&workers->lock);

    threads_hand_back(workers->threads, NULL);
    usleep(MEMORY_WAIT_MICROSECONDS);

    pthread_mutex_lock(&workers->lock);
    const enum error_code refusal = job->refusal;
    job->refusal = ERROR_NONE;
    job->share.wanted = 0;
    pthread_mutex_unlock(&workers->lock);
    return refusal;
}

/* A paused job may be building a table that another awaits. It then runs in the waiter's place. */
static void hurry(struct sharing *sharing)
{
    struct job *job = JOB_OF(sharing, sharing);
    pthread_mutex_lock(&job->workers->lock);
    job->hurried_until = clock_now() + HURRY_NANOSECONDS;
    pthread_cond_signal(&job->woken);
    pthread_mutex_unlock(&job->workers->lock);
}

/* A request that failed or was preempted may have made room for a long reply first. */
static void shrink(struct text *reply)
{
    struct text copy = {.memory = reply->memory};
    text_append(&copy, text_span(reply));
    text_free(reply);
    *reply = copy;
}

/* Keeps a long reply until earlier ones are ready. If the job is preempted meanwhile, drops it. */
static void await_delivery(struct job *job)
{
    struct workers *workers = job->workers;
    const size_t bytes = job->reply.capacity;
    pthread_mutex_lock(&workers->lock);
    while (policy_holds_back(&workers->policy, &job->share, bytes)) {
        note_held(job, job->line.length + bytes);
        if (job->must_stop) {
            job->answer.status = ANSWER_CANCELLED;
            job->reply.length = 0;
            break;
        }
        sleep_until_woken(job);
    }
    pthread_mutex_unlock(&workers->lock);
}

/* A job that other users keep out, or stop again and again, is not kept waiting for ever. */
static bool has_waited_too_long(const struct job *job)
{
    const uint64_t lost = job->share.kept_out + job->share.spent;
    return lost > job->settings->core.limits.request_seconds * CLOCK_SECOND;
}

static void answer(struct job *job, struct context *context)
{
    memory_overdraw(job->line.memory, THREAD_BYTES);
    job->resumed = clock_now();
    job->answer = core_answer(context, &job->settings->core, text_span(&job->line), &job->budget,
                              &job->reply);
    if (job->answer.error == ERROR_NONE && job->answer.status == ANSWER_REPLIED)
        await_delivery(job);
    if (job->answer.error != ERROR_NONE || job->answer.status != ANSWER_REPLIED)
        shrink(&job->reply);
    if (job->answer.status == ANSWER_CANCELLED && has_waited_too_long(job)) {
        job->answer = (struct answer){ANSWER_REPLIED, ERROR_BUSY, job->answer.verb, NULL};
        text_append_string(&job->reply,
                           "err busy other requests hold too much of limits.memory_mib\n");
    }
    if (job->answer.status != ANSWER_CANCELLED)
        text_free(&job->line);
    memory_give(job->line.memory, THREAD_BYTES);
}

static struct task *run_job(struct task *task, struct context *context)
{
    struct job *job = JOB_OF(task, task);
    struct workers *workers = job->workers;
    answer(job, context);

    pthread_mutex_lock(&workers->lock);
    const uint64_t now = clock_now();
    policy_charge(&job->share, now - job->resumed, 0);
    if (job->answer.status == ANSWER_CANCELLED && job->share.connection) {
        job->must_stop = false;
        policy_put_out(&job->share, now);
        threads_hand_back(workers->threads, NULL);
    } else {
        hand_back(job);
        policy_readmit(&workers->policy, now);
    }
    struct task *next = NULL;
    follow_plan(workers, &next);
    pthread_mutex_unlock(&workers->lock);
    return next;
}

struct job *workers_submit(struct workers *workers, struct connection_share *connection,
                           struct settings *settings, struct text line,
                           void (*finish)(struct task *))
{
    struct job *job = allocated(malloc(sizeof *job));
    memory_overdraw(line.memory, sizeof *job);
    *job = (struct job){
        .task = {.run = run_job, .finish = finish},
        .workers = workers,
        .settings = settings_hold(settings),
        .budget = {.cancelled = &job->must_stop,
                   .memory = workers->policy.memory_limit,
                   .sharing = &job->sharing},
        .sharing = {await_turn, await_memory, hurry},
        .line = line,
        .excerpt = quote(text_span(&line)),
        .reply.memory = line.memory,
        .share.line_bytes = sizeof *job + line.capacity,
        .created = clock_now(),
    };
    pthread_cond_init(&job->woken, NULL);
    workers->jobs++;
    pthread_mutex_lock(&workers->lock);
    policy_add(&workers->policy, connection, &job->share);
    plan_and_unlock(workers);
    return job;
}

static void stop(struct job *job)
{
    job->share.state = JOB_LEAVING;
    job->must_stop = true;
    pthread_cond_signal(&job->woken);
}

void workers_cancel(struct job *job)
{
    struct workers *workers = job->workers;
    pthread_mutex_lock(&workers->lock);
    policy_withdraw(&workers->policy, &job->share);
    if (job->share.state == JOB_STARTED || job->share.state == JOB_LEAVING) {
        stop(job);
    } else {
        workers_discard(workers, &job->line);
        hand_back(job);
    }
    pthread_mutex_unlock(&workers->lock);
}

void workers_free_job(struct job *job)
{
    job->workers->jobs--;
    memory_give(job->line.memory, sizeof *job);
    workers_discard(job->workers, &job->line);
    workers_discard(job->workers, &job->reply);
    settings_release(job->settings);
    pthread_cond_destroy(&job->woken);
    free(job);
}

void workers_count(struct workers *workers, size_t *running, size_t *waiting)
{
    pthread_mutex_lock(&workers->lock);
    *running = workers->policy.running_count;
    *waiting = workers->policy.job_count - *running;
    pthread_mutex_unlock(&workers->lock);
}

/* Frees a text on a thread. A chore without a text does the work of workers_tidy(). */
struct chore {
    struct task task;
    struct workers *workers;
    struct text text;
    size_t bytes;
};

static struct task *run_chore(struct task *task, struct context *context UNUSED)
{
    struct chore *chore = (struct chore *)task;
    struct memory *memory = chore->workers->policy.memory;
    text_free(&chore->text);
    if (chore->bytes == 0) {
        memory->reclaimer->reclaim(memory->reclaimer, memory_shortfall(memory, 0));
        memory_trim(memory);
    }
    threads_hand_back(chore->workers->threads, task);
    return NULL;
}

static void finish_chore(struct task *task)
{
    struct chore *chore = (struct chore *)task;
    chore->workers->freeing -= chore->bytes;
    if (chore->bytes == 0)
        chore->workers->is_tidying = false;
    free(chore);
}

static void start_chore(struct workers *workers, struct text text)
{
    struct chore *chore = allocated(malloc(sizeof *chore));
    *chore =
        (struct chore){{.run = run_chore, .finish = finish_chore}, workers, text, text.capacity};
    workers->freeing += chore->bytes;
    if (!threads_run(workers->threads, &chore->task))
        run_chore(&chore->task, NULL);
}

void workers_discard(struct workers *workers, struct text *text)
{
    if (text->capacity < LARGE_TEXT_BYTES) {
        text_free(text);
        return;
    }
    start_chore(workers, *text);
    *text = (struct text){.memory = text->memory};
}

void workers_tidy(struct workers *workers)
{
    if (!workers->is_tidying)
        start_chore(workers, (struct text){0});
    workers->is_tidying = true;
}

struct connection_share *workers_balance(struct workers *workers)
{
    struct policy *policy = &workers->policy;
    pthread_mutex_lock(&workers->lock);
    struct victim victim;
    while ((victim = policy_find_victim(policy, workers->freeing)).job)
        stop(JOB_OF(victim.job, share));
    /*
     * The policy has not counted the reply of a finished job that awaits delivery. So it may be
     * wrong to refuse a job then.
     */
    if (victim.refused && workers->jobs == policy->job_count)
        JOB_OF(victim.refused, share)->refusal = victim.is_busy ? ERROR_BUSY : ERROR_LIMIT;
    policy_readmit(policy, clock_now());
    plan_and_unlock(workers);
    if (memory_shortfall(policy->memory, 0) > memory_deficit(policy->memory, 0))
        workers_tidy(workers);
    return victim.connection;
}
