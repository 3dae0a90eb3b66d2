/* Standard output and standard error, and the line of progress that gives way to both. */
#include "client/util/console.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* Another thread draws the line of progress. The lock is held for each write. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool progress_shown;

/*
 * Returns 0 or an errno. Whoever shares the descriptor may have made it non-blocking, and then
 * stdio would drop what a slow reader has no room for.
 */
static int write_all(int descriptor, struct span bytes)
{
    while (bytes.length > 0) {
        ssize_t count = write(descriptor, bytes.start, bytes.length);
        if (count >= 0)
            bytes = span_skip(bytes, (size_t)count);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* Writes in the place of any line of progress. The bytes may be such a line themselves. */
static int emit(int descriptor, struct span bytes, bool is_progress)
{
    pthread_mutex_lock(&lock);
    if (progress_shown && !is_progress)
        write_all(STDERR_FILENO, span_of("\r\033[K"));
    progress_shown = is_progress;
    const int error = write_all(descriptor, bytes);
    pthread_mutex_unlock(&lock);
    return error;
}

void console_write_error(struct span bytes, bool is_progress)
{
    emit(STDERR_FILENO, bytes, is_progress);
}

bool console_write(struct span bytes)
{
    static int error;
    if (error != 0)
        return false;
    fflush(stdout); /* the line editor's */
    error = emit(STDOUT_FILENO, bytes, false);
    return error == 0 || complain("cannot write the output: %s", strerror(error));
}

bool console_flush(void)
{
    return console_write(span_of(""));
}

/* The message is written in one piece, so that it stays whole among other programs' messages. */
bool complain(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    console_write_error(pool_span("grundy: %s\n", pool_vformat(format, values)), false);
    va_end(values);
    return false;
}

bool complain_at(const char *file, size_t line, struct span message)
{
    console_write_error(pool_span("%s:%zu: %.*s\n", file, line, SPAN(message)), false);
    return false;
}
