/* Pieces that several games share. */
#pragma once

#include "math/beatty.h"
#include "model/game.h"

/* The parameter of a game that needs a number from 1. */
struct number parameter_read(struct work *work, const struct rules *rules, struct span parameter);

/* Fails if a game that has no parameter was given one. */
void parameter_refuse(struct work *work, struct rules *rules, struct span parameter);

/* The piles of a SHAPE_PAIR game, in order. */
struct pair piles_in_order(struct work *work, const struct part *part);

/* n (n + 1) / 2. */
struct number triangle_number(struct work *work, struct number n);

/* Ends a sentence that says how the opponent answers each move: in misere play, some need none. */
const char *unless_game_ends(const struct rules *rules);

/* The losing starts where one heap plays as nim: 0 in normal play, and 1 in misere play. */
bool next_as_nim(struct work *work, const struct rules *rules, const struct start_range *range,
                 struct number *start);
struct number count_as_nim(struct work *work, const struct rules *rules, struct number bound);
