/* Looks for laws in a table of starts. It proves nothing, and nothing else relies on it. */
#pragma once

#include "solver/solver.h"

/* Writes the laws that hold for the starts up to this number, as items of the reply. */
void pattern_report(struct solver *solver, const struct position *game, struct number upto);
