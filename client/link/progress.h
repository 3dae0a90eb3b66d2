/* A line on standard error that shows how long work is going, if that is a terminal. */
#pragma once

#include "client/link/link.h"

/* The line shows between these two calls, which may nest. */
void progress_start(const struct link *link);
void progress_stop(void);

/* So many records are done, which are about `percent` of the input (0 if unknown). */
void progress_count(size_t records, size_t percent);

/* While the client only waits for input, nothing is shown. */
void progress_set_idle(bool idle);
