/* The verbs that the client answers itself: play and plot. */
#pragma once

#include "client/link/link.h"
#include "client/util/console.h"
#include "protocol/verbs.h"
#include "syntax/reply_line.h"

struct command {
    struct verb verb;
    enum mode mode;
    const char *help; /* as the items of a reply */
    enum status (*run)(struct link *link, const struct options *options, struct span words);
};

extern const struct command commands[];
extern const size_t commands_count;

/* These return NULL for any other word. commands_verb() knows the protocol's verbs too. */
const struct command *commands_find(struct span word);
const struct verb *commands_verb(struct span word);

/* The answer to `help play` or `help plot`, of which no daemon knows. */
struct reply commands_help(const struct command *command);

/* Whether the word is a command or a verb. If not, it complains and suggests one. */
bool commands_check_verb(struct span word);
