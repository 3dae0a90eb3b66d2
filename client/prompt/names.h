/* The names that `NAME = GAME` gives to games, for one run of the prompt. */
#pragma once

#include "client/terminal/dialogue.h"

/* Whether the line is NAME = GAME, and not a request that starts with an option. */
bool names_is_definition(struct span line, struct span *name, struct span *game);

/*
 * Checks the name and the game, and adds an item for them to `games`, the list that
 * link_list_games() began. If either is unfit, it tells the user.
 */
void names_define(struct dialogue *dialogue, struct text *games, struct span name,
                  struct span game);

/* The game that the word is a name for, or else the word itself. */
struct span names_expand(struct span games, struct span word);

/* Appends a reply's text, with the name in the place of each rule that has one. */
void names_shorten(struct span games, struct span text, struct text *out);
