/* The daemon keeps nothing between requests, so the client writes each name out before it asks. */
#include "client/prompt/names.h"

#include "base/quote.h"
#include "client/prompt/commands.h"
#include "client/request/query.h"
#include "client/util/words.h"

bool names_is_definition(struct span line, struct span *name, struct span *game)
{
    if (!span_cut(line, '=', name, game))
        return false;
    const bool has_blank = words_end_with(*name, ' ');
    struct span rest = *game = words_trim(*game);
    *name = words_trim(*name);
    syntax_next_word(&rest);
    return !span_holds(*name, ' ') && (has_blank || rest.length == 0);
}

/* Empty unless the item was made here. */
static struct span game_of(struct span item)
{
    return syntax_value(item, "own").length > 0 ? reply_item_value(item, "summary") : span_of("");
}

static bool is_free_name(struct span games, struct span name)
{
    const struct span item = query_find_game(games, name);
    for (size_t i = 0; i < name.length; i++)
        if (!is_ascii_letter(name.start[i]) &&
            (i == 0 || !is_one_of(name.start[i], "0123456789-_")))
            return false;
    return name.length > 0 && (item.length == 0 || game_of(item).length > 0) &&
           !commands_verb(name) && !words_look_numeric(name) && !syntax_is_misere(name) &&
           !span_is(name, "to") && !span_is(name, "none");
}

void names_define(struct dialogue *dialogue, struct text *games, struct span name, struct span game)
{
    if (!is_free_name(text_span(games), name)) {
        complain("%s is taken, or is no name: use a letter, and then letters, digits, - or _",
                 quote(name).string);
        return;
    }
    if (!dialogue_describe(dialogue, game))
        return;
    if (span_is_rule(game)) /* it is kept as replies will spell it */
        game = reply_item_value(dialogue->reply.body, "rule");
    struct text list = {0};
    text_format(&list, "name=%.*s own=yes summary=%.*s", SPAN(name), SPAN(game));
    for (struct span item, rest = text_span(games); reply_next_item(&rest, &item);)
        if (!span_matches(syntax_value(item, "name"), name))
            text_format(&list, " ; %.*s", SPAN(item));
    text_free(games);
    *games = list;
}

struct span names_expand(struct span games, struct span word)
{
    const struct span game = game_of(query_find_game(games, word));
    return game.length > 0 && query_game_name(word).length == word.length ? game : word;
}

void names_shorten(struct span games, struct span text, struct text *out)
{
    while (text.length > 0) {
        const char *start = text.start;
        const struct span word = syntax_next_word(&text);
        struct span shown = word;
        for (struct span item, rest = games; span_is_rule(shown) && reply_next_item(&rest, &item);)
            if (span_equals(game_of(item), word))
                shown = syntax_value(item, "name");
        text_append(out, words_between(start, word.start));
        text_append(out, shown);
    }
}
