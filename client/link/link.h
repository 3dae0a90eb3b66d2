/*
 * Where requests are answered: a daemon, or the core in this process.
 *
 * Each request gets one reply, in order. The link hides `err busy` and a daemon's restart, by
 * sending again what was not answered, for up to --retry seconds. A request that kills the daemon
 * each time gets an `err lost` of the link's own.
 */
#pragma once

#include <poll.h>

#include "client/util/console.h"
#include "client/util/options.h"
#include "syntax/reply_line.h"

struct link;

enum link_status {
    LINK_OK,
    LINK_CANCELLED, /* by Ctrl-C; the link can be used again */
    LINK_LOST,      /* the user has been told why; asking again makes a new attempt */
};

/* A request, without its line end, and its reply. They last until the next call on the link. */
struct exchange {
    struct span request;
    struct reply reply;
};

/* Connects as the options say, or falls back on the core. Complains and returns NULL on failure. */
struct link *link_open(const struct options *options);
void link_close(struct link *link);

/*
 * Asks one request and waits for its reply, which lasts until the next call on the link. Meanwhile
 * it catches Ctrl-C, and shows progress on a terminal. A blank request or a comment gets
 * a bare `ok`. Unless it returns LINK_OK, the reply is a bare `err`.
 */
enum link_status link_ask(struct link *link, struct span request, struct reply *reply);

/* Asks `describe WORDS`. */
enum link_status link_describe(struct link *link, struct span words, struct reply *reply);

/* Appends the items of a bare `describe`. */
enum link_status link_list_games(struct link *link, struct text *items);

/* The exit code after a failure. Ctrl-C is raised again, so that a shell's loop stops too. */
enum status link_failure(enum link_status status);

/* To stream: send while there is room, receive until there is no reply, wait, and go round. */

bool link_has_room(const struct link *link);

/* Line ends in a request count as spaces. */
void link_send(struct link *link, struct span request);

/* Takes the reply to the oldest request, if it is there. */
bool link_receive(struct link *link, struct exchange *exchange);

/* Waits for news from the link or from `input`, whose descriptor may be -1. */
enum link_status link_wait(struct link *link, struct pollfd *input);

/* Forgets all that has no reply yet, and cancels its work. The link can be used again. */
void link_abandon(struct link *link);

/* Shows progress, with the length of a table that is being built, until progress_stop(). */
void link_start_progress(struct link *link);
