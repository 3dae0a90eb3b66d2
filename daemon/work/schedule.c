/* Decides which job runs next. */
#include "daemon/work/schedule.h"

#include <sys/param.h>

void job_queue_init(struct job_queue *queue)
{
    *queue = (struct job_queue){.width = SIZE_MAX, .fit = SIZE_MAX};
    TAILQ_INIT(&queue->waiting);
}

void schedule_init(struct schedule *schedule, size_t workers)
{
    *schedule = (struct schedule){.workers = workers};
    TAILQ_INIT(&schedule->queues);
}

/* The caller then puts the job in the queue's list. */
static void start_waiting(struct schedule *schedule, struct job_queue *queue, struct job *job)
{
    if (TAILQ_EMPTY(&queue->waiting))
        TAILQ_INSERT_TAIL(&schedule->queues, queue, link);
    job->queue = queue;
    job->is_waiting = true;
    schedule->waiting++;
}

void schedule_add(struct schedule *schedule, struct job_queue *queue, struct job *job)
{
    if (TAILQ_EMPTY(&queue->waiting) && queue->running == 0)
        queue->fit = SIZE_MAX;
    job->number = queue->added++;
    start_waiting(schedule, queue, job);
    TAILQ_INSERT_TAIL(&queue->waiting, job, link);
}

static void stop_waiting(struct schedule *schedule, struct job *job)
{
    TAILQ_REMOVE(&job->queue->waiting, job, link);
    if (TAILQ_EMPTY(&job->queue->waiting))
        TAILQ_REMOVE(&schedule->queues, job->queue, link);
    job->is_waiting = false;
    schedule->waiting--;
}

static void send_to_back(struct schedule *schedule, struct job_queue *queue)
{
    if (TAILQ_EMPTY(&queue->waiting))
        return;
    TAILQ_REMOVE(&schedule->queues, queue, link);
    TAILQ_INSERT_TAIL(&schedule->queues, queue, link);
}

/* A trial holds no worker, so there is none to borrow beside it. */
static bool may_widen(const struct schedule *schedule, const struct job_queue *queue)
{
    return queue->running < MIN(queue->width, queue->fit) &&
           !(schedule->trial && schedule->trial->queue == queue);
}

static struct job_queue *queue_for_worker(const struct schedule *schedule)
{
    struct job_queue *best = NULL;
    for (struct job_queue *queue = TAILQ_FIRST(&schedule->queues); queue;
         queue = TAILQ_NEXT(queue, link)) {
        if (may_widen(schedule, queue) && (!best || queue->running < best->running))
            best = queue;
        if (best && best->running == 0)
            break;
    }
    return best;
}

static struct job_queue *idle_queue(const struct schedule *schedule, bool is_for_trial)
{
    for (struct job_queue *queue = TAILQ_FIRST(&schedule->queues); queue;
         queue = TAILQ_NEXT(queue, link))
        if (queue->running == 0 && queue->width > 0 &&
            !(is_for_trial && TAILQ_FIRST(&queue->waiting)->is_long))
            return queue;
    return NULL;
}

static bool is_full(const struct schedule *schedule)
{
    return schedule->running >= schedule->workers + schedule->borrowed;
}

static struct job_queue *queue_due(const struct schedule *schedule)
{
    if (schedule->running < schedule->workers)
        return queue_for_worker(schedule);
    if (!is_full(schedule))
        return idle_queue(schedule, false);
    return schedule->trial ? NULL : idle_queue(schedule, true);
}

bool schedule_has_work(const struct schedule *schedule)
{
    return queue_due(schedule) != NULL;
}

/* All workers but one can be borrowed and wanted back, and one more thread is for the trial. */
size_t schedule_threads_wanted(const struct schedule *schedule)
{
    size_t jobs = schedule->waiting + schedule->running + (schedule->trial != NULL);
    return MIN(jobs, 2 * schedule->workers);
}

struct job *schedule_start(struct schedule *schedule)
{
    struct job_queue *queue = queue_due(schedule);
    if (!queue)
        return NULL;
    struct job *job = TAILQ_FIRST(&queue->waiting);
    stop_waiting(schedule, job);
    if (is_full(schedule))
        schedule->trial = job;
    else
        schedule->running++;
    if (queue->running++ > 0)
        schedule->borrowed++;
    return job;
}

void schedule_finish(struct schedule *schedule, struct job *job)
{
    if (schedule->trial == job)
        schedule->trial = NULL;
    else
        schedule->running--;
    if (job->queue)
        send_to_back(schedule, job->queue);
    schedule_withdraw(schedule, job);
}

/* In order, since a narrow queue must run the job that its other replies are waiting for. */
static void put_back(struct schedule *schedule, struct job_queue *queue, struct job *job)
{
    start_waiting(schedule, queue, job);
    struct job *later = TAILQ_FIRST(&queue->waiting);
    while (later && later->number < job->number)
        later = TAILQ_NEXT(later, link);
    if (later)
        TAILQ_INSERT_BEFORE(later, job, link);
    else
        TAILQ_INSERT_TAIL(&queue->waiting, job, link);
}

static void narrow(struct job_queue *queue)
{
    queue->fit = MAX(1, MIN(queue->running, queue->fit - 1));
}

void schedule_retry(struct schedule *schedule, struct job *job)
{
    struct job_queue *queue = job->queue;
    schedule_finish(schedule, job);
    put_back(schedule, queue, job);
    job->is_long = true;
}

void schedule_retry_narrower(struct schedule *schedule, struct job *job)
{
    schedule_retry(schedule, job);
    narrow(job->queue);
}

void schedule_redo(struct schedule *schedule, struct job_queue *queue, struct job *job)
{
    put_back(schedule, queue, job);
    narrow(queue);
}

bool schedule_withdraw(struct schedule *schedule, struct job *job)
{
    bool was_waiting = job->is_waiting;
    if (was_waiting)
        stop_waiting(schedule, job);
    else if (job->queue && --job->queue->running > 0)
        schedule->borrowed--;
    job->queue = NULL;
    return was_waiting;
}
