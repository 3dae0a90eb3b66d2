/* Makes and removes the socket in the file system, without ever harming someone else's file. */
#include "daemon/net/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/socket_path.h"
#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

enum {
    LOCK_TRIES = 200,
    LOCK_PAUSE_MICROSECONDS = 5000
};

static bool refuse(const char *path, const char *cause)
{
    log_write(LEVEL_ERROR, "cannot listen on %s: %s", path, cause);
    return false;
}

static bool is_default(const char *path)
{
    char *own = socket_user_path();
    bool found = strcmp(path, SYSTEM_SOCKET_PATH) == 0 || (own && strcmp(path, own) == 0);
    free(own);
    return found;
}

/* The socket's folder, or -1. A default one is made; any other that is missing is likely a typo. */
static int open_folder(const char *path)
{
    char *copy = allocated(strdup(path));
    const char *folder = dirname(copy);
    if (is_default(path) && mkdir(folder, 0755) != 0 && errno != EEXIST)
        log_write(LEVEL_ERROR, "cannot make %s: %s", folder, strerror(errno));
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    return fd;
}

/*
 * Two daemons that start together could each take the other's half-made socket for a stale one, so
 * they lock its folder. Anyone can lock a public folder for ever, so the wait is bounded.
 */
static void lock_folder(int folder)
{
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return;
        usleep(LOCK_PAUSE_MICROSECONDS);
    }
}

/* Unlinks only a socket that refuses connections. */
static bool clear_path(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || refuse(path, strerror(errno));
    if (!S_ISSOCK(status.st_mode))
        return refuse(path, "it exists and is not a socket");

    int probe = socket_connect(path, SOCK_NONBLOCK);
    bool is_live = probe >= 0 || errno == EAGAIN;
    if (probe >= 0)
        close(probe);
    if (is_live)
        return refuse(path, "another daemon is already listening there");
    if (errno != ECONNREFUSED || unlink(path) != 0)
        return errno == ENOENT || refuse(path, strerror(errno));
    log_write(LEVEL_INFO, "replacing the stale socket %s", path);
    return true;
}

struct socket_file socket_file_of(int fd)
{
    struct sockaddr_un address = {0};
    struct stat status;
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address - 1});
    if (address.sun_family != AF_UNIX || lstat(address.sun_path, &status) != 0)
        return (struct socket_file){0};
    return (struct socket_file){address, status.st_dev, status.st_ino, false};
}

bool socket_file_is_lost(const struct socket_file *file)
{
    struct stat status;
    return file->inode != 0 && (lstat(file->address.sun_path, &status) != 0 ||
                                status.st_dev != file->device || status.st_ino != file->inode);
}

static bool bind_path(struct socket_file *file, int fd, const char *path, mode_t mode)
{
    struct sockaddr_un address;
    const mode_t mask = umask(~mode & 0777);
    const bool is_bound = socket_address(path, &address) &&
                          bind(fd, (const struct sockaddr *)&address, sizeof address) == 0;
    umask(mask);
    if (!is_bound)
        return refuse(path, strerror(errno));
    *file = socket_file_of(fd);
    file->is_own = true;
    return true;
}

static bool give_to_group(const char *path, const char *name)
{
    const struct group *group = getgrnam(name);
    if (group && lchown(path, (uid_t)-1, group->gr_gid) == 0)
        return true;
    log_write(LEVEL_ERROR, "cannot give %s to socket.group \"%s\": %s", path, name,
              group ? strerror(errno) : "there is no such group");
    return false;
}

/* Nobody can connect before listen(), so the mode and the group hold from the first client. */
static bool listen_at(struct socket_file *file, int fd, const struct settings *settings)
{
    const char *path = settings->socket_path;
    return clear_path(path) && bind_path(file, fd, path, (mode_t)settings->socket_mode) &&
           (!settings->socket_group || give_to_group(path, settings->socket_group)) &&
           (listen(fd, SOMAXCONN) == 0 || refuse(path, strerror(errno)));
}

/* A folder that cannot be opened is not locked, and listen_at() reports what is wrong with it. */
int socket_file_create(struct socket_file *file, const struct settings *settings)
{
    const int folder = open_folder(settings->socket_path);
    lock_folder(folder);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        refuse(settings->socket_path, strerror(errno));
    } else if (!listen_at(file, fd, settings)) {
        socket_file_remove(file);
        close(fd);
        fd = -1;
    }
    if (folder >= 0)
        close(folder);
    return fd;
}

void socket_file_warn(const struct settings *settings)
{
    const char *path = settings->socket_path;
    if (settings->socket_group && !getgrnam(settings->socket_group))
        log_write(LEVEL_WARNING, "socket.group is \"%s\", but there is no such group",
                  settings->socket_group);
    if (!path || is_default(path))
        return;
    const int folder = open_folder(path);
    if (folder < 0)
        log_write(LEVEL_WARNING, "cannot open the folder of %s: %s", path, strerror(errno));
    else
        close(folder);
}

void socket_file_remove(const struct socket_file *file)
{
    if (file->is_own && !socket_file_is_lost(file))
        unlink(file->address.sun_path);
}
