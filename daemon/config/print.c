/* Writes settings as a configuration file, for --print-config. */
#include "daemon/config/config.h"

#include "daemon/util/log.h"

static void print_string(const char *string, struct text *file)
{
    text_append_char(file, '"');
    for (; *string; string++) {
        if ((unsigned char)*string < ' ' || *string == '"' || *string == '\\')
            text_format(file, "\\x%02x", (unsigned char)*string);
        else
            text_append_char(file, *string);
    }
    text_append_char(file, '"');
}

static void print_games(struct alias_list aliases, struct text *file)
{
    text_append_string(file, "{\n");
    for (size_t i = 0; i < aliases.count; i++) {
        text_format(file, "  %s = ", aliases.items[i].name);
        print_string(aliases.items[i].meaning, file);
        text_append_string(file, ";\n");
    }
    text_append_char(file, '}');
}

static void print_setting(const struct settings *settings, const struct setting *setting,
                          const char *name, struct text *file)
{
    if (setting->kind == SETTING_STRING && !settings_string(settings, setting)) {
        text_format(file, "# %s is not set\n", name);
        return;
    }
    text_format(file, "%s = ", name);
    switch (setting->kind) {
    case SETTING_NUMBER:
        text_append_word(file, settings_number(settings, setting));
        break;
    case SETTING_MODE:
        text_format(file, "\"%04zo\"", settings_number(settings, setting));
        break;
    case SETTING_LEVEL:
        print_string(log_level_names[settings_number(settings, setting)], file);
        break;
    case SETTING_STRING:
        print_string(settings_string(settings, setting), file);
        break;
    case SETTING_GAMES:
        print_games(settings->core.aliases, file);
        break;
    }
    text_append_string(file, ";\n");
}

/* Whether this row exists and starts with the group's name and its dot. */
static bool is_in_group(size_t row, struct span group)
{
    return row < setting_count &&
           strncmp(setting_table[row].name, group.start, group.length + 1) == 0;
}

void config_print(const struct settings *settings, struct text *file)
{
    for (size_t row = 0; row < setting_count;) {
        struct span group;
        struct span member;
        if (!span_cut(span_of(setting_table[row].name), '.', &group, &member)) {
            print_setting(settings, &setting_table[row++], group.start, file);
            continue;
        }
        text_append(file, group);
        text_append_string(file, " = {\n");
        for (; is_in_group(row, group); row++) {
            const struct setting *setting = &setting_table[row];
            text_append_string(file, "  ");
            print_setting(settings, setting, setting->name + group.length + 1, file);
        }
        text_append_string(file, "};\n");
    }
}
