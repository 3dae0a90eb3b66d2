/* What a verb is, and the list of verbs, which the core, `help` and the client all read. */
#pragma once

#include "base/work.h"

struct request;

/* What follows a verb and its options. */
enum operand {
    OPERAND_NONE,
    OPERAND_POSITION,
    OPERAND_GAME,
    OPERAND_NUMBER,
    OPERAND_NUMBERS,
    OPERAND_WORD, /* one word, or none */
};

struct verb_option {
    const char *name;
    /*
     * "N", or words such as "no|yes": the default first, in the order of the enum they stand for.
     * "(EXPR)" marks an option that is written as a call, such as only(n > 3).
     */
    const char *values;
    const char *summary;
};

/* What stands between an option's name and its value. */
static inline const char *verb_option_sign(const struct verb_option *option)
{
    return option->values[0] == '(' ? "" : "=";
}

/* Those that several verbs take. Every verb takes scan= and search= without saying so. */
extern const struct verb_option option_brief, option_from, option_heaps, option_max, option_upto;
extern const struct verb_option option_length, option_letters, option_only;
extern const struct verb_option option_scan, option_search;

/* Those that request_starts() reads. */
#define RANGE_OPTIONS &option_from, &option_upto, &option_length, &option_letters, &option_only

/* The types of the pieces of a reply. --json makes a member of each piece. */
enum member_type {
    MEMBER_VERDICT, /* a word that says who wins */
    MEMBER_WORD,    /* a word, or the value of key=value */
    MEMBER_TRUTH,   /* the same, being yes or no */
    MEMBER_TO,      /* `to` and a position, or nothing */
    /* From here on, all the rest of the reply. */
    MEMBER_MOVE,   /* or none */
    MEMBER_TEXT,   /* or nothing */
    MEMBER_WORDS,  /* a list */
    MEMBER_PAIRS,  /* an object, each item a key=value */
    MEMBER_LAWS,   /* an object, each item a name and then key=value words */
    MEMBER_LAW,    /* a verdict with its words, and then formulas and automata */
    MEMBER_FIELDS, /* a member for each word, which is a key=value */
    MEMBER_ITEMS,  /* a list, each item a text */
    MEMBER_MOVES,  /* each a move */
    MEMBER_STARTS, /* each some heaps */
    MEMBER_VALUES, /* each some heaps and then a value */
};

struct reply_member {
    const char *key;
    enum member_type type;
};

enum {
    VERB_MOST_OPTIONS = 12,
    VERB_MOST_MEMBERS = 5,
};

struct verb {
    const char *name;
    const char *summary;
    const char *example;
    const struct verb_option *options[VERB_MOST_OPTIONS + 1]; /* ended by NULL */
    enum operand operand;
    bool operand_is_optional;
    bool needs_daemon; /* a client may not answer it in place of a daemon that is not there */
    bool closes;       /* the connection closes after the reply */

    struct reply_member reply[VERB_MOST_MEMBERS + 1]; /* in order, ended by one without a key */
    /* If set, the reply is one of its members: that whose key is this option's value. */
    const struct verb_option *picks_member;

    /*
     * Reads the operand, and writes what follows the `ok`. If NULL, the caller of the core replies.
     */
    void (*answer)(struct work *work, struct request *request);
};

/* In the order of `help`. X(move) stands for `move_verb`, which one of verb_*.c defines. */
/* clang-format off */
#define VERB_LIST(X) \
    X(classify) \
    X(move) \
    X(moves) \
    X(check) \
    X(infer) \
    X(explain) \
    X(value) \
    X(zeckendorf) \
    X(losing) \
    X(count) \
    X(total) \
    X(values) \
    X(period) \
    X(pattern) \
    X(law) \
    X(quotient) \
    X(sample) \
    X(arrange) \
    X(games) \
    X(describe) \
    X(batch) \
    X(help) \
    X(version) \
    X(ping) \
    X(stats) \
    X(quit)
/* clang-format on */

#define VERB_DECLARE(name) extern const struct verb name##_verb;
#define VERB_PLACE(name)   VERB_PLACE_OF_##name,
VERB_LIST(VERB_DECLARE)
enum {
    VERB_LIST(VERB_PLACE) VERB_COUNT,
    VERB_NONE = VERB_COUNT, /* the place of a word that is no verb */
};

extern const struct verb *const verbs[VERB_COUNT + 1]; /* ended by NULL */

size_t verb_place(struct span word);

static inline const struct verb *verb_find(struct span word)
{
    return verbs[verb_place(word)];
}

/* The option of that name which this verb takes, or with NULL any verb. NULL if there is none. */
const struct verb_option *verb_find_option(const struct verb *verb, struct span name);
