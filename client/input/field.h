/* One field that should be a number, as spreadsheets and data tools write it. */
#pragma once

#include "client/util/words.h"

#define FIELD_NOT_TEXT "is not UTF-8 text; save the file as CSV or plain text, in UTF-8"

/* Appends a field in plain digits if it is exactly a whole number, as 89.0, 8.9e+01 and '89 are. */
void field_append_tidied(struct text *out, struct span field, bool decimal_comma);

/* Whether it reads as one number in groups of three digits, with one of `marks` between them. */
bool field_is_grouped(struct span field, const char *marks);

/* Whether it holds the likes of 1,002, whose zero would be odd in a number of its own. */
bool field_has_padded_group(struct span line);

/* Whether the text starts with a spreadsheet's sign of a failed formula, such as #N/A or #REF! */
bool field_starts_with_failure(struct span text);

/* Whether it is a program's sign for no value, such as NaN. */
bool field_is_missing(struct span field);

/* The cause and the remedy, if the field has a known fault such as 1.2E+18 or #N/A; else NULL. */
const char *field_diagnose(struct span field);
