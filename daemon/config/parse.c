/* Reads a configuration's text into settings, holding each one to the table. */
#include "daemon/config/config.h"

#include <libconfig.h>
#include <stdlib.h>

#include "base/quote.h"
#include "base/suggest.h"
#include "daemon/util/log.h"

struct config_parser {
    struct settings *settings;
    struct config_problem *problem;
    enum config_use use;
    const config_setting_t *games; /* they are read last, when the limits are known */
};

#define REFUSE(parser, node, ...)                                                                  \
    config_refuse((parser)->problem, config_setting_source_line(node), __VA_ARGS__)

static bool read_number(struct config_parser *parser, const config_setting_t *node,
                        const struct setting *setting)
{
    long long value = config_setting_get_int64(node);
    if (config_setting_type(node) != CONFIG_TYPE_INT64)
        return REFUSE(parser, node, "%s must be a whole number in plain digits, such as %zu",
                      setting->name, setting->standard);
    if (value < (long long)setting->least || value > (long long)setting->most)
        return REFUSE(parser, node, "%s must be from %zu to %zu", setting->name, setting->least,
                      setting->most);
    *settings_number(parser->settings, setting) = (size_t)value;
    return true;
}

static bool read_mode(struct config_parser *parser, const config_setting_t *node,
                      const struct setting *setting)
{
    const char *digits = config_setting_get_string(node);
    bool is_octal = digits && strlen(digits) >= 3 && strspn(digits, "01234567") == strlen(digits);
    size_t mode = is_octal ? strtoul(digits, NULL, 8) : SIZE_MAX;
    if (mode > setting->most)
        return REFUSE(parser, node,
                      "%s must be octal digits in quotes, such as \"%04zo\", up to \"%04zo\"",
                      setting->name, setting->standard, setting->most);
    *settings_number(parser->settings, setting) = mode;
    return true;
}

static bool read_level(struct config_parser *parser, const config_setting_t *node,
                       const struct setting *setting)
{
    const char *name = config_setting_get_string(node);
    for (size_t level = 0; name && level < LEVEL_COUNT; level++) {
        if (span_is(span_of(name), log_level_names[level])) {
            *settings_number(parser->settings, setting) = level;
            return true;
        }
    }
    return REFUSE(parser, node, "%s must be \"error\", \"warning\", \"info\" or \"debug\"",
                  setting->name);
}

static bool read_string(struct config_parser *parser, const config_setting_t *node,
                        const struct setting *setting)
{
    const char *string = config_setting_get_string(node);
    if (!string || strlen(string) < setting->least || strlen(string) > setting->most)
        return REFUSE(parser, node, "%s must be a string in quotes, of %zu to %zu bytes",
                      setting->name, setting->least, setting->most);
    settings_set_string(settings_string(parser->settings, setting), string);
    return true;
}

static bool read_alias(struct config_parser *parser, const config_setting_t *node,
                       struct context *context)
{
    const char *name = config_setting_name(node);
    const char *meaning = config_setting_get_string(node);
    if (!meaning)
        return REFUSE(parser, node, "games.%s must be a game in quotes, such as \"subtract:1,3,4\"",
                      name);
    struct alias_list earlier = parser->settings->core.aliases;
    for (size_t i = 0; i < earlier.count; i++)
        if (span_is(span_of(name), earlier.items[i].name))
            return REFUSE(parser, node, "games.%s is set twice: letter case does not matter", name);

    struct text cause = {0};
    const struct game_alias *alias = settings_add_alias(parser->settings, name, meaning);
    const enum error_code error =
        core_check_alias(context, &parser->settings->core.limits, alias, &cause);
    const bool is_fatal = error != ERROR_NONE && (parser->use != CONFIG_START ||
                                                  (error != ERROR_LIMIT && error != ERROR_TIMEOUT));
    if (cause.length > 0)
        REFUSE(parser, node, "games.%s: %.*s", name, (int)cause.length, cause.bytes);
    if (cause.length > 0 && !is_fatal)
        log_write(LEVEL_WARNING, "%s; until line %zu is mended, each use of this name is refused",
                  parser->problem->cause, parser->problem->line);
    text_free(&cause);
    return !is_fatal;
}

static bool expect_group(struct config_parser *parser, const config_setting_t *node)
{
    const char *name = config_setting_name(node);
    return config_setting_is_group(node) ||
           REFUSE(parser, node, "%s must be a group: %s = { ... };", name, name);
}

static unsigned member_count(const config_setting_t *group)
{
    return (unsigned)config_setting_length(group);
}

/* A core of its own keeps the verdict apart from how full the serving one is. */
static bool read_games(struct config_parser *parser, const config_setting_t *node)
{
    struct core *core = core_new(parser->settings->core.limits.memory_mib);
    struct context *context = context_new(core);
    bool good = expect_group(parser, node);
    for (unsigned i = 0; good && i < member_count(node); i++)
        good = read_alias(parser, config_setting_get_elem(node, i), context);
    context_free(context);
    core_free(core);
    return good;
}

static bool read_value(struct config_parser *parser, const config_setting_t *node,
                       const struct setting *setting)
{
    switch (setting->kind) {
    case SETTING_NUMBER:
        return read_number(parser, node, setting);
    case SETTING_MODE:
        return read_mode(parser, node, setting);
    case SETTING_LEVEL:
        return read_level(parser, node, setting);
    case SETTING_STRING:
        return read_string(parser, node, setting);
    case SETTING_GAMES:
        break;
    }
    parser->games = node;
    return true;
}

/* What was probably meant: the same name in another group, or a similar setting or group. */
static const char *likely_name(const config_setting_t *node, const char *name)
{
    struct suggestion suggestion = {.word = span_of(name)};
    suggestion_consider(&suggestion, "socket");
    suggestion_consider(&suggestion, "limits");
    for (const struct setting *row = setting_table; row < setting_table + setting_count; row++) {
        const char *dot = strchr(row->name, '.');
        if (span_is(span_of(config_setting_name(node)), dot ? dot + 1 : row->name))
            return row->name;
        suggestion_consider(&suggestion, row->name);
    }
    return suggestion_is_close(&suggestion) ? suggestion.name : NULL;
}

static bool read_setting(struct config_parser *parser, const config_setting_t *node,
                         const char *group)
{
    char name[128];
    snprintf(name, sizeof name, "%s%s%s", group, *group ? "." : "", config_setting_name(node));
    for (const struct setting *row = setting_table; row < setting_table + setting_count; row++)
        if (strcmp(row->name, name) == 0)
            return read_value(parser, node, row);

    const char *likely = likely_name(node, name);
    if (likely)
        return REFUSE(parser, node, "unknown setting %s; did you mean %s?", name, likely);
    return REFUSE(parser, node, "unknown setting %s; grundyd --print-config lists them", name);
}

static bool read_outer(struct config_parser *parser, const config_setting_t *node)
{
    const char *name = config_setting_name(node);
    if (strcmp(name, "socket") != 0 && strcmp(name, "limits") != 0)
        return read_setting(parser, node, "");
    bool good = expect_group(parser, node);
    for (unsigned i = 0; good && i < member_count(node); i++)
        good = read_setting(parser, config_setting_get_elem(node, i), name);
    return good;
}

/* Messages and the manual name settings as limits.digits, which libconfig does not read. */
static bool refuse_syntax(const config_t *tree, struct span lines, struct config_problem *problem)
{
    const size_t number = (size_t)config_error_line(tree);
    struct span line = lines;
    for (size_t i = 0; i < number; i++)
        if (!span_cut(lines, '\n', &line, &lines))
            return config_refuse(problem, 0, "it ends too soon: a '}' or a value is missing");
    const char *hint = "; a value is digits, or text in \"straight double quotes\"";
    if (line.start[strcspn(line.start, ".=\n")] == '.')
        hint = ": write a.b = 1; as a = { b = 1; };";
    return config_refuse(problem, number, "%s in %s%s", config_error_text(tree),
                         quote(span_skip_blanks(line)).string,
                         strcmp(config_error_text(tree), "syntax error") == 0 ? hint : "");
}

bool config_parse(struct span file, enum config_use use, struct settings *settings,
                  struct config_problem *problem)
{
    if (span_holds(file, '\0'))
        return config_refuse(problem, 0, "it is UTF-16 or not text at all; save it as UTF-8");
    struct config_parser parser = {settings, problem, use, NULL};
    struct text lines = {0};
    struct text clean = {0};
    config_t tree;
    config_init(&tree);
    config_normalize(file, &lines);
    bool good = config_scan(lines.bytes, &clean, problem) &&
                (config_read_string(&tree, clean.bytes) ||
                 refuse_syntax(&tree, text_span(&lines), problem));
    const config_setting_t *root = config_root_setting(&tree);
    for (unsigned i = 0; good && i < member_count(root); i++)
        good = read_outer(&parser, config_setting_get_elem(root, i));
    good = good && (!parser.games || read_games(&parser, parser.games));
    config_destroy(&tree);
    text_free(&clean);
    text_free(&lines);
    return good;
}
