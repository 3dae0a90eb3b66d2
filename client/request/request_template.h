/* How a record becomes a request, as the command line says. */
#pragma once

#include "client/request/template.h"

/* With no segments, each record is a request as it stands. */
struct request_template {
    struct template words;
    bool appends; /* the record's fields follow the words */
    bool takes_position;
    bool has_list;   /* one of a format stands for heaps */
    uint64_t paired; /* then a bit for each part whose game has two piles */
    struct layout layout;
};

/*
 * The template points into `words`. `shown` is how many fields the output needs. With `sized`, the
 * heaps are appended even if the words name a field. Complains and returns false on bad usage.
 * Call template_free() on its words either way.
 */
bool request_template_read(struct request_template *template, struct span words,
                           const struct record_format *format, size_t shown, bool sized);

/* Takes in what `describe` says of the game of a part, from 0. */
void request_template_learn(struct request_template *template, size_t part, bool is_last_word,
                            struct span description);

void request_template_fill(const struct request_template *template, const struct record *record,
                           size_t case_number, struct text *request);

/*
 * After an input with no records, says so if the words may have been meant as a whole request, as
 * with 10^{18}. Returns false if that is more than a note.
 */
bool request_template_explain_silence(const struct request_template *template, struct span words);
