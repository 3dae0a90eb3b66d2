/* Loads the settings: the defaults, then the file, then the command line. */
#include "daemon/config/config.h"

#include <errno.h>
#include <sys/stat.h>

#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

const char *config_path(const struct config_source *source)
{
    return source->file ? source->file : DEFAULT_CONFIG_PATH;
}

static bool read_stream(FILE *stream, struct text *file, struct config_problem *problem)
{
    char chunk[4096];
    while (!feof(stream)) {
        text_append(file, (struct span){chunk, fread(chunk, 1, sizeof chunk, stream)});
        if (ferror(stream))
            return config_refuse(problem, 0, "%s", strerror(errno));
        if (file->length > MIB)
            return config_refuse(problem, 0, "a configuration may have at most 1 MiB");
    }
    return true;
}

/* Only the default file may be missing. */
static bool read_file(const struct config_source *source, struct text *file,
                      struct config_problem *problem)
{
    FILE *stream = fopen(config_path(source), "rbe");
    if (!stream)
        return (errno == ENOENT && !source->file) ||
               config_refuse(problem, 0, "%s", strerror(errno));
    bool good = read_stream(stream, file, problem);
    fclose(stream);
    return good;
}

static void log_problem(const char *path, const struct config_problem *problem)
{
    if (problem->line > 0)
        log_write(LEVEL_ERROR, "%s:%zu: %s", path, problem->line, problem->cause);
    else
        log_write(LEVEL_ERROR, "%s: %s", path, problem->cause);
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
        log_problem(config_path(source), &problem);
        settings_release(settings);
        return NULL;
    }
    if (source->socket_path) {
        free(settings->socket_path);
        settings->socket_path = allocated(strdup(source->socket_path));
    }
    return settings;
}
