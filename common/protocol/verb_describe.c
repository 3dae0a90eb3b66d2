/* `describe`: what a program needs to know of the games, as key=value words. */
#include "number/reply.h"
#include "protocol/request.h"
#include "syntax/notation.h"

static const char *yes_or_no(bool truth)
{
    return truth ? "yes" : "no";
}

static void list_aliases(struct work *work, struct alias_list list, bool of_site)
{
    for (size_t i = 0; i < list.count; i++) {
        const struct game_alias *alias = &list.items[i];
        reply_step(work, "name=%s parameter=none site=%s summary=%s", alias->name,
                   yes_or_no(of_site),
                   alias->summary ? alias->summary : alias_meaning(work, alias));
    }
}

/* A usage starts as "nim ", "bachet:M", "wythoff[:A]" or "rule(STATE". */
static const char *parameter_need(const struct game *game)
{
    const char mark = game->usage[strlen(game->name)];
    if (mark == ' ')
        return "none";
    if (mark == '(')
        return "rule";
    return mark == '[' ? "optional" : "required";
}

static void list_names(struct work *work, struct alias_list site)
{
    list_aliases(work, site, true);
    for (size_t i = 0; i < game_count; i++)
        reply_step(work, "name=%s parameter=%s site=no summary=%s", games[i]->name,
                   parameter_need(games[i]), games[i]->summary);
    list_aliases(work, builtin_aliases, false);
}

static void write_shape(struct work *work, const struct shape *shape)
{
    reply_format(work, " noun=%s heaps=%zu width=%zu start=%zu independent=%s rising=%s limit=%s",
                 shape->noun, shape->heaps, shape->width, shape->start,
                 yes_or_no(shape->independent), yes_or_no(shape->rising),
                 yes_or_no(shape->has_limit));
    reply_string(work, shape->leaves ? " move=leave" : " move=take");
    const bool has_kinds = shape->intern || shape->kinds[0] != FIELD_NUMBER;
    for (size_t i = 0; has_kinds && i < shape->width; i++)
        reply_format(work, "%s%s", i ? "," : " kinds=", field_kind_name(shape->kinds[i]));
    reply_format(work, " names=%s", shape->names);
}

static void describe_part(struct work *work, struct alias_list site, const struct rules *rules)
{
    const struct game *game = rules->game;
    const struct game_alias *own = alias_find(site, rules->name);
    const struct game_alias *alias =
        alias_find(builtin_aliases, own ? span_of(own->meaning) : rules->name);
    reply_step(work, "game=%s", game->name);
    write_shape(work, rules->shape);
    if (rules->definition.length > 0)
        reply_step(work, "rule=%s%s%.*s", own ? own->name : "", own ? ": " : "",
                   (int)rules->definition.length, rules->definition.start);
    else
        reply_step(work, "rule=%s: %s", alias ? alias->name : game->usage,
                   alias ? alias->summary : game->summary);
    reply_step(work, "move_help=%s", game->move_help);
}

static void answer_describe(struct work *work, struct request *request)
{
    struct scanner scanner = scanner_start(request->rest);
    if (scanner.kind == WORD_END) {
        list_names(work, request->site);
        return;
    }
    while (scanner.kind == WORD_MISERE || scanner.kind == WORD_GAME)
        scanner_advance(&scanner);
    if (scanner.kind == WORD_END) {
        describe_part(work, request->site, request_game(work, request));
        return;
    }
    const struct position *position = request_position(work, request);
    reply_string(work, " position=");
    notation_write_position(work, position, DETAIL_WHOLE);
    for (size_t i = 0; i < position->count; i++)
        describe_part(work, request->site, position->parts[i].rules);
}

const struct verb describe_verb = {
    .name = "describe",
    .summary = "for programs: the games' names, or the shape of one game or position",
    .example = "describe wythoff",
    .operand = OPERAND_GAME,
    .operand_is_optional = true,
    .reply = {{"items", MEMBER_ITEMS}},
    .answer = answer_describe,
};
