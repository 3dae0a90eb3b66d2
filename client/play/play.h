/* A game against the daemon. */
#pragma once

#include "client/link/link.h"
#include "client/util/console.h"

/* `words` are those after `play`. */
enum status play_run(struct link *link, const struct options *options, struct span words);

/* Whether the word is one that a player types in place of a move, such as undo. */
bool play_has_action(struct span word);
