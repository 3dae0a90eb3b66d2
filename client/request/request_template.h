/* How a record becomes a request, as the command line says. */
#pragma once

#include "client/request/form.h"
#include "client/request/template.h"

/* What the request expects of a record that is a row. */
struct layout {
    bool picks;       /* it picks fields by placeholders, so each cell keeps its place */
    bool has_game;    /* a record names the game too */
    bool verbatim;    /* a field is a string, so no row is folded, or is a title or a comment */
    size_t least;     /* how many fields the placeholders need */
    uint64_t used;    /* field_bit() of each field that goes into the request, */
    uint64_t numbers; /* and of those that stand for heaps there */
};

/* The fields from the 64th on share a bit. */
static inline uint64_t field_bit(size_t field)
{
    return (uint64_t)1 << (field < 63 ? field : 63);
}

/* With no segments, each record is a request as it stands. */
struct request_template {
    struct template words;
    struct record_format *format;
    bool appends; /* the fields of a row follow the words, */
    struct text state_words;
    struct template state; /* or these of them, if the header has named a state */
    bool takes_position;
    bool has_game;
    size_t shown; /* how many fields the output needs */

    /* From `describe`. */
    struct game_form form; /* of the last part */
    uint64_t paired;       /* a bit for each part that has a list for a game of two piles */
    struct text games;     /* with `has_game`: the list of them */
};

/*
 * Appends the placeholders for the fields of --record that the words leave out, where they are due.
 * The form is known by then. This and the next complain and return false on bad usage.
 */
bool request_template_complete(const struct request_template *template, struct text *words,
                               const struct options *options);

/* The template points into `words`. */
bool request_template_read(struct request_template *template, struct span words);
void request_template_free(struct request_template *template);

/* It changes once a header has given the places of named columns, or a state. */
struct layout request_template_layout(const struct request_template *template);

/* `words` are the template's own, or stand for them. Returns false if a field does not suit. */
bool request_template_fill(const struct request_template *template, const struct template *words,
                           const struct record *record, size_t case_number, struct text *request);
