/* Talks to systemd. */
#include "daemon/systemd.h"

#include <event2/util.h>
#include <stdio.h>
#include <sys/socket.h>

#include "daemon/util/log.h"

#ifdef HAVE_SYSTEMD
#include <systemd/sd-daemon.h>
#else /* what libsystemd gives to a process that systemd did not start */
#define SD_LISTEN_FDS_START      3
#define sd_listen_fds(...)       0
#define sd_is_socket(...)        0
#define sd_notify(...)           ((void)0)
#define sd_watchdog_enabled(...) 0
#endif

bool systemd_inherit_socket(int *fd)
{
    int count = sd_listen_fds(true);
    *fd = count == 0 ? -1 : SD_LISTEN_FDS_START;
    if (count == 0)
        return true;
    if (count == 1 && sd_is_socket(*fd, AF_UNSPEC, SOCK_STREAM, true) > 0 &&
        evutil_make_socket_nonblocking(*fd) == 0)
        return true;
    log_write(LEVEL_ERROR, "socket activation needs exactly one ListenStream=, with Accept=no");
    return false;
}

void systemd_notify(const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sd_notify(false, message);
}

uint64_t systemd_watchdog_interval(void)
{
    uint64_t microseconds = 0;
    return sd_watchdog_enabled(false, &microseconds) > 0 ? microseconds : 0;
}
