/* A text as it is written: its tokens, and the parse tree. Only the checker reads them. */
#pragma once

#include "language/value.h"

/* A word such as rule(...) or loses(...), from its first letter to its last bracket. */
struct script {
    struct arena *arena; /* for the values of its literals */
    struct span text;
    const char *subject; /* what a message calls it, such as "the rule" */
};

/* Fails with a message that starts with a word of the text and its place. */
noreturn void script_fail(const struct script *script, enum error_code code, struct span word,
                          const char *format, ...) PRINTF_LIKE(4);

enum lexeme_kind {
    LEXEME_END,
    LEXEME_NUMBER,
    LEXEME_STRING,
    LEXEME_NAME,
    LEXEME_MARK, /* a sign or a keyword */
};

struct lexeme {
    enum lexeme_kind kind;
    struct span word;     /* in the text */
    struct span spelling; /* the same, but in ASCII where the text has a typographer's minus */
};

/* The token that follows a word of the text. */
struct lexeme lexeme_after(const struct script *script, struct span word);

/* The value of a number or a string. */
struct value lexeme_value(const struct script *script, struct lexeme literal);

/* The comments give the children. */
enum phrase_kind {
    PHRASE_NUMBER,
    PHRASE_STRING,
    PHRASE_NAME,
    PHRASE_ABSENT,   /* stands for a part that was left out */
    PHRASE_PREFIX,   /* a constant and the operand: -x is 0 - x */
    PHRASE_OPERATOR, /* two operands */
    PHRASE_CHAIN,    /* a < b <= c: a, and then a link or a membership for each comparison */
    PHRASE_LINK,     /* the right operand */
    PHRASE_MEMBER,   /* a list or a range. The `op` is OP_EQUAL for `in`, OP_UNEQUAL for `not in` */
    PHRASE_CHOICE,   /* the condition and the two sides */
    PHRASE_CALL,     /* the arguments */
    PHRASE_INDEX,    /* the list and the index */
    PHRASE_SLICE,    /* the list, from, to and the step; each of the last three may be absent */
    PHRASE_TUPLE,    /* the items */
    PHRASE_LIST,     /* the items */
    PHRASE_EACH,     /* a comprehension, or moves: an expression, and then its clauses */
    PHRASE_FOR,      /* the names, and then the source */
    PHRASE_RANGE,    /* from, to, the step and the `while`; each of the last three may be absent */
    PHRASE_IF,       /* the condition */
    PHRASE_LET,      /* the value. Its word is the name */
    PHRASE_FIELD,    /* its kind as a name, and its default; each may be absent */
    PHRASE_GROUP,    /* any */
};

/* A node of the parse tree. */
struct phrase {
    enum phrase_kind kind;
    enum rule_op op;
    bool is_bracketed;  /* it stands in round brackets of its own */
    struct span word;   /* what a message points at */
    struct span extent; /* all its text, with those brackets */
    struct value value; /* of a number or a string */
    size_t height;
    size_t count; /* of its children */
    struct phrase *first;
    struct phrase *last;
    struct phrase *next; /* its sibling */
};

struct parsed_rule {
    const struct phrase *fields;    /* a group of PHRASE_FIELD */
    const struct phrase *moves;     /* a group of PHRASE_EACH */
    const struct phrase *constants; /* a group of PHRASE_LET */
};

/* The trees are low enough to be walked by recursion, through their clauses and links too. */
struct parsed_rule parse_rule(const struct script *script);
const struct phrase *parse_formula(const struct script *script);

/* Whether it is a number as people write one, such as 3 or -3, and in no brackets. */
bool phrase_is_plain_number(const struct phrase *phrase);

/* In slips.c. */

noreturn void slip_fail(const struct script *script, struct span word, const char *format, ...)
    PRINTF_LIKE(3);

/* Refuses what is legal but almost surely not meant, anywhere under the phrase. */
void refuse_slips(const struct script *script, const struct phrase *phrase);
void refuse_rule_slips(const struct script *script, const struct parsed_rule *rule);

/* The same for a result that is a list of states, given whether its move has a `for` or `let`. */
void refuse_split_slip(const struct script *script, const struct phrase *result, bool has_loop);

/* In advice.c: how the language says what a word says elsewhere; or NULL. */
const char *advice_for_word(struct span word);
const char *advice_for_function(struct span name);
