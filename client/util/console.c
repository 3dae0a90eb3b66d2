/* Standard output and standard error, which the progress line gives way to. */
#include "client/util/console.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/util/progress.h"

/* Ends the message and writes it in one piece, so that it stays whole among others' messages. */
static void VPRINTF_LIKE(2) say(struct text *message, const char *format, va_list arguments)
{
    text_vformat(message, format, arguments);
    text_append_char(message, '\n');
    fflush(stdout);
    progress_hold();
    fwrite(message->bytes, 1, message->length, stderr);
    progress_release();
    text_free(message);
}

bool complain(const char *format, ...)
{
    struct text message = {0};
    text_append_string(&message, "grundy: ");
    va_list arguments;
    va_start(arguments, format);
    say(&message, format, arguments);
    va_end(arguments);
    return false;
}

void complain_at(const char *file, size_t line, const char *format, ...)
{
    struct text message = {0};
    text_format(&message, "%s:%zu: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    say(&message, format, arguments);
    va_end(arguments);
}

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("grundy: out of memory\n", stderr);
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

bool console_write(struct span bytes)
{
    static bool failed;
    if (failed)
        return false;
    progress_hold();
    fwrite(bytes.start, 1, bytes.length, stdout);
    failed = fflush(stdout) != 0 || ferror(stdout);
    int cause = errno;
    progress_release();
    return !failed || complain("cannot write the output: %s", strerror(cause));
}

bool console_flush(void)
{
    return console_write(span_of(""));
}
