/* Reads numbers as users write them. */
#pragma once

#include "number/number.h"

/*
 * Decimal, or a shorthand such as 1e9, 2^64-1 or F300+1. Fails with `syntax` and the cause, or with
 * `limit` past limits.digits. The number may point into the word.
 */
struct number numeral_read(struct work *work, struct span word);
