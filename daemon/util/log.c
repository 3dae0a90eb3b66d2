/* The log, on standard error. */
#include "daemon/util/log.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

#include "base/quote.h"

enum {
    MESSAGE_BYTES = 1024,
    BURST_LINES = 10
};

const char *const log_level_names[LEVEL_COUNT] = {"error", "warning", "info", "debug"};
static const int priorities[LEVEL_COUNT] = {LOG_ERR, LOG_WARNING, LOG_INFO, LOG_DEBUG};

static _Atomic enum log_level threshold = LEVEL_INFO;
static bool to_journal;

/* Each level has its own burst, so that chatter cannot crowd out an error. */
static atomic_size_t burst_lines[LEVEL_COUNT];

void log_open(void)
{
    /* If standard error were closed, the next descriptor opened would get the log. */
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!stream || fstat(STDERR_FILENO, &status) != 0)
        return;
    char own[48];
    snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    to_journal = strcmp(stream, own) == 0;
}

void log_set_level(enum log_level level)
{
    threshold = level;
}

static void mask_unprintable(char *message)
{
    for (size_t left = strlen(message); left > 0;) {
        size_t length = utf8_length((struct span){message, left});
        if (length == 0 || (unsigned char)*message < ' ' || *message == '\x7f') {
            *message = '?';
            length = 1;
        }
        message += length;
        left -= length;
    }
}

void log_write(enum log_level level, const char *format, ...)
{
    if (level > threshold)
        return;
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    mask_unprintable(message);
    if (to_journal)
        fprintf(stderr, "<%d>%s\n", priorities[level], message);
    else
        fprintf(stderr, "grundyd: %s: %s\n", log_level_names[level], message);
}

bool log_admits(enum log_level level)
{
    return level <= threshold && ++burst_lines[level] <= BURST_LINES;
}

void log_end_burst(void)
{
    for (enum log_level level = 0; level < LEVEL_COUNT; level++) {
        const size_t lines = atomic_exchange(&burst_lines[level], 0);
        if (lines > BURST_LINES)
            log_write(level, "%zu more lines about clients were left out", lines - BURST_LINES);
    }
}
