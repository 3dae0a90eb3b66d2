/* Where the daemon's socket is, for both programs. */
#pragma once

#include <stdbool.h>
#include <sys/socket.h>
#include <sys/un.h>

#define SYSTEM_SOCKET_PATH "/run/grundy/grundy.sock"

/* The most bytes that a socket's path may have. */
#define SOCKET_PATH_LIMIT (sizeof(struct sockaddr_un){0}.sun_path - 1)

/* The user's own socket, for the caller to free. NULL unless $XDG_RUNTIME_DIR is absolute. */
char *socket_user_path(void);

/* The path in an address, which is PATH or unix:PATH. */
const char *socket_path_of(const char *address);

/* Fails with ENAMETOOLONG past SOCKET_PATH_LIMIT, and with ENOENT for an empty path. */
bool socket_address(const char *path, struct sockaddr_un *address);

/* A close-on-exec connection, or -1 and errno. `flags` is 0 or SOCK_NONBLOCK. */
int socket_connect(const char *path, int flags);
