/* The theory of Wythoff's game: for normal play with any gap, and misere play with a gap of 1. */
#pragma once

#include "model/game.h"

extern const struct theory wythoff_theory;
