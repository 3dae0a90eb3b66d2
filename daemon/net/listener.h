/* The listening socket: its file, and the clients that it lets in or turns away. */
#pragma once

#include <sys/un.h>

#include "daemon/net/service.h"

/* The file of the listening socket. It is zeroed for a socket that has none, such as a TCP one. */
struct socket_file {
    struct sockaddr_un address;
    dev_t device;
    ino_t inode;
    bool is_own; /* the daemon made it, and did not inherit it */
};

/* Finds the file that a socket is bound to. */
struct socket_file socket_file_of(int fd);

/* Whether the file was there once, and has been deleted or replaced since. */
bool socket_file_is_lost(const struct socket_file *file);

/* A non-blocking listening socket, or -1 once the cause is logged. It replaces a stale one. */
int socket_file_create(struct socket_file *file, const struct settings *settings);

/* Warns of what would make socket_file_create() fail on this machine now. */
void socket_file_warn(const struct settings *settings);

/* Unlinks the file if the daemon made it and it is not lost. Call it before closing the socket. */
void socket_file_remove(const struct socket_file *file);

enum {
    MOST_REFUSALS = 32
};

/* A zeroed struct is a closed listener. */
struct listener {
    struct service *service;
    struct socket_file file;
    struct event *acceptable;
    struct event *timer; /* closes the refused sockets, and ends a pause in accepting */

    /*
     * The sockets of clients that were turned away, oldest first. They stay open for a moment: a
     * client usually writes before it reads, and if that write failed it would miss the `err busy`.
     */
    int refused[MOST_REFUSALS];
    size_t refused_count;
};

/* Listens on an inherited socket or, for -1, on socket.path. False once the cause is logged. */
bool listener_open(struct listener *listener, struct service *service, int inherited);

/* Makes the socket again if its file is lost, or logs why it cannot. */
void listener_restore(struct listener *listener, const struct settings *settings);

/* Removes the socket's file if the daemon made it. */
void listener_close(struct listener *listener);
