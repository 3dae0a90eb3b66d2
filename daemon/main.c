/* grundyd: reads the command line and the configuration, and does what they say. */
#include <errno.h>
#include <getopt.h>
#include <stdio.h>

#include "base/quote.h"
#include "common/base/socket_path.h"
#include "daemon/config/config.h"
#include "daemon/net/listener.h"
#include "daemon/server.h"
#include "daemon/systemd.h"
#include "daemon/util/log.h"

enum status {
    STATUS_DONE,
    STATUS_CANNOT_RUN,
    STATUS_MISTAKE
};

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

static const char command_help[] =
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

/* False once the mistake is on standard error. */
static bool command_read(int argc, char **argv, struct command_line *command)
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

static enum status print(struct span text)
{
    if (fwrite(text.start, 1, text.length, stdout) == text.length && fflush(stdout) == 0)
        return STATUS_DONE;
    log_write(LEVEL_ERROR, "cannot write to standard output: %s", strerror(errno));
    return STATUS_CANNOT_RUN;
}

static enum status serve(const struct config_source *source, struct settings *settings)
{
    int inherited = -1;
    if (!systemd_inherit_socket(&inherited))
        return STATUS_CANNOT_RUN;
    if (inherited < 0 && !settings->socket_path) {
        log_write(LEVEL_ERROR, "XDG_RUNTIME_DIR is not set, so name a socket with --socket PATH");
        return STATUS_MISTAKE;
    }
    return server_run(source, settings, inherited) ? STATUS_DONE : STATUS_CANNOT_RUN;
}

static enum status use_settings(const struct command_line *command, struct settings *settings)
{
    const char *path = settings->socket_path;
    if (path && !socket_address(path, &(struct sockaddr_un){0})) {
        log_write(LEVEL_ERROR, "the socket's path %s has %zu bytes; it must have 1 to %zu",
                  quote(span_of(path)).string, strlen(path), SOCKET_PATH_LIMIT);
        return STATUS_MISTAKE;
    }
    if (command->action == ACTION_SERVE)
        return serve(&command->source, settings);
    if (command->action == ACTION_CHECK) {
        socket_file_warn(settings);
        return print(span_of("the configuration is valid\n"));
    }

    struct text file = {0};
    config_print(settings, &file);
    enum status status = print(text_span(&file));
    text_free(&file);
    return status;
}

int main(int argc, char **argv)
{
    log_open();
    struct command_line command = {0};
    if (!command_read(argc, argv, &command)) {
        fputs("Try 'grundyd --help'.\n", stderr);
        return STATUS_MISTAKE;
    }
    if (command.action == ACTION_HELP)
        return (int)print(span_of(command_help));
    if (command.action == ACTION_VERSION)
        return (int)print(span_of("grundyd " PACKAGE_VERSION "\n"));

    struct settings *settings =
        config_load(&command.source, command.action == ACTION_CHECK ? CONFIG_CHECK : CONFIG_START);
    if (!settings)
        return STATUS_MISTAKE;
    enum status status = use_settings(&command, settings);
    settings_release(settings);
    return (int)status;
}
