/* What the checker's files share. The checker makes the checked tree of a parse tree. */
#pragma once

#include "language/evaluator.h"
#include "language/parser.h"

/* A name that is in scope. */
struct scope_entry {
    struct span word;
    const struct expression *meaning;
};

struct checker {
    struct script script;
    struct evaluator evaluator; /* folds constants; its arena holds the tree */
    size_t variable_capacity;

    struct scope_entry *names; /* the innermost last */
    size_t name_count;
    size_t name_capacity;
    size_t outer_names; /* the constants and the state, which no other name may hide */
    size_t variables;   /* in scope */
    size_t most_variables;
    size_t width; /* the fields in scope */
    unsigned fields_used;
};

static inline struct work *checker_work(const struct checker *checker)
{
    return checker->evaluator.arena.work;
}

#define CHECK_FAIL(checker, phrase, ...)                                                           \
    script_fail(&(checker)->script, ERROR_SYNTAX, (phrase)->word, __VA_ARGS__)

/* In types.c. */

extern const struct type unknown_type;

const struct type *type_new(struct checker *checker, enum type_kind kind,
                            const struct type *const *items, size_t count);
const struct type *type_list_of(struct checker *checker, const struct type *item);

/* The type that serves for both, or NULL. */
const struct type *type_common(struct checker *checker, const struct type *a, const struct type *b);

/* The same, but it fails at the expression where there is none. */
const struct type *type_unite(struct checker *checker, const struct type *type,
                              const struct expression *expression);

/* The type of a sequence's items, where those of a string are numbers. Fails for any other. */
const struct type *type_of_items(struct checker *checker, const struct expression *sequence);

/* Such as "a list of numbers". */
const char *type_name(struct checker *checker, const struct type *type);

/* In build.c: these make nodes, and fold those that use no variable. */

/* `node` has its kind, type, word and operands, which are copied. */
const struct expression *build(struct checker *checker, struct expression node);

#define OPERANDS(...)                                                                              \
    .operands = (const struct expression *[]){__VA_ARGS__},                                        \
    .count = sizeof(const struct expression *[]){__VA_ARGS__} / sizeof(const struct expression *)

#define BUILD_NODE(checker, ...) build(checker, (struct expression){.kind = __VA_ARGS__})

#define BUILD(checker, node_kind, node_type, node_word, ...)                                       \
    BUILD_NODE(checker, node_kind, .type = (node_type), .word = (node_word), OPERANDS(__VA_ARGS__))

/* A node that has an `op`, and gives a number. */
#define BUILD_OP(checker, node_kind, node_op, node_word, ...)                                      \
    BUILD_NODE(checker, node_kind, .op = (node_op), .type = &number_type, .word = (node_word),     \
               OPERANDS(__VA_ARGS__))

const struct expression *build_constant(struct checker *checker, struct span word,
                                        const struct type *type, struct value value);
const struct expression *build_number(struct checker *checker, struct span word, int64_t number);

/* Fails unless both operands are numbers. */
const struct expression *build_operator(struct checker *checker, struct span word, enum rule_op op,
                                        const struct expression *a, const struct expression *b);

/* A constant, however long that takes within reason. A fault fails the request. */
const struct expression *build_folded(struct checker *checker, const struct expression *closed);

/* The string of one letter, from its code; and back, or NULL for any other expression. */
const struct expression *build_letter(struct checker *checker, const struct expression *code);
const struct expression *letter_code(struct checker *checker, const struct expression *string);

/* Returns the expression, or fails unless it is a number. */
const struct expression *expect_number(struct checker *checker, const struct expression *number);

/* As in Python, a sequence is true if it has items. */
const struct expression *build_truth(struct checker *checker, const struct expression *any);

/* In scope.c. */

void declare_name(struct checker *checker, struct span word, const struct expression *meaning);

/* Takes the next variable. With `is_letter` it holds a code, and the name is that letter. */
void declare_variable(struct checker *checker, struct span word, const struct type *type,
                      bool is_letter);

/* NULL if it is not in scope. */
const struct expression *find_name(const struct checker *checker, struct span word);
const struct expression *check_name(struct checker *checker, const struct phrase *name);

typedef const struct expression *head_checker(struct checker *checker, const struct phrase *head,
                                              const void *context);

/* Checks a PHRASE_EACH: its clauses, and in their scope the expression that stands before them. */
struct move_tree check_clauses(struct checker *checker, const struct phrase *each,
                               head_checker *check_head, const void *context);

/* In expressions.c. */

const struct expression *check_expression(struct checker *checker, const struct phrase *phrase);
const struct expression *check_number(struct checker *checker, const struct phrase *phrase);
const struct expression *check_truth(struct checker *checker, const struct phrase *phrase);

/* A phrase whose children are the items of a list, or with PHRASE_TUPLE of a tuple. */
const struct expression *check_items(struct checker *checker, const struct phrase *phrase);

/* An index into the sequence. A plain negative number counts from its end. */
const struct expression *check_index(struct checker *checker, const struct expression *sequence,
                                     const struct phrase *index);

/* `in`, count() or index(). */
const struct expression *build_search(struct checker *checker, enum expression_kind kind,
                                      struct span word, const struct expression *sequence,
                                      const struct expression *wanted);

/* In calls.c. */
const struct expression *check_call(struct checker *checker, const struct phrase *call);
