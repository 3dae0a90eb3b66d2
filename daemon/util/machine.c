/* What the machine, and the control group, let this process have. */
#include "daemon/util/machine.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/text.h"

/* A file holds `max`, `AMOUNT`, or `AMOUNT PERIOD`, which is a rate and is rounded up. */
static size_t read_limit(const char *group, const char *name)
{
    char line[2 * PATH_MAX];
    snprintf(line, sizeof line, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(line, "re");
    if (!file)
        return SIZE_MAX;
    const bool is_set = fgets(line, sizeof line, file) && ascii_is_digit(line[0]);
    fclose(file);
    if (!is_set)
        return SIZE_MAX;
    char *rest = NULL;
    const size_t amount = strtoul(line, &rest, 10);
    const size_t period = strtoul(rest, NULL, 10);
    return period > 0 ? howmany(amount, period) : amount;
}

/* The least that this process's group, or one above it, allows. Only version 2 is read. */
static size_t group_limit(const char *name)
{
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return SIZE_MAX;
    size_t least = SIZE_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "0::", 3) != 0)
            continue;
        char *group = line + 3;
        for (char *end = strchr(group, '\n'); end; end = strrchr(group, '/')) {
            *end = '\0';
            const size_t limit = read_limit(group, name);
            least = MIN(least, limit);
        }
    }
    fclose(file);
    return least;
}

size_t machine_cores(void)
{
    cpu_set_t set;
    const size_t cores = sched_getaffinity(0, sizeof set, &set) == 0 ? (size_t)CPU_COUNT(&set) : 1;
    const size_t quota = group_limit("cpu.max");
    return MIN(cores, quota);
}

size_t machine_memory(void)
{
    return group_limit("memory.max");
}
