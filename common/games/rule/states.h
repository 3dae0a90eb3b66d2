/* A rule's states in their two forms: a heap of the solver's numbers, and the engine's words. */
#pragma once

#include "rule/values.h"

/* Whether the engine can hold the heap: it works in 64 bits. */
bool rule_heap_fits(const struct rules *rules, const struct number *heap);

/* The engine's form of a heap. One that does not fit is `err limit`. */
void rule_state_of_heap(const struct rules *rules, const struct number *heap, int64_t *state);

/* What the shapes of all rules share. */
extern const struct shape rule_shape;

/* Like rule_open(), and fills in the game's own shape. */
struct rule_game *rule_open_shaped(struct work *work, struct span text);

/* In guess.c: the shape's `guess`. */
bool rule_guess(struct guess *guess);
