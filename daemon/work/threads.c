/* Threads for whatever is too long for the loop. */
#include "daemon/work/threads.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

enum {
    STACK_BYTES = 8 * MIB,
    CRAMPED_STACK_BYTES = MIB, /* under `ulimit -v`, of which all stacks may use an eighth */
};

TAILQ_HEAD(task_list, task);

struct threads {
    struct core *core;
    int descriptor;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t has_task;
    pthread_cond_t has_ended;
    struct task_list ready;
    struct task_list finished;
    size_t count;
    size_t idle; /* threads that wait, less one for each ready task */
    size_t kept;
};

/* NULL if this thread is one too many. */
static struct task *await_task(struct threads *threads)
{
    while (TAILQ_EMPTY(&threads->ready)) {
        if (threads->idle > threads->kept)
            return NULL;
        pthread_cond_wait(&threads->has_task, &threads->lock);
    }
    struct task *task = TAILQ_FIRST(&threads->ready);
    TAILQ_REMOVE(&threads->ready, task, link);
    return task;
}

static void *serve_tasks(void *argument)
{
    struct threads *threads = argument;
    struct context *context = context_new(threads->core);
    pthread_mutex_lock(&threads->lock);
    for (struct task *task = NULL; (task = await_task(threads)); threads->idle++) {
        pthread_mutex_unlock(&threads->lock);
        while (task)
            task = task->run(task, context);
        pthread_mutex_lock(&threads->lock);
    }
    context_free(context);
    threads->idle--;
    threads->count--;
    pthread_cond_signal(&threads->has_ended);
    pthread_mutex_unlock(&threads->lock);
    return NULL;
}

/* Returns 0 or an errno. Signals are left to the loop's thread. */
static int create_thread(struct threads *threads)
{
    const size_t space = memory_address_space();
    const size_t stack = space == SIZE_MAX ? STACK_BYTES : CRAMPED_STACK_BYTES;
    if (threads->count >= space / 8 / stack)
        return ENOMEM;
    sigset_t all;
    pthread_attr_t attributes;
    pthread_t thread;
    sigfillset(&all);
    pthread_attr_init(&attributes);
    pthread_attr_setsigmask_np(&attributes, &all);
    pthread_attr_setstacksize(&attributes, stack);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    const int cause = pthread_create(&thread, &attributes, serve_tasks, threads);
    pthread_attr_destroy(&attributes);
    return cause;
}

static bool add_thread(struct threads *threads)
{
    const int cause = create_thread(threads);
    if (cause != 0) {
        LOG_LIMITED(threads->count > 0 ? LEVEL_WARNING : LEVEL_ERROR, "cannot start a worker: %s",
                    strerror(cause));
        return false;
    }
    threads->count++;
    threads->idle++;
    return true;
}

struct threads *threads_new(struct core *core)
{
    const int descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (descriptor < 0) {
        log_write(LEVEL_ERROR, "cannot start the workers: %s", strerror(errno));
        return NULL;
    }
    struct threads *threads = allocated(calloc(1, sizeof *threads));
    threads->core = core;
    threads->descriptor = descriptor;
    pthread_mutex_init(&threads->lock, NULL);
    pthread_cond_init(&threads->has_task, NULL);
    pthread_cond_init(&threads->has_ended, NULL);
    TAILQ_INIT(&threads->ready);
    TAILQ_INIT(&threads->finished);
    threads->kept = 1;
    pthread_mutex_lock(&threads->lock);
    const bool has_thread = add_thread(threads);
    pthread_mutex_unlock(&threads->lock);
    if (!has_thread)
        threads_free(threads);
    return has_thread ? threads : NULL;
}

void threads_free(struct threads *threads)
{
    threads_keep(threads, 0);
    pthread_mutex_lock(&threads->lock);
    while (threads->count > 0 || !TAILQ_EMPTY(&threads->finished)) {
        if (threads->count > 0)
            pthread_cond_wait(&threads->has_ended, &threads->lock);
        pthread_mutex_unlock(&threads->lock);
        threads_collect(threads); /* which may run more tasks */
        pthread_mutex_lock(&threads->lock);
    }
    pthread_mutex_unlock(&threads->lock);
    pthread_cond_destroy(&threads->has_task);
    pthread_cond_destroy(&threads->has_ended);
    pthread_mutex_destroy(&threads->lock);
    close(threads->descriptor);
    free(threads);
}

void threads_keep(struct threads *threads, size_t count)
{
    pthread_mutex_lock(&threads->lock);
    threads->kept = count;
    pthread_cond_broadcast(&threads->has_task);
    pthread_mutex_unlock(&threads->lock);
}

bool threads_run(struct threads *threads, struct task *task)
{
    pthread_mutex_lock(&threads->lock);
    const bool has_thread = threads->idle > 0 || add_thread(threads);
    if (has_thread) {
        threads->idle--;
        TAILQ_INSERT_TAIL(&threads->ready, task, link);
    }
    pthread_mutex_unlock(&threads->lock);
    pthread_cond_signal(&threads->has_task);
    return has_thread;
}

void threads_hand_back(struct threads *threads, struct task *task)
{
    pthread_mutex_lock(&threads->lock);
    const bool was_empty = TAILQ_EMPTY(&threads->finished);
    if (task)
        TAILQ_INSERT_TAIL(&threads->finished, task, link);
    pthread_mutex_unlock(&threads->lock);
    if (was_empty)
        eventfd_write(threads->descriptor, 1);
}

int threads_descriptor(const struct threads *threads)
{
    return threads->descriptor;
}

void threads_collect(struct threads *threads)
{
    eventfd_t count = 0;
    eventfd_read(threads->descriptor, &count);
    struct task_list tasks = TAILQ_HEAD_INITIALIZER(tasks);
    pthread_mutex_lock(&threads->lock);
    TAILQ_CONCAT(&tasks, &threads->finished, link);
    pthread_mutex_unlock(&threads->lock);
    for (struct task *task = TAILQ_FIRST(&tasks), *next = NULL; task; task = next) {
        next = TAILQ_NEXT(task, link);
        task->finish(task);
    }
}
