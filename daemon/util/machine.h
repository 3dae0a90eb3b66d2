/* What the machine, and the control group, let this process have. */
#pragma once

#include <stddef.h>

/* The cores that it may run on, or fewer if a CPU quota pays for fewer. */
size_t machine_cores(void);

/* The bytes at which the kernel would kill it, as set by systemd's MemoryMax=, or SIZE_MAX. */
size_t machine_memory(void);
