/* The ways to finish a word that has been started. */
#pragma once

#include "base/text.h"

struct choices {
    struct span start; /* what has been typed of the word */
    struct text lines; /* "WORD\tSUMMARY\n" for each choice */
    size_t count;
    bool wants_file; /* the word is a file's name */
};

/* Adds the word made of `stem` and `ending`, if it starts as the typed one does. */
void choices_offer(struct choices *choices, const char *stem, struct span ending,
                   const char *summary);

/* Takes the next word off `rest`, which starts as `lines`. False when there are no more. */
bool choices_next(struct span *rest, struct span *word);

/* What all of them start with. */
struct span choices_common(const struct choices *choices);
