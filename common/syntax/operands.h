/* Reads what follows a verb's options: positions, games and numbers. */
#pragma once

#include "games/registry.h"
#include "model/position.h"

struct number_list {
    struct number *items;
    size_t count;
    size_t capacity;
};

/* Appends a number, within limits.heaps. */
void number_list_add(struct work *work, struct number_list *list, struct number n);

/*
 * These take their words off `rest`. Where it holds no game, they return NULL.
 *
 * A position goes up to the end or the word `to`. A target is what follows `to`: it may lack heaps,
 * and need not be a position of its game. A game may have `misere` before it.
 */
const struct position *operands_position(struct work *work, struct alias_list site,
                                         struct span *rest);
const struct position *operands_target(struct work *work, struct alias_list site,
                                       struct span *rest);
const struct rules *operands_game(struct work *work, struct alias_list site, struct span *rest);

/* The heaps that a move leaves, from a list such as "2,3/1" or "none". */
struct part operands_pieces(struct work *work, const struct rules *rules, struct span list);
