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
    const void *value = (const char *)settings + setting->offset;
    if (setting->kind == SETTING_STRING && !*(char *const *)value) {
        text_format(file, "# %s is not set\n", name);
        return;
    }
    text_format(file, "%s = ", name);
    switch (setting->kind) {
    case SETTING_NUMBER:
        text_append_word(file, *(const size_t *)value);
        break;
    case SETTING_MODE:
        text_format(file, "\"%04zo\"", *(const size_t *)value);
        break;
    case SETTING_LEVEL:
        print_string(log_level_names[*(const size_t *)value], file);
        break;
    case SETTING_STRING:
        print_string(*(char *const *)value, file);
        break;
    case SETTING_GAMES:
        print_games(settings->core.aliases, file);
        break;
    }
    text_append_string(file, ";\n");
}

void config_print(const struct settings *settings, struct text *file)
{
    struct span open_group = span_of("");
    for (const struct setting *row = setting_table; row < setting_table + setting_count; row++) {
        const char *dot = strchr(row->name, '.');
        const struct span group = {row->name, dot ? (size_t)(dot - row->name) : 0};
        if (!span_equals(group, open_group) && open_group.length > 0)
            text_append_string(file, "};\n");
        if (!span_equals(group, open_group) && dot)
            text_format(file, "%.*s = {\n", (int)group.length, group.start);
        open_group = group;
        text_append_string(file, dot ? "  " : "");
        print_setting(settings, row, dot ? dot + 1 : row->name, file);
    }
}
