/* How a record becomes a request, as the command line says. */
#pragma once

#include "client/request/form.h"
#include "client/request/query.h"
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

/* With no words, each record is a request as it stands. */
struct request_template {
    struct record_format format;
    struct span source; /* of the words */
    struct template words;
    bool appends;          /* the fields of a row follow the words, */
    struct template state; /* or only these of them, if the header has named a state */
    size_t state_fields;   /* how many fields of the format that state has added */
    bool takes_position;
    bool has_game;

    /* From `describe`. */
    struct game_form form; /* of the last part */
    uint64_t paired;       /* a bit for each part that has a list for a game of two piles */
    struct span games;     /* with `has_game`: the list of them */
};

/*
 * fit.c: these two fit a request to its games. A bare word gets the quotes of a string, and numbers
 * that read in two ways are refused. They return a bare `ok`, or the refusal. A refusal with no
 * message has been reported already. The second makes the template, whose format has been read.
 */
struct reply fit_request(struct link *link, struct span *words, bool as_is);
struct reply fit_template(struct link *link, const struct options *options, struct span words,
                          struct request_template *template);

/* Takes the placeholders of the state that a header names, each after a space; or none. */
void request_template_set_state(struct request_template *template, struct span state);

/* It changes once a header has given the places of named columns, or a state. */
struct layout request_template_layout(const struct request_template *template);

/* `words` are the template's own, or stand for them. Returns false if a field does not suit. */
bool request_template_fill(const struct request_template *template, const struct template *words,
                           struct span fields, size_t case_number, struct text *request);
