/* The daemon's settings, and the one table that their defaults, parser and printer read. */
#pragma once

#include "protocol/core.h"

/* Never changed once in use: a reload makes new ones, and each job holds those it began with. */
struct settings {
    struct core_settings core;
    char *socket_path;  /* NULL if there is neither a setting nor a default */
    char *socket_group; /* NULL for the daemon's own */
    size_t socket_mode;
    size_t clients;
    size_t stall_seconds;
    size_t workers;
    size_t poll_microseconds;
    size_t log_level;
    struct game_alias *aliases; /* of core.aliases; a name is allocated together with its meaning */

    size_t holders; /* counted by the loop's thread alone */
};

enum setting_kind {
    SETTING_NUMBER, /* size_t */
    SETTING_MODE,   /* size_t, written as a string of octal digits */
    SETTING_LEVEL,  /* size_t, written as one of log_level_names */
    SETTING_STRING, /* char *, whose length is in the range */
    SETTING_GAMES,  /* core.aliases */
};

struct setting {
    const char *name; /* with its group, as in "limits.digits" */
    size_t offset;
    size_t standard;
    size_t least;
    size_t most;
    enum setting_kind kind;
};

/* The settings of one group are neighbours, and the last setting is in no group. */
extern const struct setting setting_table[];
extern const size_t setting_count;

/* The defaults, with one holder. */
struct settings *settings_new(void);
struct settings *settings_hold(struct settings *settings);
void settings_release(struct settings *settings);

/* Where a setting of that kind is kept. */
size_t *settings_number(struct settings *settings, const struct setting *setting);
char **settings_string(struct settings *settings, const struct setting *setting);

/* Frees the string at `place`, and puts a copy of `value` there. */
void settings_set_string(char **place, const char *value);

/* Adds a name of the site's own. A rule loses its comments, and all else its upper case. */
const struct game_alias *settings_add_alias(struct settings *settings, const char *name,
                                            const char *meaning);

/* Logs each setting that differs between the two, and that only a restart would apply. */
void settings_warn_of_restart(const struct settings *before, const struct settings *after);
