/* A rule as it is written: its words, and the tree that the parser makes of them. */
#pragma once

#include "rule/operators.h"

/* The text of a rule, from "rule(" to its last bracket. */
struct rule_source {
    struct work *work;
    struct span text;
};

enum rule_token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_MARK, /* a sign or a keyword */
};

struct rule_token {
    enum rule_token_kind kind;
    struct span word;
    int64_t number;
};

/* The token that follows a word of the text. */
struct rule_token rule_token_after(const struct rule_source *source, struct span word);

/* Fails with a message that starts with a word of the text and its place. */
noreturn void rule_fail_at(const struct rule_source *source, enum error_code code, struct span word,
                           const char *format, ...) PRINTF_LIKE(4);

/* The comments give the children. */
enum parse_tree_kind {
    TREE_NUMBER,
    TREE_NAME,
    TREE_OPERATOR, /* two operands */
    TREE_CHAIN,    /* a < b <= c: a, and then a link for each comparison */
    TREE_LINK,     /* the right operand */
    TREE_CHOICE,   /* c ? a : b */
    TREE_CALL,     /* the arguments */
    TREE_INDEX,    /* the list and the index */
    TREE_TUPLE,    /* the items */
    TREE_LIST,     /* the items */
    TREE_EACH,     /* a comprehension, or moves: an expression, and then its clauses */
    TREE_FOR,      /* the names, and then the source */
    TREE_RANGE,    /* from, to and the step */
    TREE_IF,       /* the condition */
    TREE_LET,      /* the value, which a name of the state may lack; its word is the name */
    TREE_GROUP,    /* any */
};

struct parse_tree {
    enum parse_tree_kind kind;
    enum rule_op op;
    struct span word; /* what a message points at */
    int64_t number;
    size_t height;
    size_t count; /* of its children */
    struct parse_tree *first;
    struct parse_tree *last;
    struct parse_tree *next; /* its sibling */
};

struct rule_outline {
    const struct parse_tree *state;     /* a group of TREE_LET */
    const struct parse_tree *moves;     /* a group of TREE_EACH */
    const struct parse_tree *constants; /* a group of TREE_LET */
};

/* The trees are low enough to be walked by recursion, through their clauses and links too. */
struct rule_outline rule_parse(const struct rule_source *source);
