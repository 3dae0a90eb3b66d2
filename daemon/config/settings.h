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

    /* What core.aliases points into. */
    struct game_alias *aliases;
    char **alias_strings;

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
    bool needs_restart;
};

/* The settings of one group are neighbours. */
extern const struct setting setting_table[];
extern const size_t setting_count;

/* What stands before a dot in the table's names. NULL ends the list. */
extern const char *const setting_groups[];

/* The defaults, with one holder. */
struct settings *settings_new(void);
struct settings *settings_hold(struct settings *settings);
void settings_release(struct settings *settings);

size_t settings_number(const struct settings *settings, const struct setting *setting);
const char *settings_string(const struct settings *settings, const struct setting *setting);
void settings_set_number(struct settings *settings, const struct setting *setting, size_t value);
void settings_set_string(struct settings *settings, const struct setting *setting,
                         const char *value);

/* Adds a name of the site's own, copied in lower case. */
const struct game_alias *settings_add_alias(struct settings *settings, const char *name,
                                            const char *meaning);

/* Whether a setting that needs a restart has the same value in both. */
bool settings_agree(const struct settings *a, const struct settings *b,
                    const struct setting *setting);
