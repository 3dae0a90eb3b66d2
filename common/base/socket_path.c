/* Where the daemon's socket is, for both programs. */
#include "base/socket_path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *socket_user_path(void)
{
    const char *folder = getenv("XDG_RUNTIME_DIR");
    char *path = NULL;
    if (!folder || folder[0] != '/' || asprintf(&path, "%s/grundy/grundy.sock", folder) < 0)
        return NULL;
    return path;
}

const char *socket_path_of(const char *address)
{
    static const char prefix[] = "unix:";
    return strncmp(address, prefix, strlen(prefix)) == 0 ? address + strlen(prefix) : address;
}

bool socket_address(const char *path, struct sockaddr_un *address)
{
    size_t length = strlen(path);
    if (length == 0 || length > SOCKET_PATH_LIMIT) {
        errno = length == 0 ? ENOENT : ENAMETOOLONG;
        return false;
    }
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    memcpy(address->sun_path, path, length + 1);
    return true;
}

int socket_connect(const char *path, int flags)
{
    struct sockaddr_un address;
    if (!socket_address(path, &address))
        return -1;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (fd < 0 || connect(fd, (const struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}
