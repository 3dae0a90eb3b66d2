/* Lines up a list with a later copy of it, from which empty items may have been left out. */
#pragma once

#include "model/game.h"

/* Embed it first in a struct of your own. */
struct alignment {
    struct work *work;
    size_t count;
    size_t copy_count;
    bool (*is_empty)(const struct alignment *self, size_t item);
    bool (*is_same)(const struct alignment *self, size_t item, size_t copy);
};

/* Whether the copy shows no change. */
bool alignment_is_unchanged(const struct alignment *alignment);

/*
 * Calls `try_change` for each item that could be the only one changed, with the `count` items of
 * the copy that it would have become, until that returns true. Says whether it did.
 */
bool alignment_find_change(struct alignment *alignment,
                           bool (*try_change)(struct alignment *self, size_t item, size_t copy,
                                              size_t count));

/*
 * For heaps of which several may have shrunk: the heaps of `copy`, with a 0 put back for each one
 * left out, so that the fewest differ from the part's. NULL if some heap would have to grow. It
 * costs the number of heaps times the number that were emptied.
 */
const struct number *alignment_restore_zeros(struct work *work, const struct part *part,
                                             const struct part *copy);
