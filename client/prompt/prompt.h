/* The interactive prompt, and completion, which it shares with the shells. */
#pragma once

#include "client/link/link.h"
#include "client/terminal/editor.h"

/* Fits the request in `options` to its games, or tells the user why it cannot. */
typedef enum status request_fitter(struct link *link, struct options *options);

enum status prompt_run(struct link *link, request_fitter *fit);

/* Offers what may follow `before`, the words so far. `games` is from link_list_games(). */
void completion_offer(struct span before, struct span games, struct completions *completions);

/*
 * For the shells' scripts. Prints the completions for the last word of a command line, or exits
 * with STATUS_NEGATIVE if that word is a file's name.
 */
enum status completion_print(const char *line);
