/* Turns the look-alikes that keyboards, web pages and word processors make into plain ASCII. */
#pragma once

#include "client/util/words.h"

/* What is left of a special space that may group the digits of one number. */
#define FOLD_GROUP_SPACE "\xe2\x80\xaf"

/* The result is the line itself or lies in `scratch`. Line ends become spaces. */
struct span fold_line(struct span line, struct text *scratch);

/*
 * The same for a row that has yet to be split. If it has a separator of ASCII, no other character
 * becomes a separator or a quote.
 */
struct span fold_row(struct span row, struct text *scratch);
