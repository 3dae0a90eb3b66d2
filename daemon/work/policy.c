/*
 * Fair-share scheduling of workers, memory and connections: first among Unix users, and then among
 * each user's connections. This file only decides; workers.c carries the decisions out.
 *
 * Workers. A job is a request that is too heavy for the event loop. After every change,
 * policy_plan() chooses afresh which jobs run, and the others pause. Each user always gets two:
 * one first come, first served, so that no job starves, and one by least attained service, so that
 * a short job never waits behind long ones. Spare workers go to whoever runs the fewest jobs.
 *
 * Memory. Nobody knows a job's need before it runs, so jobs start freely. When memory runs out, a
 * victim is taken from the user who holds the most: either a job, which is preempted and later
 * restarted, or a connection, which loses a long line or an unread reply. A preempted job remembers
 * how much it needed, and is readmitted when that fits. If it were refused instead, its client
 * would send it again at once, and two large jobs could stop each other for ever.
 *
 * Connections. When they are full, a newcomer displaces the idlest one of the user with the most.
 */
#include "daemon/work/policy.h"

#include <sys/param.h>

#include "base/work.h"
#include "daemon/util/allocated.h"

enum {
    SMALL_PORTION_BYTES = 2048,
    CLIENT_BYTES = 8192, /* what one client can hold when memory is short */
    SHORTEST_SLICE = 2 * 1000 * 1000,
    LONGEST_SLICE = 50 * 1000 * 1000,
};

void policy_init(struct policy *policy, struct memory *memory)
{
    *policy = (struct policy){.memory = memory, .workers = 1};
    TAILQ_INIT(&policy->users);
    TAILQ_INIT(&policy->running);
    TAILQ_INIT(&policy->begun);
}

/* Buffers below this size are too small to pause a connection for, or to blame for a refusal. */
static size_t little_memory(const struct policy *policy)
{
    return policy->memory_limit / 32;
}

/*
 * After a reload lowers the limit, the account keeps the old one until the jobs from before the
 * reload have ended. It then falls to the new one as their replies are read.
 */
static void follow_limit(struct policy *policy)
{
    struct memory *memory = policy->memory;
    if (memory->limit > policy->memory_limit && policy->older_jobs > 0)
        return;
    const size_t needed = memory_needed(memory);
    memory->limit = MAX(policy->memory_limit, MIN(memory->limit, needed));
}

void policy_configure(struct policy *policy, size_t workers, size_t clients, size_t bytes)
{
    const size_t for_clients = MIN(clients * CLIENT_BYTES, bytes / 8);
    policy->workers = workers;
    policy->overdraft = MAX(for_clients, MIB);
    policy->memory_limit = bytes - for_clients;
    policy->first_since_reload = policy->next_number;
    policy->older_jobs = policy->job_count;
    follow_limit(policy);
}

static struct user_share *find_user(const struct policy *policy, uid_t id)
{
    struct user_share *user = TAILQ_FIRST(&policy->users);
    while (user && user->id != id)
        user = TAILQ_NEXT(user, link);
    return user;
}

void policy_join(struct policy *policy, struct connection_share *connection, uid_t id)
{
    struct user_share *user = find_user(policy, id);
    if (!user) {
        user = allocated(calloc(1, sizeof *user));
        user->id = id;
        TAILQ_INIT(&user->connections);
        TAILQ_INIT(&user->wait_order);
        TAILQ_INIT(&user->time_order);
        TAILQ_INSERT_TAIL(&policy->users, user, link);
    }
    *connection = (struct connection_share){
        .user = user, .most_running = SIZE_MAX, .last_turn = ++policy->turns};
    TAILQ_INIT(&connection->jobs);
    TAILQ_INSERT_TAIL(&user->connections, connection, in_user);
    user->connection_count++;
}

void policy_leave(struct policy *policy, struct connection_share *connection)
{
    assert(TAILQ_EMPTY(&connection->jobs));
    struct user_share *user = connection->user;
    user->buffer_bytes -= connection->buffer_bytes;
    TAILQ_REMOVE(&user->connections, connection, in_user);
    if (--user->connection_count == 0) {
        TAILQ_REMOVE(&policy->users, user, link);
        free(user);
    }
}

/* A connection with empty buffers counts as idler, since closing it loses no request or reply. */
static bool is_more_idle(const struct connection_share *a, const struct connection_share *b)
{
    if ((a->buffer_bytes == 0) != (b->buffer_bytes == 0))
        return a->buffer_bytes == 0;
    return a->last_turn < b->last_turn;
}

struct connection_share *policy_displace(const struct policy *policy, uid_t id)
{
    const struct user_share *newcomer = find_user(policy, id);
    const struct user_share *top = TAILQ_FIRST(&policy->users);
    for (const struct user_share *user = top; user; user = TAILQ_NEXT(user, link))
        if (user->connection_count > top->connection_count)
            top = user;
    if (!top || top->connection_count <= (newcomer ? newcomer->connection_count : 0) + 1)
        return NULL;
    struct connection_share *idlest = TAILQ_FIRST(&top->connections);
    for (struct connection_share *other = idlest; other; other = TAILQ_NEXT(other, in_user))
        if (is_more_idle(other, idlest))
            idlest = other;
    return idlest;
}

/* A connection goes behind others of the same rank, so equals are served round robin. */
static void insert_by_rank(struct connection_share *connection)
{
    struct connection_share *later = TAILQ_FIRST(&connection->user->time_order);
    while (later && later->rank <= connection->rank)
        later = TAILQ_NEXT(later, in_time_order);
    if (later)
        TAILQ_INSERT_BEFORE(later, connection, in_time_order);
    else
        TAILQ_INSERT_TAIL(&connection->user->time_order, connection, in_time_order);
}

void policy_add(struct policy *policy, struct connection_share *connection, struct job_share *job)
{
    if (TAILQ_EMPTY(&connection->jobs)) {
        connection->spent = connection->rank = 0;
        insert_by_rank(connection);
        TAILQ_INSERT_TAIL(&connection->user->wait_order, connection, in_wait_order);
    }
    job->connection = connection;
    job->number = policy->next_number++;
    TAILQ_INSERT_TAIL(&connection->jobs, job, in_connection);
    policy->job_count++;
}

static struct job_share *next_of_connection(const struct policy *policy,
                                            const struct connection_share *connection)
{
    if (connection->running >= connection->most_running)
        return NULL;
    struct job_share *job = connection->running > 0
                                ? TAILQ_NEXT(connection->last_running, in_connection)
                                : TAILQ_FIRST(&connection->jobs);
    if (job && job->state == JOB_NEW)
        return policy->has_threads ? job : NULL;
    return job && job->state == JOB_STARTED ? job : NULL;
}

static struct job_share *longest_waiting(const struct policy *policy, const struct user_share *user)
{
    struct job_share *job = NULL;
    for (const struct connection_share *connection = TAILQ_FIRST(&user->wait_order);
         connection && !job; connection = TAILQ_NEXT(connection, in_wait_order))
        job = next_of_connection(policy, connection);
    return job;
}

/* Prefers the connection that runs the fewest jobs, and then the one that has had least time. */
static struct job_share *next_of_user(const struct policy *policy, const struct user_share *user)
{
    struct job_share *best = NULL;
    for (const struct connection_share *connection = TAILQ_FIRST(&user->time_order);
         connection && !(best && best->connection->running == 0);
         connection = TAILQ_NEXT(connection, in_time_order)) {
        struct job_share *job = next_of_connection(policy, connection);
        if (job && (!best || connection->running < best->connection->running))
            best = job;
    }
    return best;
}

static struct job_share *next_of_all(const struct policy *policy)
{
    struct job_share *best = NULL;
    for (const struct user_share *user = TAILQ_FIRST(&policy->users); user;
         user = TAILQ_NEXT(user, link)) {
        struct job_share *job = next_of_user(policy, user);
        if (job && (!best || user->running < best->connection->user->running))
            best = job;
    }
    return best;
}

static void start_running(struct policy *policy, struct job_share *job)
{
    if (!job->has_begun)
        TAILQ_INSERT_TAIL(&policy->begun, job, in_begun);
    TAILQ_INSERT_TAIL(&policy->running, job, in_running);
    job->has_begun = job->is_running = true;
    job->connection->last_running = job;
    job->connection->running++;
    job->connection->user->running++;
    policy->running_count++;
}

static void stop_running(struct policy *policy, struct job_share *job)
{
    TAILQ_REMOVE(&policy->running, job, in_running);
    job->is_running = false;
    job->connection->running--;
    job->connection->user->running--;
    policy->running_count--;
}

void policy_plan(struct policy *policy, bool has_threads)
{
    policy->has_threads = has_threads;
    while (!TAILQ_EMPTY(&policy->running))
        stop_running(policy, TAILQ_FIRST(&policy->running));
    struct job_share *job = NULL;
    for (const struct user_share *user = TAILQ_FIRST(&policy->users); user;
         user = TAILQ_NEXT(user, link)) {
        if ((job = longest_waiting(policy, user)))
            start_running(policy, job);
        if ((job = next_of_user(policy, user)) && job->connection->running == 0)
            start_running(policy, job);
    }
    while (policy->running_count < policy->workers && (job = next_of_all(policy)))
        start_running(policy, job);
}

/*
 * The coming steps are counted in advance, since one call of GMP can take seconds and cannot be
 * paused.
 */
bool policy_charge(struct job_share *job, uint64_t nanoseconds, uint64_t steps)
{
    job->spent += nanoseconds;
    struct connection_share *connection = job->connection;
    if (!connection)
        return false;
    connection->spent += nanoseconds;
    const uint64_t slice = MIN(MAX(connection->rank, SHORTEST_SLICE), LONGEST_SLICE);
    if (connection->spent + steps < connection->rank + slice)
        return false;
    connection->rank = connection->spent + steps;
    TAILQ_REMOVE(&connection->user->time_order, connection, in_time_order);
    insert_by_rank(connection);
    return true;
}

static bool is_first(const struct job_share *job)
{
    return job == TAILQ_FIRST(&job->connection->jobs);
}

bool policy_holds_back(const struct policy *policy, const struct job_share *job, size_t bytes)
{
    return job->connection && !is_first(job) && bytes > little_memory(policy) / policy->workers;
}

void policy_withdraw(struct policy *policy, struct job_share *job)
{
    struct connection_share *connection = job->connection;
    if (!connection)
        return;
    struct user_share *user = connection->user;
    if (job->is_running)
        stop_running(policy, job);
    job->connection = NULL;
    TAILQ_REMOVE(&connection->jobs, job, in_connection);
    TAILQ_REMOVE(&user->wait_order, connection, in_wait_order);
    if (TAILQ_EMPTY(&connection->jobs))
        TAILQ_REMOVE(&user->time_order, connection, in_time_order);
    else
        TAILQ_INSERT_TAIL(&user->wait_order, connection, in_wait_order);
}

void policy_end(struct policy *policy, struct job_share *job)
{
    policy_withdraw(policy, job);
    if (job->has_begun)
        TAILQ_REMOVE(&policy->begun, job, in_begun);
    policy->job_count--;
    policy->older_jobs -= job->number < policy->first_since_reload;
}

static size_t size_of(const struct job_share *job)
{
    return job->line_bytes + MAX(job->need, job->held);
}

/*
 * Jobs are compared by the logarithm of their size, and all below an eighth of the memory are
 * equal. With exact sizes, the victim among similar jobs would always be the one that is nearly
 * done.
 */
static unsigned size_class(const struct policy *policy, const struct job_share *job)
{
    if (job->connection->most_running == 0) /* a client that does not read loses its job first */
        return UINT_MAX;
    unsigned class = 0;
    for (size_t size = size_of(job); size > policy->memory_limit / 8; size /= 2)
        class += 1;
    return class;
}

/* Whether `a` is the better victim: it is larger, or of the same class and younger. */
static bool goes_before(const struct policy *policy, const struct job_share *a,
                        const struct job_share *b)
{
    const unsigned first = size_class(policy, a);
    const unsigned second = size_class(policy, b);
    return first != second ? first > second : a->number > b->number;
}

/* The memory that one user holds. */
struct holding {
    const struct user_share *user;
    size_t in_jobs;
    size_t in_buffers;
    size_t job_count;
    struct job_share *first_to_go;
    struct job_share *can_wait; /* a job that lacks memory, and is not on a forced retry */
};

static struct holding holding_of(const struct policy *policy, const struct user_share *user)
{
    struct holding holding = {.user = user, .in_buffers = user->buffer_bytes};
    for (struct job_share *job = TAILQ_FIRST(&policy->begun); job;
         job = TAILQ_NEXT(job, in_begun)) {
        if (job->state != JOB_STARTED || job->connection->user != user)
            continue;
        holding.in_jobs += size_of(job);
        holding.in_buffers -= MIN(job->line_bytes, holding.in_buffers);
        holding.job_count++;
        if (!holding.first_to_go || goes_before(policy, job, holding.first_to_go))
            holding.first_to_go = job;
        if (job->wanted > 0 && !job->is_forced)
            holding.can_wait = job;
    }
    return holding;
}

static struct connection_share *fullest_connection(const struct user_share *user)
{
    struct connection_share *fullest = TAILQ_FIRST(&user->connections);
    for (struct connection_share *other = fullest; other; other = TAILQ_NEXT(other, in_user))
        if (other->buffer_bytes > fullest->buffer_bytes)
            fullest = other;
    return fullest;
}

/* A connection's last job is preempted first, since its reply must wait for the others anyway. */
static struct job_share *last_started_after(struct job_share *job)
{
    for (struct job_share *later = job; later && later->has_begun;
         later = TAILQ_NEXT(later, in_connection))
        if (later->state == JOB_STARTED)
            job = later;
    return job;
}

static struct victim choose_victim(const struct policy *policy, size_t freeing)
{
    struct holding top = {0};
    size_t jobs = 0;
    size_t buffers = 0;
    for (const struct user_share *user = TAILQ_FIRST(&policy->users); user;
         user = TAILQ_NEXT(user, link)) {
        const struct holding holding = holding_of(policy, user);
        jobs += holding.job_count;
        buffers += holding.in_buffers;
        if (holding.in_jobs + holding.in_buffers > top.in_jobs + top.in_buffers)
            top = holding;
    }
    /*
     * A dropped reply is lost, but a job can restart. So a job first waits for the replies to be
     * read.
     */
    if (top.in_buffers > top.in_jobs)
        return top.can_wait ? (struct victim){.job = last_started_after(top.can_wait)}
                            : (struct victim){.connection = fullest_connection(top.user)};
    struct job_share *job = top.first_to_go;
    if (!job || jobs > 1 || job->wanted == 0 || job->connection->most_running == 0)
        return (struct victim){.job = last_started_after(job)};
    /* The only job is the one that lacks memory, so there is no other to preempt. */
    if (freeing > 0)
        return (struct victim){0};
    const bool is_busy = buffers > little_memory(policy);
    if (is_busy && !job->is_forced)
        return (struct victim){.job = job};
    return (struct victim){.refused = job, .is_busy = is_busy};
}

struct victim policy_find_victim(const struct policy *policy, size_t freeing)
{
    size_t wanted = 0;
    for (const struct job_share *job = TAILQ_FIRST(&policy->begun); job;
         job = TAILQ_NEXT(job, in_begun)) {
        if (job->state == JOB_LEAVING)
            freeing += job->held + (job->connection ? 0 : job->line_bytes);
        else
            wanted = MAX(wanted, job->wanted);
    }
    const size_t tolerated = freeing + (wanted > 0 ? 0 : policy->overdraft);
    if (memory_deficit(policy->memory, wanted) <= tolerated)
        return (struct victim){0};
    return choose_victim(policy, freeing);
}

void policy_put_out(struct job_share *job, uint64_t now)
{
    assert(job->state == JOB_LEAVING && job->connection);
    job->state = JOB_OUT;
    job->need = MAX(job->need, job->held);
    job->held = 0;
    job->out_since = now;
}

static size_t yet_to_take(const struct job_share *job)
{
    return job->need > job->held ? job->need - job->held : 0;
}

/*
 * A preempted job that still does not fit gets a forced retry now and then, so that it cannot
 * starve. While other jobs run, retries are spaced to waste at most a fifth of the time. A job
 * behind another of its connection gets none, since it would only be preempted again.
 */
static bool is_overdue(const struct policy *policy, const struct job_share *job, uint64_t now)
{
    const uint64_t pause = CLOCK_SECOND + (policy->running_count > 0 ? 4 * job->spent : 0);
    return is_first(job) && now >= job->out_since + pause;
}

void policy_readmit(struct policy *policy, uint64_t now)
{
    follow_limit(policy);
    size_t promised = 0;
    struct job_share *job = TAILQ_FIRST(&policy->running);
    for (; job; job = TAILQ_NEXT(job, in_running))
        promised += yet_to_take(job);
    bool may_force = true;
    for (job = TAILQ_FIRST(&policy->begun); job; job = TAILQ_NEXT(job, in_begun)) {
        if (job->state == JOB_OUT) {
            job->is_forced = memory_deficit(policy->memory, promised + job->need) > 0;
            if (job->is_forced && !(may_force && is_overdue(policy, job, now)))
                continue;
            if (job->is_forced &&
                job->connection == TAILQ_FIRST(&job->connection->user->wait_order))
                job->kept_out += now - job->out_since;
            job->state = JOB_NEW;
            may_force = false;
        }
        if (!job->is_running)
            promised += yet_to_take(job);
    }
}

struct buffer_limits policy_buffer_limits(const struct policy *policy,
                                          const struct connection_share *connection)
{
    const size_t limit = policy->memory_limit;
    const bool is_overdrawn = memory_shortfall(policy->memory, 0) > 0;
    const bool is_short = is_overdrawn || connection->user->buffer_bytes > limit / 4;
    return (struct buffer_limits){
        .portion = is_short ? SMALL_PORTION_BYTES : PORTION_BYTES,
        .unread = is_short ? SMALL_PORTION_BYTES : MIB,
        .longest_line = limit / 2,
        /* The loop cannot wait for memory to be freed, so a line may overdraw by an eighth. */
        .may_grow_line = !is_overdrawn || memory_deficit(policy->memory, 0) <= limit / 8,
        .may_read_ahead = !is_short,
    };
}

size_t policy_most_running(const struct policy *policy, size_t unread, bool waits_for_client)
{
    if (unread < little_memory(policy))
        return SIZE_MAX;
    return waits_for_client ? 0 : 1;
}

void policy_note_turn(struct policy *policy, struct connection_share *connection, size_t bytes)
{
    connection->user->buffer_bytes += bytes - connection->buffer_bytes;
    connection->buffer_bytes = bytes;
    connection->last_turn = ++policy->turns;
}
