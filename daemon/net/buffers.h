/*
 * A connection's inbox, which cuts what it sends into lines, and its outbox of replies.
 *
 * A connection borrows two shared buffers for its turn, and keeps only what is left in them. So an
 * idle one holds none, and a request that is answered at once allocates nothing. Each turn ends
 * with inbox_keep() and outbox_send().
 */
#pragma once

#include "daemon/work/workers.h"

enum {
    LONG_LINE_BYTES = 4096, /* an unfinished line of this length gets a buffer of its own */
};

struct buffers {
    struct memory *memory;   /* where what a connection keeps is booked */
    struct workers *workers; /* they free large buffers */
    char input[LONG_LINE_BYTES + PORTION_BYTES];
    struct text replies;
};

enum arrival {
    ARRIVAL_NONE,
    ARRIVAL_LINE,
    /* A line that is skipped, up to its LF: */
    ARRIVAL_TOO_LONG,   /* it is past limits.line_mib */
    ARRIVAL_NEVER_FITS, /* it is longer than the memory allows */
    ARRIVAL_NO_ROOM,    /* others hold the memory now */
};

struct inbox {
    struct buffers *buffers;
    struct span unread; /* in the shared buffer or in `kept` */
    struct text kept;
    struct text long_line; /* read in place, so that a worker can take it over */
    enum arrival due;      /* what became of the long line; it comes before `unread` */
    bool is_growing;
    bool is_skipping;
    bool is_drained; /* there is no whole line, so it is time to read */
    bool has_ended;
    uint64_t bytes_read;
};

void inbox_init(struct inbox *inbox, struct buffers *buffers);

/* Forgets all that it holds, which frees its memory. */
void inbox_clear(struct inbox *inbox);

/* Reads once, if it is drained. False if the connection is broken. */
bool inbox_read(struct inbox *inbox, int fd, size_t line_limit, const struct buffer_limits *limits);

/* What comes next. A line has no LF, and lasts until the next call or the end of the turn. */
enum arrival inbox_next(struct inbox *inbox, struct span *line);

/* The line that inbox_next() just gave, to keep. A long one is not copied. */
struct text inbox_take(struct inbox *inbox, struct span line);

/* Gives back the shared buffer. */
void inbox_keep(struct inbox *inbox);

/* Turns its long line into ARRIVAL_NO_ROOM. False if it has none. */
bool inbox_refuse_long_line(struct inbox *inbox);

static inline size_t inbox_bytes(const struct inbox *inbox)
{
    return inbox->kept.capacity + inbox->long_line.capacity;
}

bool inbox_is_mid_line(const struct inbox *inbox);

/* Some replies, or the place of one that a job has yet to give. */
struct reply_slot {
    TAILQ_ENTRY(reply_slot) link;
    struct job *job;
    struct text bytes;
    bool is_one_reply;
};

TAILQ_HEAD(slot_list, reply_slot);

/* The replies of the current turn, in buffers->replies, come after all its slots. */
struct outbox {
    struct buffers *buffers;
    struct slot_list slots;
    size_t offset; /* how much of the first slot is sent */
    size_t held;   /* the memory that the slots take */
    uint64_t bytes_sent;
};

void outbox_init(struct outbox *outbox, struct buffers *buffers);

/* Keeps the next place for this job's reply. */
struct reply_slot *outbox_expect(struct outbox *outbox, struct job *job);

/* Moves a reply into its place, or over the one that is there, without copying it. */
void outbox_fill(struct outbox *outbox, struct reply_slot *slot, struct text *reply);

void outbox_remove(struct outbox *outbox, struct reply_slot *slot);

/* Writes at most once, and keeps the rest. False if the connection is broken. */
bool outbox_send(struct outbox *outbox, int fd);

static inline bool outbox_is_empty(const struct outbox *outbox)
{
    return TAILQ_EMPTY(&outbox->slots);
}

/* Whether the next reply waits only for the client to read. */
static inline bool outbox_is_blocked(const struct outbox *outbox)
{
    return !outbox_is_empty(outbox) && !TAILQ_FIRST(&outbox->slots)->job;
}
