/* The configuration file: loading, scanning, parsing and printing it. */
#pragma once

#include "daemon/config/settings.h"

#define DEFAULT_CONFIG_PATH SYSCONFDIR "/grundy/grundyd.conf"

/* What the command line said; NULL for nothing. */
struct config_source {
    const char *file;
    const char *socket_path;
};

const char *config_path(const struct config_source *source);

enum config_use {
    /* A site's game that is past the limits is only a warning, since the rest can run. */
    CONFIG_START,
    CONFIG_CHECK,
    /* A pipe is refused too, since it would block or read as empty a second time. */
    CONFIG_RELOAD,
};

/* New settings with one holder, or NULL once the cause is logged. It may take long. */
struct settings *config_load(const struct config_source *source, enum config_use use);

struct config_problem {
    size_t line; /* from 1; 0 for the file as a whole */
    char cause[800];
};

/* Fills in the problem, and returns false. */
bool config_refuse(struct config_problem *problem, size_t line, const char *format, ...)
    PRINTF_LIKE(3);

/* Appends the file as a C string whose lines all end in LF, with no byte-order mark. */
void config_normalize(struct span file, struct text *lines);

/* Appends those lines as a C string that is safe to give to libconfig. Line numbers are kept. */
bool config_scan(const char *lines, struct text *clean, struct config_problem *problem);

/* Reads text into settings. It stops at the first problem, which leaves them partly changed. */
bool config_parse(struct span file, enum config_use use, struct settings *settings,
                  struct config_problem *problem);

/* Appends a file that reads back as the same settings. */
void config_print(const struct settings *settings, struct text *file);
