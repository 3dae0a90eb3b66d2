/* Reads lines from the user: with editing on a terminal, and plainly from anywhere else. */
#pragma once

#include "client/prompt/choices.h"

struct completer {
    /* Offers what may follow `before`, the line up to the word at the cursor. */
    void (*offer)(const struct completer *self, struct span before, struct choices *choices);
};

struct editor;

/* The history is kept in `history_file`, unless that is NULL. */
struct editor *editor_open(const struct completer *completer, const char *history_file);
void editor_close(struct editor *editor);

/*
 * Reads a line, trimmed and with look-alike characters made plain; it lasts until the next call.
 * Ctrl-C drops the line and asks again. False at the end of the input.
 */
bool editor_read(struct editor *editor, const char *prompt, struct span *line);
