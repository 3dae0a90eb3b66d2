/* law -o FILE: an automaton for another program to draw or to check. */
#pragma once

#include "base/text.h"

/* Whether the path ends as a format does that can be written. Complains if not. */
bool automaton_suits(const char *path);

/* Writes the first automaton of a reply to `law table=yes`. Complains if it cannot. */
bool automaton_save(const char *path, struct span items);

/* The same reply without what table=yes added. It lies in `room`. */
struct span automaton_hide_tables(struct span items, struct text *room);
