/* Misere Kayles at any size. */
#pragma once

#include "model/game.h"

extern const struct theory misere_kayles_theory;
