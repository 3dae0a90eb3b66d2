/* A program that is being compiled. */
#pragma once

#include "math/interner.h"
#include "rule/program.h"

/* It starts zeroed, but for the first two members. */
struct draft {
    struct work *work;
    const struct rule_tree *tree;
    uint64_t loops; /* a bit for the first variable of each loop around the node in hand */
    size_t scope;   /* the first variable that is free there */
    size_t cache_count;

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
    return draft->tree->variable_count <= RULE_MOST_TRACKED;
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
