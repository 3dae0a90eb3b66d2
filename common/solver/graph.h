/*
 * The components that a search has met, each as a numbered node with its options. Components that
 * differ only in the order of their heaps, or in a limit past the heap, are one node.
 */
#pragma once

#include "model/position.h"
#include "solver/allowance.h"
#include "solver/interner.h"

/* Stands for every component that has no move. */
#define NODE_NONE UINT32_MAX

/* What one move leaves of a component. */
struct node_option {
    uint32_t nodes[2];
};

struct node {
    bool can_move;
    size_t first_option;
    size_t option_count; /* 0 until it is expanded */
};

/* Starts with `allowance` set and the rest zero. */
struct graph {
    struct allowance *allowance;
    struct interner keys;
    struct node *nodes;
    size_t node_capacity;
    struct node_option *options;
    size_t option_count;
    size_t option_capacity;
    const struct rules **rules;
    size_t rules_count;
    size_t rules_capacity;

    /* Scratch space, as large as the largest component. */
    uint32_t *key;
    size_t key_capacity;
    struct number *heaps;
    size_t heap_capacity;
};

uint32_t graph_node(struct graph *graph, const struct part *component);

/* The node, with its options listed in graph->options. */
struct node graph_expand(struct graph *graph, uint32_t id);

/* Whether the node is a single heap of at most that many tokens. */
bool graph_is_heap_up_to(const struct graph *graph, uint32_t id, uint32_t tokens);

/* A new node of no game, which has a move to each of these nodes. */
uint32_t graph_add_choice(struct graph *graph, const uint32_t *nodes, size_t count);
