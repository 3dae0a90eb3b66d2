/* The command line of grundyd. */
#include "daemon/command.h"

#include <getopt.h>

#include "base/quote.h"
#include "daemon/util/log.h"

const char command_help[] =
    "Usage: grundyd [OPTION]...\n"
    "Answer questions about take-away games on a Unix socket.\n"
    "\n"
    "  -c, --config FILE   read FILE, not " DEFAULT_CONFIG_PATH "\n"
    "  -s, --socket PATH   listen on PATH, whatever the configuration says\n"
    "  -t, --check-config  check the configuration and exit\n"
    "      --print-config  print the settings that would be used and exit\n"
    "  -h, --help          print this help and exit\n"
    "  -V, --version       print the version and exit\n"
    "\n"
    "It stays in the foreground and logs to standard error. SIGHUP reloads the\n"
    "configuration; SIGTERM and SIGINT stop it. See grundyd(8) and grundyd.conf(5).\n";

bool command_read(int argc, char **argv, struct command_line *command)
{
    static const struct option options[] = {
        {"config", required_argument, NULL, 'c'},
        {"socket", required_argument, NULL, 's'},
        {"check-config", no_argument, NULL, ACTION_CHECK},
        {"print-config", no_argument, NULL, ACTION_PRINT},
        {"help", no_argument, NULL, ACTION_HELP},
        {"version", no_argument, NULL, ACTION_VERSION},
        {0},
    };
    for (int letter = 0; (letter = getopt_long(argc, argv, "c:s:thV", options, NULL)) != -1;) {
        if (letter == '?')
            return false;
        if (letter == 'c')
            command->source.file = optarg;
        else if (letter == 's')
            command->source.socket_path = optarg;
        else
            command->action = (enum action)letter;
    }
    if (optind < argc)
        log_write(LEVEL_ERROR, "unexpected argument %s", quote(span_of(argv[optind])).string);
    return optind == argc;
}
