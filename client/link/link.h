/*
 * Where requests are answered: a daemon, or the core in this process.
 *
 * Each request gets one reply, in order. The link hides `err busy` and a daemon's restart, by
 * sending again what was not answered, for up to --retry seconds. A request that kills the daemon
 * each time gets an `err lost` of the link's own.
 */
#pragma once

#include <poll.h>

#include "client/util/options.h"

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

/*
 * Asks one request and waits for its reply, which lasts until the next call on the link. Meanwhile
 * it catches Ctrl-C, and shows progress on a terminal. A blank request or a comment gets a bare
 * `ok`. If the link fails, the reply is an `err` with no code, and link_status() says why.
 */
struct reply link_ask(struct link *link, struct span request);

/* Asks `describe WORDS`. This reply is in the pool. With no words, it lists the games. */
struct reply link_describe(struct link *link, struct span words);

/* How the last request or wait ended. */
enum link_status link_status(const struct link *link);

/* The exit code after any failure. Ctrl-C is raised again, so that a shell's loop stops too. */
enum status link_failure(const struct link *link);

/* From now on, Ctrl-C does not end the program. It cancels the request in hand, or the next one. */
void link_catch_interrupts(void);

/* Whether Ctrl-C has come and has cancelled nothing. It is then forgotten. */
bool link_take_interrupt(void);

/* To stream: send while there is room, receive until there is no reply, wait, and go round. */

bool link_has_room(const struct link *link);

/* Line ends in a request count as spaces. */
void link_send(struct link *link, struct span request);

/* Takes the reply to the oldest request, if it is there. */
bool link_receive(struct link *link, struct exchange *exchange);

/* Waits for news from the link or from `input`, whose descriptor may be -1. See link_status(). */
void link_wait(struct link *link, struct pollfd *input);

/*
 * Waits for the reply to the oldest request, and fails as link_ask() does. After any `err`, the
 * later requests are given up, and their work is cancelled.
 */
struct reply link_await(struct link *link);

/* How far the table that is now being built has come, or 0. Any thread may ask. */
size_t link_table_length(const struct link *link);
