/* grundyd: reads the command line and the configuration, and does what they say. */
#include <errno.h>
#include <stdio.h>

#include "base/quote.h"
#include "common/base/socket_path.h"
#include "daemon/command.h"
#include "daemon/net/listener.h"
#include "daemon/server.h"
#include "daemon/systemd.h"
#include "daemon/util/log.h"

enum status {
    STATUS_DONE,
    STATUS_CANNOT_RUN,
    STATUS_MISTAKE
};

static enum status print(struct span text)
{
    if (fwrite(text.start, 1, text.length, stdout) == text.length && fflush(stdout) == 0)
        return STATUS_DONE;
    log_write(LEVEL_ERROR, "cannot write to standard output: %s", strerror(errno));
    return STATUS_CANNOT_RUN;
}

static bool check_socket_path(const char *path)
{
    struct sockaddr_un address;
    if (!path || socket_address(path, &address))
        return true;
    log_write(LEVEL_ERROR, "the socket's path %s has %zu bytes; it must have 1 to %zu",
              quote(span_of(path)).string, strlen(path), SOCKET_PATH_LIMIT);
    return false;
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
    if (!check_socket_path(settings->socket_path))
        return STATUS_MISTAKE;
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

    struct settings *settings = config_load(&command.source);
    if (!settings)
        return STATUS_MISTAKE;
    enum status status = use_settings(&command, settings);
    settings_release(settings);
    return (int)status;
}
