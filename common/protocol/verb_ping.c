/* `version`, `ping`, `stats` and `quit`: the verbs on the service itself. */
#include "number/reply.h"
#include "protocol/request.h"

enum {
    PROTOCOL_VERSION = 1,
};

static void answer_version(struct work *work, UNUSED struct request *request)
{
    reply_format(work, " grundy=%s protocol=%d", PACKAGE_VERSION, PROTOCOL_VERSION);
}

const struct verb version_verb = {
    .name = "version",
    .summary = "the versions of the program and the protocol",
    .example = "version",
    .reply = {{"grundy", MEMBER_WORD}, {"protocol", MEMBER_WORD}},
    .answer = answer_version,
};

static void answer_ping(struct work *work, UNUSED struct request *request)
{
    reply_string(work, " pong");
}

const struct verb ping_verb = {
    .name = "ping",
    .summary = "whether the daemon answers",
    .example = "ping",
    .needs_daemon = true,
    .reply = {{"items", MEMBER_ITEMS}},
    .answer = answer_ping,
};

/* The figures are the daemon's, so it writes the reply. */
const struct verb stats_verb = {
    .name = "stats",
    .summary = "the daemon's counts and timings",
    .example = "stats",
    .needs_daemon = true,
    .reply = {{"stats", MEMBER_PAIRS}},
};

static void answer_quit(struct work *work, UNUSED struct request *request)
{
    reply_string(work, " bye");
}

const struct verb quit_verb = {
    .name = "quit",
    .summary = "close the connection",
    .example = "quit",
    .closes = true,
    .reply = {{"items", MEMBER_ITEMS}},
    .answer = answer_quit,
};
