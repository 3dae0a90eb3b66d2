/* The least of any prefix of an array that changes, in logarithmic time. */
#pragma once

#include "number/number.h"

/* The items are nodes[size] onwards, and each node before them is the lesser of its two children.
 */
struct min_tree {
    uint64_t *nodes; /* 2 * size of them */
    size_t size;     /* a power of two */
};

/* The nodes must start out equal, as zeroed memory does. */
static inline void min_tree_set(struct min_tree tree, size_t index, uint64_t item)
{
    for (size_t node = tree.size + index; node > 0 && tree.nodes[node] != item; node /= 2) {
        tree.nodes[node] = item;
        item = word_min(item, tree.nodes[node ^ 1]);
    }
}

/* The least of the first `count` items. */
static inline uint64_t min_tree_least(struct min_tree tree, size_t count)
{
    assert(count < tree.size);
    uint64_t least = UINT64_MAX;
    for (size_t node = tree.size + count; node & (node - 1); node--) {
        node >>= __builtin_ctzll(node); /* now a right child, whose sibling is all in the prefix */
        least = word_min(least, tree.nodes[node - 1]);
    }
    return least;
}
