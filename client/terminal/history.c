/* The lines typed earlier. The file is a convenience, so trouble with it is passed over. */
#include "client/terminal/history.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"

enum {
    MOST_LINES = 1000,
    LONGEST_KEPT = 4096 /* in the file, which is written anew for each line */
};

static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

char *history_path(void)
{
    const char *named = getenv("GRUNDY_HISTORY");
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    struct text path = {0};
    if (named)
        return *named ? strdup(named) : NULL;
    if (state && *state == '/')
        text_format(&path, "%s/grundy/history%c", state, '\0');
    else if (home && *home == '/')
        text_format(&path, "%s/.local/state/grundy/history%c", home, '\0');
    if (path.bytes)
        make_folders(path.bytes);
    return path.bytes;
}

History *history_open(const char *path)
{
    History *past = history_init();
    HistEvent event;
    history(past, &event, H_SETSIZE, MOST_LINES);
    history(past, &event, H_SETUNIQUE, 1);
    if (path)
        history(past, &event, H_LOAD, path);
    return past;
}

/* libedit would empty any file, and change the mode even of /dev/null. */
static bool may_write(History *past, const char *path)
{
    struct stat file;
    HistEvent event;
    if (stat(path, &file) != 0)
        return true;
    return S_ISREG(file.st_mode) && (history(past, &event, H_LOAD, path) >= 0 || file.st_size == 0);
}

void history_add(History *past, const char *path, const char *line)
{
    HistEvent event;
    history(past, &event, H_ENTER, line);
    if (!path || strlen(line) > LONGEST_KEPT)
        return;
    /* The file is read again, to keep what other prompts have added since. */
    History *shared = history_open(NULL);
    if (may_write(shared, path)) {
        history(shared, &event, H_ENTER, line);
        history(shared, &event, H_SAVE, path);
    }
    history_end(shared);
}
