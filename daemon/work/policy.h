/*
 * The one policy for sharing workers, memory and connections: by user, and then by connection.
 * docs/operations.md states its rules. It only decides, and knows no thread, socket or clock.
 *
 * The caller holds a lock, except for what is marked as the loop's.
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
    JOB_OUT,     /* it gave way, and waits until there is room */
};

struct job_share {
    struct connection_share *connection; /* NULL once it is withdrawn */
    TAILQ_ENTRY(job_share) in_connection, in_running, in_begun;
    enum job_state state;
    bool is_running; /* in the latest plan */
    bool has_begun;
    bool is_forced;  /* it tries again although there was no room */
    uint64_t number; /* a younger job has a higher one */
    uint64_t spent;  /* nanoseconds, in all its tries */
    uint64_t out_since;
    uint64_t kept_out; /* nanoseconds that it has waited for room, as its user's next in line */
    size_t line_bytes;
    size_t held;   /* besides its line */
    size_t wanted; /* what it is waiting for now */
    size_t need;   /* the most that it is known to need */
};

struct connection_share {
    struct user_share *user;
    TAILQ_ENTRY(connection_share) in_user, in_wait_order, in_time_order;
    TAILQ_HEAD(, job_share) jobs;
    struct job_share *last_running; /* those that run are its first ones */
    size_t running;
    size_t most_running;
    uint64_t spent; /* nanoseconds, since it last had no job */
    uint64_t rank;  /* the same, as of its last slice and with the step that was to come */

    /* The loop's. */
    size_t buffer_bytes; /* lines and replies */
    uint64_t last_turn;
};

struct user_share {
    uid_t id;
    TAILQ_ENTRY(user_share) link;
    TAILQ_HEAD(, connection_share) connections;
    /* Those that have jobs: the longest without a reply first, and the lowest rank first. */
    TAILQ_HEAD(, connection_share) wait_order, time_order;
    size_t connection_count;
    size_t running;
    size_t buffer_bytes; /* the loop's */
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
    uint64_t turns; /* the loop's */
};

void policy_init(struct policy *policy, struct memory *memory);

/* `bytes` is all that the daemon may book. */
void policy_configure(struct policy *policy, size_t workers, size_t clients, size_t bytes);

/* Connections. */

void policy_join(struct policy *policy, struct connection_share *connection, uid_t id);
void policy_leave(struct policy *policy, struct connection_share *connection);

/* In a full daemon, the connection that gives its place to this user, or NULL. The loop's. */
struct connection_share *policy_displace(const struct policy *policy, uid_t id);

/* Workers. After any of these changes, make a plan. */

void policy_add(struct policy *policy, struct connection_share *connection, struct job_share *job);

/*
 * Sets which jobs run: without `has_threads`, only of those that have started. The caller starts or
 * wakes them, and the others pause when they next look.
 */
void policy_plan(struct policy *policy, bool has_threads);

/* A job has run for so long, and is about to take so many steps. True if its slice is over. */
bool policy_charge(struct job_share *job, uint64_t nanoseconds, uint64_t steps);

/*
 * Whether a reply of this size must stay with its job until the connection's earlier jobs have
 * ended. They may need its memory, and only a job can give way and make its reply again.
 */
bool policy_holds_back(const struct policy *policy, const struct job_share *job, size_t bytes);

/* Parts a job from its connection. It must still be ended. */
void policy_withdraw(struct policy *policy, struct job_share *job);
void policy_end(struct policy *policy, struct job_share *job);

/* Memory. */

/* At most one is set. */
struct victim {
    struct job_share *job;               /* it is to stop, and to start again later */
    struct connection_share *connection; /* it is to give up its buffers */
    struct job_share *refused;           /* it lacks memory, and nobody has to give way to it */
    bool is_busy;                        /* with that: it would fit an idle daemon */
};

/* Who gives way next, if memory is short although `freeing` bytes are on their way. The loop's. */
struct victim policy_find_victim(const struct policy *policy, size_t freeing);

/* A victim has stopped. */
void policy_put_out(struct job_share *job, uint64_t now);

/* Lets in again the jobs that gave way, as far as there is room. */
void policy_readmit(struct policy *policy, uint64_t now);

/* Buffers. These are the loop's. */

/* What a connection may have now. */
struct buffer_limits {
    size_t portion;      /* the bytes that a turn reads, and gathers of replies */
    size_t unread;       /* the replies that may wait before its requests do */
    size_t longest_line; /* the rest of the memory is left for answering it */
    bool may_grow_line;
    bool may_read_ahead; /* past a line that has become a job */
};

struct buffer_limits policy_buffer_limits(const struct policy *policy,
                                          const struct connection_share *connection);

/* Its `most_running`, with so many bytes of replies waiting: for the client, or for a job. */
size_t policy_most_running(const struct policy *policy, size_t unread, bool waits_for_client);

/* Notes what it holds at the end of a turn. */
void policy_note_turn(struct policy *policy, struct connection_share *connection, size_t bytes);
