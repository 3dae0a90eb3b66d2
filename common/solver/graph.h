/*
 * The components that a search has met, each as a numbered node with its options. Components that
 * their shape simplifies to the same numbers are one node.
 */
#pragma once

#include "math/interner.h"
#include "model/position.h"

/* Stands for every component that has no move. */
#define NODE_NONE UINT32_MAX

struct node {
    bool can_move;
    size_t first_option;
    size_t option_count; /* 0 until it is expanded */
};

/* Starts with the first two members set and the rest zero. */
struct graph {
    struct work *work;
    struct search_budget *budget; /* that it and its search spend */
    struct interner keys;
    struct node *nodes;
    size_t node_capacity;
    struct cell_list option_ends; /* in `pieces` */
    struct cell_list pieces;
    const struct rules **rules;
    size_t rules_count;
    size_t rules_capacity;

    /* Scratch space. */
    struct cell_list key;
    struct position simplified;
    struct position expanded;
    struct position after;
};

static inline void graph_spend(struct graph *graph, uint64_t steps)
{
    search_budget_draw(graph->work, graph->budget, steps);
}

uint32_t graph_node(struct graph *graph, const struct part *component);

/* The node, with its options listed. */
struct node graph_expand(struct graph *graph, uint32_t id);

/* The nodes that an option leaves, without NODE_NONE. Valid until the graph grows. */
static inline struct cell_span graph_option(const struct graph *graph, size_t option)
{
    const size_t start = option ? graph->option_ends.items[option - 1] : 0;
    const size_t count = graph->option_ends.items[option] - start;
    return (struct cell_span){count ? graph->pieces.items + start : NULL, count};
}

/* Whether the node is a single heap, with no number past `most`. */
bool graph_is_heap_up_to(const struct graph *graph, uint32_t id, uint32_t most);

/* A new node of no game, which has a move to each of these nodes. */
uint32_t graph_add_choice(struct graph *graph, const uint32_t *nodes, size_t count);
