/* Makes freed memory leave the process, so that the resident set follows the account. */
#include "daemon/work/heap.h"

#include <malloc.h>
#include <sys/param.h>

enum {
    THREADS_PER_WORKER = 2,
    THREAD_SLACK_BYTES = 2 * MIB, /* lets GMP reuse its scratch for a million digits */
    LEAST_MAPPING_BYTES = 128 * 1024,
};

static size_t most_threads(const struct settings *settings)
{
    return THREADS_PER_WORKER * settings_worker_count(settings);
}

size_t heap_slack(const struct settings *settings)
{
    size_t total = settings->core.limits.memory_mib * MIB;
    return MIN(most_threads(settings) * THREAD_SLACK_BYTES, total / 8);
}

/* Left alone, glibc raises both thresholds as it sees large blocks freed, to 64 MiB a thread. */
void heap_configure(const struct settings *settings)
{
#ifdef __GLIBC__
    int each = (int)(heap_slack(settings) / most_threads(settings));
    mallopt(M_MMAP_THRESHOLD, MAX(each / 2, LEAST_MAPPING_BYTES));
    mallopt(M_TRIM_THRESHOLD, each);
#else
    (void)settings;
#endif
}

void heap_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
