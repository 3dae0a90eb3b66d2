/* The table of games, and the names that stand for one of them with a parameter. */
#pragma once

#include "base/suggest.h"
#include "model/game.h"

/* Another name for a game, such as "kayles" for "octal:0.77". */
struct game_alias {
    const char *name; /* in lower case */
    const char *meaning;
    const char *summary; /* the rule, in a sentence; NULL for a site's own name */
};

struct alias_list {
    const struct game_alias *items;
    size_t count;
};

extern const struct game *const games[];
extern const size_t game_count;
extern const struct alias_list builtin_aliases;

/* The game of a word such as "Bachet:3" or "kayles", or NULL. Its parameter is not checked. */
const struct game *game_find(struct span word);

const struct game_alias *alias_find(struct alias_list list, struct span name);

/* Its meaning, fit for an item of a reply. */
const char *alias_meaning(struct work *work, const struct game_alias *alias);

/* Considers every name of a game. */
void suggest_games(struct suggestion *suggestion, struct alias_list site);

/* Reads the rules that a word names, or fails. `site` holds the names of the `games` setting. */
const struct rules *game_read(struct work *work, struct alias_list site, struct span word,
                              enum play play);

/* Fails unless a site may give this name to this game. */
void alias_check(struct work *work, const struct game_alias *alias);
