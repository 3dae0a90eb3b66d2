/* The listening socket: its file, and the clients that it lets in or turns away. */
#pragma once

#include <sys/types.h>

#include "daemon/net/service.h"

/* A zeroed struct stands for a socket that the daemon did not make. */
struct socket_file {
    char *path;
    dev_t device;
    ino_t inode;
};

/* A non-blocking listening socket, or -1 once the cause is logged. It replaces a stale one. */
int socket_file_create(struct socket_file *file, const struct settings *settings);

/* Logs what would stop that on this machine now. An inherited socket needs none of it. */
void socket_file_warn(const struct settings *settings);

/* Unlinks the path if it is still that socket. Call it before the socket is closed. */
void socket_file_remove(struct socket_file *file);

enum {
    MOST_REFUSALS = 32
};

/*
 * The sockets of clients that were turned away, kept open for a moment. A client usually writes
 * before it reads, and if that write failed, it would give up without seeing the `err busy`.
 */
struct refusals {
    int fds[MOST_REFUSALS]; /* oldest first */
    size_t count;
    struct event *timer;
};

/* A zeroed struct is a closed listener. */
struct listener {
    struct service *service;
    struct socket_file file;
    struct refusals refusals;
    struct event *acceptable;
    struct event *retry;
};

/* Listens on an inherited socket or, for -1, on socket.path. False once the cause is logged. */
bool listener_open(struct listener *listener, struct service *service, int inherited);

/* Removes the socket if it made it. */
void listener_close(struct listener *listener);
