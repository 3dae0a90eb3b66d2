/* The `limits` settings that bear on a request, for the daemon's file and the client's --limit. */
#pragma once

#include <stddef.h>

/* row(name, default, least, most) */
/* clang-format off */
#define LIMIT_LIST(row)                                                                            \
    row(digits, 10000000, 1, 1000000000)                                                           \
    row(heaps, 1000000, 1, 1000000000)                                                             \
    row(line_mib, 64, 1, 4096)                                                                     \
    row(reply_mib, 64, 1, 4096)                                                                    \
    row(memory_mib, 1024, 16, 1048576)                                                             \
    row(request_seconds, 60, 1, 86400)
/* clang-format on */

#define LIMIT_MEMBER(name, standard, least, most) size_t name;
struct limits {
    LIMIT_LIST(LIMIT_MEMBER)
};

extern const struct limits default_limits;

struct limit_setting {
    const char *name;
    size_t offset; /* in struct limits */
    size_t least;
    size_t most;
};

enum {
    LIMIT_COUNT = sizeof(struct limits) / sizeof(size_t)
};

extern const struct limit_setting limit_settings[LIMIT_COUNT];

/* The setting of one of the members, such as &limits->digits. */
const struct limit_setting *limit_setting_of(const struct limits *limits, const size_t *member);
