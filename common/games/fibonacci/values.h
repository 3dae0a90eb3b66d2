/* The Grundy values of Fibonacci nim with any factor, from a shared table. */
#pragma once

#include "games/fibonacci/numeration.h"
#include "tables/table.h"

/* The largest heap that the table may reach. */
size_t fibonacci_values_reach(struct work *work, const struct factor *factor);

/* The table for this factor, which the request holds from here on. */
struct table *fibonacci_values_open(struct work *work, const struct factor *factor);

/* The value of a heap in the view, whose length counts heaps, with this limit on the next take. */
uint32_t fibonacci_value(struct table_view view, size_t heap, uint64_t limit);
