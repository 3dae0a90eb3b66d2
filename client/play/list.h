/* Lists as the protocol writes them: members joined by commas. */
#pragma once

#include "base/text.h"

/* Takes the next member off a list. False when there are no more. */
bool list_next(struct span *rest, struct span *member);
size_t list_length(struct span list);
void list_add(struct text *list, struct span member);

/* Adds the members up. False if one of them is too large to count. */
bool list_sum(struct span list, size_t *sum);
