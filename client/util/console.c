/* Standard output and standard error, and the line of progress that gives way to both. */
#include "client/util/console.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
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

static int write_in_place_of_progress(int descriptor, struct span bytes)
{
    fflush(stdout); /* the line editor's */
    pthread_mutex_lock(&lock);
    if (progress_shown)
        write_all(STDERR_FILENO, span_of("\r\033[K"));
    progress_shown = false;
    int error = write_all(descriptor, bytes);
    pthread_mutex_unlock(&lock);
    return error;
}

void console_show_progress(struct span line)
{
    pthread_mutex_lock(&lock);
    write_all(STDERR_FILENO, line);
    progress_shown = true;
    pthread_mutex_unlock(&lock);
}

void console_erase_progress(void)
{
    write_in_place_of_progress(STDERR_FILENO, span_of(""));
}

bool console_write(struct span bytes)
{
    static int error;
    if (error != 0)
        return false;
    error = write_in_place_of_progress(STDOUT_FILENO, bytes);
    return error == 0 || complain("cannot write the output: %s", strerror(error));
}

bool console_flush(void)
{
    return console_write(span_of(""));
}

/* Ends the message and writes it in one piece, so that it stays whole among others' messages. */
VPRINTF_LIKE(2)
static void write_message(struct text *message, const char *format, va_list arguments)
{
    text_vformat(message, format, arguments);
    text_append_char(message, '\n');
    write_in_place_of_progress(STDERR_FILENO, text_span(message));
    text_free(message);
}

bool complain(const char *format, ...)
{
    struct text message = {0};
    text_append_string(&message, "grundy: ");
    va_list arguments;
    va_start(arguments, format);
    write_message(&message, format, arguments);
    va_end(arguments);
    return false;
}

void complain_at(const char *file, size_t line, const char *format, ...)
{
    struct text message = {0};
    text_format(&message, "%s:%zu: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    write_message(&message, format, arguments);
    va_end(arguments);
}

static void *or_exit(void *memory)
{
    if (!memory) {
        write_in_place_of_progress(STDERR_FILENO, span_of("grundy: out of memory\n"));
        exit(STATUS_ERROR);
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count, size));
}

void *reallocate(void *array, size_t count, size_t size)
{
    return or_exit(reallocarray(array, count, size));
}
