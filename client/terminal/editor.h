/* Reads lines from the user: with editing on a terminal, and plainly from anywhere else. */
#pragma once

#include "client/util/words.h"

/* The ways to finish a word that has been started. */
struct completions {
    struct span start;  /* what has been typed of the word */
    struct text *lines; /* "WORD\tSUMMARY\n" for each choice */
    size_t count;
    struct span common; /* what all the choices start with */
    size_t width;       /* of the longest */
    bool wants_file;    /* the word is a file's name */
};

/* Adds the word, if it starts as the typed one does. */
void completions_offer(struct completions *completions, const char *word, const char *summary);

/* Offers what may follow `before`, the line up to the word at the cursor. */
typedef void completer(void *context, struct span before, struct completions *completions);

struct editor;

/* A history that is saved starts with the lines of earlier runs. */
struct editor *editor_open(completer *complete, void *context, bool saves_history);
void editor_close(struct editor *editor);

/*
 * Reads a line, trimmed and with look-alike characters made plain; it lasts until the next call.
 * A rule may go on over several lines, which come as one, without their comments. Ctrl-C drops them
 * and asks again. False at the end of the input.
 */
bool editor_read(struct editor *editor, const char *prompt, struct span *typed);
