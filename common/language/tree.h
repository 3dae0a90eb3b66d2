/*
 * The checked tree: the one form in which the rest of the program sees a rule or an expression.
 *
 * The checker has resolved every name to a numbered variable, given every expression a type, and
 * folded constants. It has also spelled out the shorthands, so a reader of the tree never meets:
 *
 *     -x, ~x, not x         they are 0 - x, -1 - x and x == 0
 *     a < b < c             it is a < b and b < c, whose two tests share the node b
 *     x in a..b             it is a <= x and x <= b
 *     (a, b) == (c, d)      it is a == c and b == d
 *     min(a, b, c)          it is min(min(a, b), c)
 *     h[-1]                 it is h[len(h) - 1]
 *     s[i], for a string    it is the string whose one item is the code s[i]
 *     a `where` name        it is a constant
 *
 * The tree lies in the request's memory and never changes. It is low enough to be walked by
 * recursion, and small enough to be walked without regard to its shared nodes.
 */
#pragma once

#include "language/operators.h"
#include "language/value.h"

enum type_kind {
    TYPE_NUMBER,
    TYPE_STRING,
    TYPE_TUPLE,
    TYPE_LIST,
    TYPE_UNKNOWN, /* of the items of `[]`, which has none */
};

struct type {
    enum type_kind kind;
    size_t count; /* of `items`: a tuple has a type for each item, and a list one for all */
    const struct type *const *items;
};

extern const struct type number_type, string_type, number_list_type;

/* The comments give the operands. A *sequence* is a list, a tuple or a string. */
enum expression_kind {
    EXPRESSION_CONSTANT,
    EXPRESSION_VARIABLE,
    EXPRESSION_OPERATOR,      /* two numbers; an `op` that takes one has the constant 0 as second */
    EXPRESSION_CHOICE,        /* a condition, and the two sides; only the chosen one is evaluated */
    EXPRESSION_ITEMS,         /* the items of a sequence */
    EXPRESSION_COMPREHENSION, /* the item, which is evaluated each time that the `clauses` pass */

    /* These give numbers. */
    EXPRESSION_COMPARE, /* two sequences, for an `op` from OP_LESS to OP_UNEQUAL */
    EXPRESSION_FOLD,    /* a sequence of numbers, which `op` combines; min and max fail on none */
    EXPRESSION_ANY,     /* a sequence of numbers; a comprehension stops at the first that is true */
    EXPRESSION_ALL,     /* the same, up to the first that is false */
    EXPRESSION_IS_PRIME, /* a number */
    EXPRESSION_LENGTH,   /* a sequence */
    EXPRESSION_CONTAINS, /* a sequence, and an item; or two strings, and the second is a substring
                          */
    EXPRESSION_COUNT,    /* the same; substrings that are counted do not overlap */
    EXPRESSION_FIND,     /* the same: index(), which fails if there is no such item */

    /* A sequence and a number, which fails outside 0 to length - 1. A string gives a code. */
    EXPRESSION_INDEX,

    /* These give sequences. */
    EXPRESSION_SLICE,  /* a sequence, from, to and the step: see SLICE_NO_BOUND */
    EXPRESSION_JOIN,   /* two sequences */
    EXPRESSION_REPEAT, /* a sequence, and how many times; none if that is negative */
    EXPRESSION_PUT, /* a sequence, an index as for INDEX, and the new item; in a string, a code */
    EXPRESSION_SORTED,    /* a sequence */
    EXPRESSION_REVERSED,  /* a sequence */
    EXPRESSION_FLATTEN,   /* a list of sequences, which are joined */
    EXPRESSION_GROUPS,    /* a flat list, and a constant: its groups of that size, with none over */
    EXPRESSION_ADJACENCY, /* a flat list of pairs, none of whose numbers is negative */
    EXPRESSION_DIVISORS,  /* these four take a number that is not negative */
    EXPRESSION_PRIME_FACTORS,
    EXPRESSION_DIGITS,
    EXPRESSION_ZECKENDORF,
};

/*
 * A slice has Python's meaning, but a negative bound fails unless that operand `is_from_end`. A
 * bound that was left out is this constant, which also `is_from_end`.
 */
#define SLICE_NO_BOUND INT64_MIN

struct expression {
    enum expression_kind kind;
    enum rule_op op;
    const struct type *type;
    struct span word; /* the place in the text at which a message points */
    const struct expression *const *operands;
    size_t count;
    struct value value;           /* of a constant */
    size_t variable;              /* its number */
    const struct clause *clauses; /* of a comprehension: the first, or NULL */
    bool is_from_end;             /* a slice's bound that was written as a plain negative number */
    size_t lowest_variable;       /* the least that it uses or sets; SIZE_MAX for none */
    size_t size;                  /* its nodes, of which a shared one counts each time */
};

enum clause_kind {
    CLAUSE_RANGE, /* for variable in from..to by step while condition */
    CLAUSE_EACH,  /* for variable in value; over a string, the variable is each code */
    CLAUSE_IF,    /* if condition */
    CLAUSE_LET,   /* let variable = value */
};

/*
 * Variables are numbered like the slots of a stack. The state's fields are 0, 1, ..., and a clause
 * takes the next numbers that are free in its scope.
 */
struct clause {
    enum clause_kind kind;
    size_t variable; /* the first that it sets; for an `if`, the first that is free */
    size_t count; /* of those it sets. With several, each item is unpacked, and must be so long */
    const struct expression *value;
    const struct expression *from;
    const struct expression *to;        /* NULL in a range with no end */
    const struct expression *step;      /* 0 fails */
    const struct expression *condition; /* in a range: NULL, or it stops where this first fails */
    const struct clause *next;
};

enum field_kind {
    FIELD_NUMBER,
    FIELD_LIST,
    FIELD_MULTISET, /* a list; whoever makes a state of a result must sort it */
    FIELD_STRING,
};

static inline bool is_string_letter(char letter)
{
    return letter > ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != ';';
}

struct field {
    struct span name;
    enum field_kind kind;
    const struct expression *fallback; /* its default, in the fields before it; or NULL */
};

enum {
    RULE_MOST_WIDTH = 8, /* the fields of a state */
    MOST_LIST_ITEMS = 1 << 26,
};

/* One of the kinds of move that `;` separates. It makes a move each time that its clauses pass. */
struct move_tree {
    const struct clause *clauses; /* NULL if it has none */
    /*
     * A list of states, even where the text gives a single one. A state is its field if it has just
     * one, and else a tuple of them. A negative number anywhere in it makes the result no move.
     */
    const struct expression *result;
};

struct rule_tree {
    struct field fields[RULE_MOST_WIDTH];
    size_t width;
    size_t start; /* the fields that have no default, which come first */
    const struct move_tree *moves;
    size_t move_count;
    size_t variable_count;
};

/* An expression in the names of a state's fields, such as a claim or the test of only(...). */
struct formula {
    const struct expression *root; /* a number */
    size_t variable_count;
    const char *subject;  /* for a message, such as "only(...)" */
    unsigned fields_used; /* a bit for each */
};

/* Reads and checks a text from "rule(" to its last bracket. */
const struct rule_tree *language_read_rule(struct work *work, struct span text);

/* The same for a text such as "loses(n%2 == 0)": any word, and an expression in brackets. */
struct formula language_read_formula(struct work *work, struct span text,
                                     const struct field *fields, size_t width);
