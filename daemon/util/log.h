/* The log, on standard error. Any thread may write to it. */
#pragma once

#include "base/text.h"

enum log_level {
    LEVEL_ERROR,
    LEVEL_WARNING,
    LEVEL_INFO,
    LEVEL_DEBUG,
    LEVEL_COUNT,
};

extern const char *const log_level_names[LEVEL_COUNT];

/* Call it first. It finds out whether standard error is the journal, which wants priorities. */
void log_open(void);
void log_set_level(enum log_level level);

/* One line, shortened if need be, whatever bytes the arguments hold. */
void log_write(enum log_level level, const char *format, ...) PRINTF_LIKE(2);

/* Counts a line that clients can cause at will. False once its level has had a burst of them. */
bool log_admits(enum log_level level);

#define LOG_LIMITED(level, ...) (log_admits(level) ? log_write(level, __VA_ARGS__) : (void)0)

/* Reports the lines that were only counted, and allows a new burst. Call it every few seconds. */
void log_end_burst(void);
