/* What the names in a header mean to a request. `names` are joined as a record's fields are. */
#pragma once

#include "client/request/record.h"

/* Whether they are single letters in order, or one stem with rising numbers or letters. */
bool columns_are_series(struct span names);

/* Finds each named column. Returns the first that the names lack or have twice, or NULL. */
const struct named_column *columns_place(struct named_columns *columns, struct span names);
