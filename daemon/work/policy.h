/*
 * The policy for sharing workers, memory and connections; policy.c tells its idea. It knows no
 * thread, socket or clock.
 *
 * The caller holds the workers' lock. What is marked "loop only" needs none, since only the event
 * loop's thread uses it.
 */
#pragma once

#include <stdint.h>
#include <sys/queue.h>
#include <sys/types.h>

#include "base/memory.h"

enum {
    PORTION_BYTES = 64 * 1024 /* the most that a connection's turn reads */
};

enum job_state {
    JOB_NEW,     /* it waits to start, or to start again */
    JOB_STARTED, /* it has a thread, and holds memory even while it is paused */
    JOB_LEAVING, /* it has been told to stop */
    JOB_OUT,     /* it was preempted for its memory, and waits until there is room */
};

struct job_share {
    struct connection_share *connection; /* NULL once it is withdrawn */
    TAILQ_ENTRY(job_share) in_connection, in_running, in_begun;
    enum job_state state;
    bool is_running; /* in the latest plan */
    bool has_begun;
    bool is_forced;  /* it was readmitted although there was no room */
    uint64_t number; /* a younger job has a higher one */
    uint64_t spent;  /* nanoseconds that it has run, restarts included */
    uint64_t out_since;
    uint64_t kept_out; /* nanoseconds that it has waited for room, as its user's next in line */
    size_t line_bytes;
    size_t held;   /* bytes, besides its line */
    size_t wanted; /* the bytes that it is waiting for now */
    size_t need;   /* the most bytes that it is known to need */
};

struct connection_share {
    struct user_share *user;
    TAILQ_ENTRY(connection_share) in_user, in_wait_order, in_time_order;
    TAILQ_HEAD(, job_share) jobs;
    struct job_share *last_running; /* the running jobs are a prefix of `jobs`, ending here */
    size_t running;
    size_t most_running;
    uint64_t spent; /* nanoseconds that its jobs have run, since it last had none */
    uint64_t rank;  /* `spent` at the end of its last time slice; the lowest runs first */

    /* Loop only. */
    size_t buffer_bytes; /* lines and replies */
    uint64_t last_turn;
};

struct user_share {
    uid_t id;
    TAILQ_ENTRY(user_share) link;
    TAILQ_HEAD(, connection_share) connections;
    /* The connections that have jobs, sorted by how long they have awaited a reply, and by rank. */
    TAILQ_HEAD(, connection_share) wait_order, time_order;
    size_t connection_count;
    size_t running;
    size_t buffer_bytes; /* loop only */
};

struct policy {
    struct memory *memory;
    size_t workers;
    size_t memory_limit; /* for a new job; the account's stays higher while older ones last */
    size_t overdraft;    /* the reserve that small requests may use */
    TAILQ_HEAD(, user_share) users;
    TAILQ_HEAD(, job_share) running, begun;
    size_t job_count, running_count;
    bool has_threads; /* in the latest plan */
    uint64_t next_number;
    uint64_t first_since_reload;
    size_t older_jobs;
    uint64_t turns; /* loop only */
};

void policy_init(struct policy *policy, struct memory *memory);

/* `bytes` is all that the daemon may book. */
void policy_configure(struct policy *policy, size_t workers, size_t clients, size_t bytes);

/* Connections. */

void policy_join(struct policy *policy, struct connection_share *connection, uid_t id);
void policy_leave(struct policy *policy, struct connection_share *connection);

/* In a full daemon, the connection that gives its place to this user, or NULL. Loop only. */
struct connection_share *policy_displace(const struct policy *policy, uid_t id);

/* Workers. After any of these changes, make a plan. */

void policy_add(struct policy *policy, struct connection_share *connection, struct job_share *job);

/*
 * Chooses the jobs that run. The caller starts or wakes them, and the others pause at their next
 * work_check(). Without `has_threads`, a job that has no thread yet is not chosen.
 */
void policy_plan(struct policy *policy, bool has_threads);

/* A job has run for so long, and is about to take so many steps. True if its slice is over. */
bool policy_charge(struct job_share *job, uint64_t nanoseconds, uint64_t steps);

/*
 * Whether a reply of this size must stay with its job until the connection's earlier jobs have
 * ended. They may need its memory, and a job can be restarted while a delivered reply cannot.
 */
bool policy_holds_back(const struct policy *policy, const struct job_share *job, size_t bytes);

/* Detaches a job from its connection. policy_end() must still be called when it has stopped. */
void policy_withdraw(struct policy *policy, struct job_share *job);
void policy_end(struct policy *policy, struct job_share *job);

/* Memory. */

/* At most one is set. */
struct victim {
    struct job_share *job;               /* it is to stop, and to start again later */
    struct connection_share *connection; /* it is to give up its buffers */
    struct job_share *refused;           /* it lacks memory, and nothing can be freed for it */
    bool is_busy;                        /* the refused job might fit an idle daemon */
};

/* The next victim, if memory is short even after `freeing` bytes have been freed. Loop only. */
struct victim policy_find_victim(const struct policy *policy, size_t freeing);

/* Notes that a preempted job has stopped. */
void policy_put_out(struct job_share *job, uint64_t now);

/* Readmits preempted jobs, as far as there is room. */
void policy_readmit(struct policy *policy, uint64_t now);

/* Buffers. Loop only. */

/* What a connection may have now. */
struct buffer_limits {
    size_t portion;      /* the most bytes that one turn reads, or writes as new replies */
    size_t unread;       /* with more bytes of replies unread, its requests wait */
    size_t longest_line; /* the rest of the memory is left for answering it */
    bool may_grow_line;
    bool may_read_ahead; /* past a line that has become a job */
};

struct buffer_limits policy_buffer_limits(const struct policy *policy,
                                          const struct connection_share *connection);

/* How many jobs a connection may run while `unread` bytes of its replies wait to be sent. */
size_t policy_most_running(const struct policy *policy, size_t unread, bool waits_for_client);

/* Notes the bytes in a connection's buffers at the end of its turn. */
void policy_note_turn(struct policy *policy, struct connection_share *connection, size_t bytes);
