/* What the names in a header mean. They are joined as a record's fields are. */
#pragma once

#include "client/request/record.h"

/* Whether they are single letters in order, or one stem with rising numbers or letters. */
bool columns_are_series(struct span names);

/* Finds each named column. Returns the first that the names lack or have twice, or NULL. */
const struct named_field *columns_place(struct record_format *format, struct span names);
