/* The command line. One table drives parsing, --help, suggestions and completion. */
#pragma once

#include "base/limit.h"
#include "client/util/console.h"

/* An option that was not given is false, 0 or NULL, unless its comment names a default. */
struct options {
    const char *socket;
    size_t retry;         /* seconds; SIZE_MAX */
    struct limits limits; /* default_limits */

    const char *win;
    const char *lose;
    const char *each;

    const char *input;
    size_t skip;
    const char *until;
    const char *head;
    const char *record;
    const char *records;
    const char *separator;

    const char *first;  /* play: "me" or "computer" */
    const char *output; /* plot: the SVG file; law: the automaton's */

    bool local;
    bool has_limits;
    bool quiet;
    bool json;
    bool count_line;
    bool no_count_line;
    bool sized;
    bool as_is;
    bool help;
    bool version;

    struct span words; /* the other arguments, joined by spaces */
    uint32_t given;    /* 1 << index in options_table[], for each that was given */
};

/* The ways to run the client, as bits. */
enum mode {
    MODE_SINGLE = 1 << 0,
    MODE_RECORDS = 1 << 1,
    MODE_LINES = 1 << 2,
    MODE_PROMPT = 1 << 3,
    MODE_PLAY = 1 << 4,
    MODE_PLOT = 1 << 5,
    MODE_LAW = 1 << 6, /* a single request, whose verb is `law` */
};

enum argument {
    ARGUMENT_NONE,   /* sets a bool */
    ARGUMENT_COUNT,  /* sets a size_t */
    ARGUMENT_LIMIT,  /* NAME=VALUE, which sets that member of a struct limits */
    ARGUMENT_TEXT,   /* this and the rest set a string */
    ARGUMENT_PATH,   /* completes as a file name */
    ARGUMENT_CHOICE, /* one of the words in `value`, as in "me|computer" */
};

struct client_option {
    const char *name; /* with its dashes */
    char letter;      /* '\0' for none */
    enum argument argument;
    const char *value; /* what --help calls the argument */
    size_t offset;     /* in struct options */
    unsigned modes;    /* where it has a meaning */
    const char *summary;
};

extern const struct client_option options_table[]; /* ended by one without a name */

/* The option that is written so, as --quiet or -q; or NULL. */
const struct client_option *options_find(struct span word);

/* These two complain and return false on bad usage. The arguments end with NULL. */
bool options_parse(struct options *options, const char *const *arguments);
bool options_suit(const struct options *options, enum mode mode);

/* The text of --help. */
const char *options_help(void);
