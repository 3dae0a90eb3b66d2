/* Replies as people read them: bare in a pipe; explained, shortened and coloured on a terminal. */
#pragma once

#include "client/util/console.h"

struct style {
    bool terminal;
    bool colour;
};

/* The parameters of the terminal's escape for each colour. */
#define COLOUR_GOOD   "1;32"
#define COLOUR_BAD    "1;31"
#define COLOUR_FAINT  "2"
#define COLOUR_STRONG "1"

/* The style that suits a descriptor, given NO_COLOR and TERM. */
struct style display_style(int descriptor);

/* Appends the words; on a terminal, with huge numbers abbreviated and control bytes escaped. */
void display_words(struct text *out, struct style style, struct span words);
void display_coloured(struct text *out, struct style style, const char *colour, struct span words);

/* Appends the body of an `ok`, with `joint` between its items, and a line end. */
void display_body(struct text *out, struct style style, struct reply reply, const char *joint);

/*
 * Prints an `ok` on standard output, one item a line, or an `err` on standard error. An `err` with
 * no message has been reported already. Returns true for an `ok` that was written.
 */
bool display_reply(struct reply reply);

/* Writes a document to a file, or for "-" to standard output. Complains if it cannot. */
bool display_save(const char *path, struct span document);
