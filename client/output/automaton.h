/* The file that `law -o` writes. */
#pragma once

#include "client/output/display.h"

/* Whether the path ends as a format does that law -o can write. Complains if not. */
bool automaton_suits(const char *path);

/* Writes the first automaton of a reply to `law table=yes`. Complains if it cannot. */
bool automaton_save(const char *path, struct span items);

/* The same reply without what table=yes added. */
struct span automaton_hide_tables(struct span items);
