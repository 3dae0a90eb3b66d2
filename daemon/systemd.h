/* Talks to systemd. Without systemd, or in a build without libsystemd, these do nothing. */
#pragma once

#include "base/text.h"

/* Sets `fd` to the listening socket passed in, or -1. False, and logged, if it is unfit. */
bool systemd_inherit_socket(int *fd);

/* Sends newline-separated assignments, such as "READY=1". */
void systemd_notify(const char *format, ...) PRINTF_LIKE(1);

/* The microseconds within which "WATCHDOG=1" is expected, or 0. */
uint64_t systemd_watchdog_interval(void);
