/* Loads the settings: the defaults, then the file, then the command line. */
#include "daemon/config/config.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/socket_path.h"
#include "daemon/util/log.h"

const char *config_path(const struct config_source *source)
{
    return source->file ? source->file : DEFAULT_CONFIG_PATH;
}

/* Only the default file may be missing. */
static bool read_file(const struct config_source *source, struct text *file,
                      struct config_problem *problem)
{
    FILE *stream = fopen(config_path(source), "rbe");
    if (!stream)
        return (errno == ENOENT && !source->file) ||
               config_refuse(problem, 0, "%s", strerror(errno));
    text_force_room(file, MIB + 1);
    file->length = fread(file->bytes, 1, MIB + 1, stream);
    const bool good = !ferror(stream) || config_refuse(problem, 0, "%s", strerror(errno));
    fclose(stream);
    return good && (file->length <= MIB ||
                    config_refuse(problem, 0, "a configuration may have at most 1 MiB"));
}

struct settings *config_load(const struct config_source *source, enum config_use use)
{
    struct stat status;
    if (use == CONFIG_RELOAD && stat(config_path(source), &status) == 0 &&
        !S_ISREG(status.st_mode)) {
        log_write(LEVEL_ERROR, "%s: only a regular file can be read again", config_path(source));
        return NULL;
    }
    struct settings *settings = settings_new();
    struct config_problem problem = {0};
    struct text file = {0};
    bool good = read_file(source, &file, &problem) &&
                config_parse(text_span(&file), use, settings, &problem);
    text_free(&file);
    if (!good) {
        /* With no digits asked for, a line number of 0 prints as nothing. */
        log_write(LEVEL_ERROR, "%s%s%.0zu: %s", config_path(source), problem.line ? ":" : "",
                  problem.line, problem.cause);
        settings_release(settings);
        return NULL;
    }
    if (source->socket_path)
        settings_set_string(&settings->socket_path, socket_path_of(source->socket_path));
    return settings;
}
