/* The command line of grundyd. */
#pragma once

#include <stdbool.h>

#include "daemon/config/config.h"

/* Each is also the value of its option. */
enum action {
    ACTION_SERVE,
    ACTION_CHECK = 't',
    ACTION_PRINT = 256,
    ACTION_HELP = 'h',
    ACTION_VERSION = 'V',
};

struct command_line {
    enum action action;
    struct config_source source;
};

extern const char command_help[];

/* False once the mistake is on standard error. */
bool command_read(int argc, char **argv, struct command_line *command);
