/* Completes requests and command lines, from the tables that the parsers read. */
#pragma once

#include "client/prompt/choices.h"
#include "client/util/console.h"

/*
 * Offers what may follow `before`, the words of a request so far. `site_games` holds the names of
 * further games, with spaces between them.
 */
void complete_request(struct span before, struct span site_games, struct choices *choices);

/*
 * For the shells' scripts. Prints the choices for the last word of a command line, or exits with
 * STATUS_NEGATIVE if that word is a file's name.
 */
enum status complete_command(const char *line);
