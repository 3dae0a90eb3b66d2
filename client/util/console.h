/* What the user gets from a run: its output, its complaints and its exit code. */
#pragma once

#include "client/util/words.h"

/* The exit codes, from best to worst. */
enum status {
    STATUS_OK = 0,
    STATUS_NEGATIVE = 1,    /* under --quiet: P, losing, illegal or no */
    STATUS_ERROR = 2,       /* bad usage, bad input or an `err` reply */
    STATUS_UNREACHABLE = 3, /* no daemon, or it went away */
};

/* Writes "grundy: MESSAGE" on standard error. Returns false, for a caller that then fails. */
bool complain(const char *format, ...) PRINTF_LIKE(1);

/* The same for "FILE:LINE: MESSAGE". */
bool complain_at(const char *file, size_t line, struct span message);

/* Write all to standard output. After a failure, said once, both return false for good. */
bool console_write(struct span bytes);
bool console_flush(void);

/* Any thread may call this. Whatever is written next erases a line of progress. */
void console_write_error(struct span bytes, bool is_progress);
