/* The interactive prompt, and what it shares with the command line. */
#pragma once

#include "client/request/query.h"
#include "client/terminal/editor.h"

enum status prompt_run(struct link *link);

/* commands.c: the verbs that the client answers itself, which are play and plot. */

struct command {
    struct verb verb;
    enum mode mode;
    const char *help; /* as the items of a reply */
    bool (*run)(struct link *link, const struct options *options);
};

extern const struct command commands[]; /* ended by one that cannot run */

/* These return NULL for any other word. commands_verb() knows the protocol's verbs too. */
const struct command *commands_find(struct span word);
const struct verb *commands_verb(struct span word);

/* The answer to `help play` or `plot --help`, of which no daemon knows. Otherwise it is no `ok`. */
struct reply commands_help(const struct options *options);

/* Whether the word is a command or a verb. If not, it complains and suggests one. */
bool commands_check_verb(struct span word);

/* completion.c: offers what may follow the words so far. `games` is the reply to `describe`. */
void completion_offer(struct span before, struct span games, struct completions *completions);

/*
 * For the shells' scripts. Prints the completions for the last word of a command line, or exits
 * with STATUS_NEGATIVE if that word is a file's name.
 */
enum status completion_print(const char *line);
