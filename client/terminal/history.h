/* The lines typed earlier, and the file that keeps them from one run to the next. */
#pragma once

#include <histedit.h>

/* The file's path, to be freed, or NULL if the user has no place for one or wants none. */
char *history_path(void);

/* What the file holds. `path` may be NULL. */
History *history_open(const char *path);

/* Adds a line to the history, and to the file unless `path` is NULL. */
void history_add(History *past, const char *path, const char *line);
