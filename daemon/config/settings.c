/* The daemon's settings, and the one table that their defaults, parser and printer read. */
#include "daemon/config/settings.h"

#include <unistd.h>

#include "common/base/socket_path.h"
#include "daemon/util/allocated.h"
#include "daemon/util/log.h"
#include "syntax/words.h"

#define AT(member) offsetof(struct settings, member)
#define LIMIT(name, standard, least, most)                                                         \
    {"limits." #name, AT(core.limits.name), standard, least, most, SETTING_NUMBER},

enum {
    DAY = 24 * 60 * 60
};

/* clang-format off */
const struct setting setting_table[] = {
    /* name                    place                   default                  range                  kind */
    {"socket.path",            AT(socket_path),        0,                       1,  SOCKET_PATH_LIMIT, SETTING_STRING},
    {"socket.mode",            AT(socket_mode),        0660,                    0,  0777,              SETTING_MODE},
    {"socket.group",           AT(socket_group),       0,                       1,  255,               SETTING_STRING},
    LIMIT_LIST(LIMIT)
    {"limits.clients",         AT(clients),            4096,                    1,  1000000,           SETTING_NUMBER},
    {"limits.stall_seconds",   AT(stall_seconds),      60,                      1,  DAY,               SETTING_NUMBER},
    {"workers",                AT(workers),            0,                       0,  1024,              SETTING_NUMBER},
    {"poll_microseconds",      AT(poll_microseconds),  50,                      0,  1000,              SETTING_NUMBER},
    {"log_level",              AT(log_level),          LEVEL_INFO,              0,  LEVEL_COUNT - 1,   SETTING_LEVEL},
    {"games",                  AT(core.aliases),       0,                       0,  0,                 SETTING_GAMES},
};
/* clang-format on */

const size_t setting_count = sizeof setting_table / sizeof *setting_table;

size_t *settings_number(struct settings *settings, const struct setting *setting)
{
    return (size_t *)((char *)settings + setting->offset);
}

char **settings_string(struct settings *settings, const struct setting *setting)
{
    return (char **)((char *)settings + setting->offset);
}

void settings_set_string(char **place, const char *value)
{
    free(*place);
    *place = allocated(strdup(value));
}

struct settings *settings_new(void)
{
    struct settings *settings = allocated(calloc(1, sizeof *settings));
    settings->holders = 1;
    for (const struct setting *row = setting_table; row < setting_table + setting_count; row++)
        if (row->kind != SETTING_STRING && row->kind != SETTING_GAMES)
            *settings_number(settings, row) = row->standard;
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
    free(settings->socket_path);
    free(settings->socket_group);
    for (size_t i = 0; i < settings->core.aliases.count; i++)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the name is const only to the core */
        free((char *)(uintptr_t)settings->aliases[i].name);
    free(settings->aliases);
    free(settings);
}

/* Returns the meaning, which is edited in place. */
static const char *tidy_alias(char *name, char *meaning)
{
    meaning += strspn(meaning, " \t\n");
    const bool is_rule = span_is_rule(span_of(meaning));
    size_t length = is_rule ? syntax_drop_comments(meaning, strlen(meaning)) : strlen(meaning);
    while (length > 0 && ascii_is_space(meaning[length - 1]))
        length--;
    meaning[length] = '\0';
    for (char *letter = name; letter < meaning + (is_rule ? 0 : length); letter++)
        *letter = ascii_lower(*letter);
    return meaning;
}

const struct game_alias *settings_add_alias(struct settings *settings, const char *name,
                                            const char *meaning)
{
    const size_t index = settings->core.aliases.count;
    settings->aliases =
        allocated(reallocarray(settings->aliases, index + 1, sizeof *settings->aliases));
    struct text both = {0};
    text_format(&both, "%s%c%s%c", name, '\0', meaning, '\0');
    settings->aliases[index] = (struct game_alias){
        .name = both.bytes, .meaning = tidy_alias(both.bytes, both.bytes + strlen(name) + 1)};
    settings->core.aliases = (struct alias_list){settings->aliases, index + 1};
    return &settings->aliases[index];
}

static bool differ(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) != 0 : a != b;
}

void settings_warn_of_restart(const struct settings *before, const struct settings *after)
{
    if (differ(before->socket_path, after->socket_path))
        log_write(LEVEL_WARNING, "socket.path has changed, which needs a restart");
    if (before->socket_mode != after->socket_mode)
        log_write(LEVEL_WARNING, "socket.mode has changed, which needs a restart");
    if (differ(before->socket_group, after->socket_group))
        log_write(LEVEL_WARNING, "socket.group has changed, which needs a restart");
}
