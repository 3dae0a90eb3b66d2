/* The threads that run jobs. */
#include "daemon/work/workers.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

enum {
    TRIAL_STEPS = 100 * 1000 * 1000,
    STACK_BYTES = 8 * MIB
};

struct workers {
    struct core *core;
    int finished_fd;
    pthread_t *threads;
    size_t thread_count;

    pthread_mutex_t lock; /* guards what follows, and every queue */
    pthread_cond_t work_due;
    struct schedule schedule;
    struct job_list finished;
    bool is_closing;
};

static void wake_if_due(struct workers *workers)
{
    if (schedule_has_work(&workers->schedule))
        pthread_cond_signal(&workers->work_due);
}

static void hand_back(struct workers *workers, struct job *job)
{
    if (TAILQ_EMPTY(&workers->finished))
        eventfd_write(workers->finished_fd, 1);
    TAILQ_INSERT_TAIL(&workers->finished, job, link);
}

/* The lock is held before and after, but not while the job runs. */
static void run(struct workers *workers, struct job *job, struct context *context)
{
    struct schedule *schedule = &workers->schedule;
    uint64_t steps = schedule->trial == job ? TRIAL_STEPS : 0;
    bool is_alone = job->queue->fit == 1;
    wake_if_due(workers);
    pthread_mutex_unlock(&workers->lock);
    job_run(job, context, steps);
    pthread_mutex_lock(&workers->lock);
    if (job->queue && job->answer.status == ANSWER_DEFERRED) {
        schedule_retry(schedule, job);
    } else if (job->queue && job->answer.error == ERROR_BUSY && !is_alone) {
        schedule_retry_narrower(schedule, job);
    } else {
        schedule_finish(schedule, job);
        hand_back(workers, job);
    }
}

static void *work(void *argument)
{
    struct workers *workers = argument;
    struct context *context = allocated(context_new(workers->core));
    pthread_mutex_lock(&workers->lock);
    while (!workers->is_closing) {
        struct job *job = schedule_start(&workers->schedule);
        if (job)
            run(workers, job, context);
        else
            pthread_cond_wait(&workers->work_due, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    context_free(context);
    return NULL;
}

/* Returns 0 or an errno. Signals are left to the loop's thread. */
static int create_thread(struct workers *workers, pthread_t *thread)
{
    sigset_t all;
    sigset_t before;
    pthread_attr_t attributes;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int cause = pthread_create(thread, &attributes, work, workers);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static bool add_thread(struct workers *workers)
{
    workers->threads =
        allocated(reallocarray(workers->threads, workers->thread_count + 1, sizeof(pthread_t)));
    int cause = create_thread(workers, &workers->threads[workers->thread_count]);
    if (cause == 0)
        workers->thread_count++;
    else
        log_limited(LEVEL_ERROR, "cannot start a worker: %s", strerror(cause));
    return cause == 0;
}

/* Unlocks, and sees that a job that is due has a thread. */
static void staff_and_unlock(struct workers *workers)
{
    const struct schedule *schedule = &workers->schedule;
    size_t wanted = schedule_threads_wanted(schedule);
    bool is_due = schedule_has_work(schedule);
    pthread_mutex_unlock(&workers->lock);
    if (is_due)
        pthread_cond_signal(&workers->work_due);
    while (workers->thread_count < wanted)
        if (!add_thread(workers))
            return;
}

struct workers *workers_new(struct core *core)
{
    int finished_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (finished_fd < 0) {
        log_write(LEVEL_ERROR, "cannot start the workers: %s", strerror(errno));
        return NULL;
    }
    struct workers *workers = allocated(calloc(1, sizeof *workers));
    workers->core = core;
    workers->finished_fd = finished_fd;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->work_due, NULL);
    schedule_init(&workers->schedule, 1);
    TAILQ_INIT(&workers->finished);
    if (add_thread(workers))
        return workers;
    workers_free(workers);
    return NULL;
}

void workers_free(struct workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->is_closing = true;
    pthread_cond_broadcast(&workers->work_due);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);

    for (struct job *job = TAILQ_FIRST(&workers->finished), *next = NULL; job; job = next) {
        next = TAILQ_NEXT(job, link);
        job_free(job);
    }
    pthread_cond_destroy(&workers->work_due);
    pthread_mutex_destroy(&workers->lock);
    close(workers->finished_fd);
    free(workers->threads);
    free(workers);
}

void workers_set_count(struct workers *workers, size_t count)
{
    pthread_mutex_lock(&workers->lock);
    workers->schedule.workers = count;
    staff_and_unlock(workers);
}

void workers_set_width(struct workers *workers, struct job_queue *queue, size_t width)
{
    if (queue->width == width) /* no other thread writes it */
        return;
    pthread_mutex_lock(&workers->lock);
    queue->width = width;
    staff_and_unlock(workers);
}

struct workers_load workers_load(struct workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    const struct schedule *schedule = &workers->schedule;
    struct workers_load load = {schedule->running, schedule->waiting + (schedule->trial != NULL)};
    pthread_mutex_unlock(&workers->lock);
    return load;
}

void workers_submit(struct workers *workers, struct job_queue *queue, struct job *job)
{
    pthread_mutex_lock(&workers->lock);
    schedule_add(&workers->schedule, queue, job);
    staff_and_unlock(workers);
}

void workers_redo(struct workers *workers, struct job_queue *queue, struct job *job)
{
    pthread_mutex_lock(&workers->lock);
    schedule_redo(&workers->schedule, queue, job);
    staff_and_unlock(workers);
}

void workers_cancel(struct workers *workers, struct job *job)
{
    atomic_store(&job->cancelled, true);
    pthread_mutex_lock(&workers->lock);
    if (schedule_withdraw(&workers->schedule, job))
        hand_back(workers, job);
    pthread_mutex_unlock(&workers->lock);
}

int workers_finished_fd(const struct workers *workers)
{
    return workers->finished_fd;
}

void workers_collect(struct workers *workers, struct job_list *jobs)
{
    eventfd_t count = 0;
    eventfd_read(workers->finished_fd, &count);
    pthread_mutex_lock(&workers->lock);
    TAILQ_CONCAT(jobs, &workers->finished, link);
    pthread_mutex_unlock(&workers->lock);
}
