/* Reads lines from the user: with editing on a terminal, and plainly from anywhere else. */
#pragma once

#include "base/text.h"

struct completions {
    struct span start; /* what has been typed of the word */
    struct text lines; /* "WORD\tSUMMARY\n" for each choice */
    size_t count;
    bool wants_file; /* the word is a file's name */
};

/* Adds the word made of `stem` and `ending`, if it starts as the typed one does. */
void completions_offer(struct completions *completions, const char *stem, struct span ending,
                       const char *summary);

/* Takes the next word off `rest`, which starts as `lines`. False when there are no more. */
bool completions_next(struct span *rest, struct span *word);

/* What all of them start with. */
struct span completions_common(const struct completions *completions);

struct completer {
    /* Offers what may follow `before`, the line up to the word at the cursor. */
    void (*offer)(const struct completer *self, struct span before,
                  struct completions *completions);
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
