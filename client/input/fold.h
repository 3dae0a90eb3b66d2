/* Turns the look-alikes that keyboards, web pages and word processors make into plain ASCII. */
#pragma once

#include "client/util/words.h"

/* What is left of a special space that may group the digits of one number. */
#define FOLD_GROUP_SPACE "\xe2\x80\xaf"

/*
 * The result is the line itself or lies in `scratch`. Line ends become spaces. In a row that has
 * yet to be split, and has a separator of ASCII, no other character becomes a separator or a quote.
 */
struct span fold_line(struct span line, bool is_row, struct text *scratch);
