/* A program that is being compiled. */
#pragma once

#include "language/evaluator.h"
#include "math/interner.h"
#include "rule/program.h"

/* Some clauses that do not depend on the state, as one loop through the *rows* that they give. */
struct unrolled_loop {
    const struct clause *clauses; /* copies of them, which end there */
    size_t first;                 /* their variables in the tree, from this one to `end`-1 */
    size_t end;
    size_t rows;
    int64_t first_row;
    bool is_range;      /* it was just a range, whose own numbers name the rows */
    uint64_t allowance; /* of steps, for a column */
    const struct unrolled_loop *outer;
};

/* It starts zeroed, but for the first two members. */
struct draft {
    struct work *work;
    const struct rule_tree *tree;
    uint64_t loops; /* a bit for the first variable of each loop around the node in hand */
    size_t scope;   /* the first variable that is free there */
    size_t cache_count;
    const struct unrolled_loop *unrolled; /* the innermost around the node in hand */
    struct evaluator evaluator;           /* for those; it is made when it is first needed */

    /* Private to draft.c. */
    struct rule_node **nodes; /* by serial number */
    size_t node_count;
    size_t node_capacity;
    struct rule_numbers constants;
    struct interner known_lists; /* the constant lists by address, since they are shared */
    struct rule_numbers placed;  /* for each of those, the list in `constants` */
};

static inline bool is_tracked(const struct draft *draft)
{
    return draft->tree->variable_count < RULE_MOST_TRACKED;
}

/* Adds a node, whose operands are there already, and fills in what can be known of it. */
struct rule_node *rule_draft_add(struct draft *draft, struct rule_node model);

struct rule_node *rule_draft_constant(struct draft *draft, struct value value);

/* A constant that is a sorted copy of a list of numbers, which all fit in 64 bits. */
struct rule_node *rule_draft_sorted(struct draft *draft, struct value list);

/* Wraps each part of an expression that one of the loops does not change in a NODE_HOISTED. */
void rule_draft_hoist(struct draft *draft, struct rule_node *node, uint64_t loops);

/* Copies the program into one array of the table's, so that a failure leaves nothing behind. */
void rule_draft_install(struct draft *draft, struct table *table, struct rule_program *program);

/* In unroll.c. */

/*
 * If it pays, makes the clauses from this one on, as far as they do not depend on the state, the
 * draft's innermost unrolled loop. It then moves `clause` past them. `size` is that of the result.
 */
bool rule_unroll(struct draft *draft, const struct clause **clause, size_t size);

/* The program's number for a variable of the tree. An unrolled loop has only one, for the row. */
size_t rule_slot_of(const struct draft *draft, size_t variable);

/* A node that reads the expression from a column of an unrolled loop; or NULL. */
struct rule_node *rule_look_up_unrolled(struct draft *draft, const struct expression *expression);
