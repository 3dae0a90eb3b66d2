/* A line on a terminal's standard error that shows how long work is going. There is only one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Tells the drawing thread how far the table now being built has come, or 0. */
typedef size_t progress_gauge(void *source);

/* Shows the line between these two calls, if standard error is a terminal. They may nest. */
void progress_start(progress_gauge *gauge, void *source);
void progress_stop(void);

/* So many records are done, which are about `percent` of the input (0 if unknown). */
void progress_count(size_t records, size_t percent);

/* While the client only waits for input, nothing is shown. */
void progress_set_idle(bool idle);
