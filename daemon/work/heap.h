/* Makes freed memory leave the process, so that the resident set follows the account. */
#pragma once

#include "daemon/config/settings.h"

/* How much freed memory the workers' threads may keep together, which nobody books. */
size_t heap_slack(const struct settings *settings);

/* Holds each thread to its part of that. */
void heap_configure(const struct settings *settings);

/* Returns the free pages between blocks that are still in use. */
void heap_trim(void);
