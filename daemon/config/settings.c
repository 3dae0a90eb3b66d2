/* The daemon's settings, and the one table that their defaults, parser and printer read. */
#include "daemon/config/settings.h"

#include <unistd.h>

#include "common/base/socket_path.h"
#include "daemon/util/allocated.h"
#include "daemon/util/log.h"

#define AT(member) offsetof(struct settings, member)
#define LIMIT(name, standard, least, most)                                                         \
    {"limits." #name, AT(core.limits.name), standard, least, most, SETTING_NUMBER, false},

enum {
    DAY = 24 * 60 * 60
};

const char *const setting_groups[] = {"socket", "limits", NULL};

/* clang-format off */
const struct setting setting_table[] = {
    /* name                    place                   default                  range                  kind            restart */
    {"socket.path",            AT(socket_path),        0,                       1,  SOCKET_PATH_LIMIT, SETTING_STRING, true},
    {"socket.mode",            AT(socket_mode),        0660,                    0,  0777,              SETTING_MODE,   true},
    {"socket.group",           AT(socket_group),       0,                       1,  255,               SETTING_STRING, true},
    LIMIT_LIST(LIMIT)
    {"limits.clients",         AT(clients),            4096,                    1,  1000000,           SETTING_NUMBER, false},
    {"limits.stall_seconds",   AT(stall_seconds),      60,                      1,  DAY,               SETTING_NUMBER, false},
    {"workers",                AT(workers),            0,                       0,  1024,              SETTING_NUMBER, false},
    {"poll_microseconds",      AT(poll_microseconds),  50,                      0,  1000,              SETTING_NUMBER, false},
    {"log_level",              AT(log_level),          LEVEL_INFO,              0,  LEVEL_COUNT - 1,   SETTING_LEVEL,  false},
    {"games",                  AT(core.aliases),       0,                       0,  0,                 SETTING_GAMES,  false},
};
/* clang-format on */

const size_t setting_count = sizeof setting_table / sizeof *setting_table;

size_t settings_number(const struct settings *settings, const struct setting *setting)
{
    return *(const size_t *)((const char *)settings + setting->offset);
}

const char *settings_string(const struct settings *settings, const struct setting *setting)
{
    return *(char *const *)((const char *)settings + setting->offset);
}

void settings_set_number(struct settings *settings, const struct setting *setting, size_t value)
{
    *(size_t *)((char *)settings + setting->offset) = value;
}

void settings_set_string(struct settings *settings, const struct setting *setting,
                         const char *value)
{
    char **place = (char **)((char *)settings + setting->offset);
    free(*place);
    *place = value ? allocated(strdup(value)) : NULL;
}

struct settings *settings_new(void)
{
    struct settings *settings = allocated(calloc(1, sizeof *settings));
    settings->holders = 1;
    for (const struct setting *row = setting_table; row < setting_table + setting_count; row++)
        if (row->kind != SETTING_STRING && row->kind != SETTING_GAMES)
            settings_set_number(settings, row, row->standard);
    settings->socket_path =
        geteuid() == 0 ? allocated(strdup(SYSTEM_SOCKET_PATH)) : socket_user_path();
    return settings;
}

struct settings *settings_hold(struct settings *settings)
{
    settings->holders++;
    return settings;
}

void settings_release(struct settings *settings)
{
    if (--settings->holders > 0)
        return;
    for (const struct setting *row = setting_table; row < setting_table + setting_count; row++)
        if (row->kind == SETTING_STRING)
            settings_set_string(settings, row, NULL);
    for (size_t i = 0; i < 2 * settings->core.aliases.count; i++)
        free(settings->alias_strings[i]);
    free(settings->alias_strings);
    free(settings->aliases);
    free(settings);
}

static char *lower_case_copy(const char *string)
{
    char *copy = allocated(strdup(string));
    for (char *letter = copy; *letter; letter++)
        *letter = ascii_lower(*letter);
    return copy;
}

const struct game_alias *settings_add_alias(struct settings *settings, const char *name,
                                            const char *meaning)
{
    size_t index = settings->core.aliases.count;
    settings->aliases =
        allocated(reallocarray(settings->aliases, index + 1, sizeof *settings->aliases));
    settings->alias_strings =
        allocated(reallocarray(settings->alias_strings, 2 * (index + 1), sizeof(char *)));

    char **strings = &settings->alias_strings[2 * index];
    strings[0] = lower_case_copy(name);
    strings[1] = lower_case_copy(meaning);
    settings->aliases[index] = (struct game_alias){.name = strings[0], .meaning = strings[1]};
    settings->core.aliases = (struct alias_list){settings->aliases, index + 1};
    return &settings->aliases[index];
}

bool settings_agree(const struct settings *a, const struct settings *b,
                    const struct setting *setting)
{
    if (setting->kind != SETTING_STRING)
        return settings_number(a, setting) == settings_number(b, setting);
    const char *first = settings_string(a, setting);
    const char *second = settings_string(b, setting);
    return first && second ? strcmp(first, second) == 0 : first == second;
}
