/* Reads the words of a rule's move with the liberties of the verb `infer`. */
#pragma once

#include "model/partial_move.h"
#include "syntax/syntax.h"

/* The pieces are those of `leave` and of `split`. `field` is a name, or empty. */
struct partial_move partial_move_read(struct work *work, const struct rules *rules,
                                      const struct move_words *words, struct span field);
