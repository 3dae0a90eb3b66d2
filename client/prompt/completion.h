/* Completes requests and command lines, from the tables that the parsers read. */
#pragma once

#include "client/terminal/editor.h"
#include "client/util/console.h"

/* Offers what may follow `before`, the words so far. `games` is from link_list_games(). */
void completion_offer(struct span before, struct span games, struct completions *completions);

/*
 * For the shells' scripts. Prints the completions for the last word of a command line, or exits
 * with STATUS_NEGATIVE if that word is a file's name.
 */
enum status completion_print(const char *line);
