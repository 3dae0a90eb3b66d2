/* Cuts what a client sends into lines. Each turn ends with inbox_keep(). */
#pragma once

#include "daemon/net/buffers.h"

enum arrival {
    ARRIVAL_NONE,
    ARRIVAL_LINE,
    /* A line that is skipped, up to its LF: */
    ARRIVAL_TOO_LONG,   /* it is past limits.line_mib */
    ARRIVAL_NEVER_FITS, /* it is past buffers_line_share() */
    ARRIVAL_NO_ROOM,    /* others hold the memory now */
};

struct inbox {
    struct buffers *buffers;
    struct span unread; /* in the shared buffer or in `kept` */
    struct text kept;
    struct text long_line; /* read in place, so that a worker can take it over */
    LIST_ENTRY(inbox) link;
    enum arrival due; /* what became of the long line; it comes before `unread` */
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
bool inbox_read(struct inbox *inbox, int fd, size_t line_limit);

/* What comes next. A line has no LF, and lasts until the next call or the end of the turn. */
enum arrival inbox_next(struct inbox *inbox, struct span *line);

/* The line that inbox_next() just gave, to keep. A long one is not copied. */
struct text inbox_take(struct inbox *inbox, struct span line);

/* Gives back the shared buffer. */
void inbox_keep(struct inbox *inbox);

bool inbox_is_mid_line(const struct inbox *inbox);
