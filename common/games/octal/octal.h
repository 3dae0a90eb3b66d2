/* The theories of the octal games. */
#pragma once

#include "model/theory.h"

/* Normal play, by the table of values; and misere Kayles, which builds on it. */
extern const struct theory octal_theory, misere_kayles_theory;
