/* What `describe` tells of how a game's heaps are written. The client learns it in no other way. */
#pragma once

#include "client/request/record.h"

/* A zeroed struct stands for any number of heaps of one number, as in nim. */
struct game_form {
    size_t heaps;      /* in a position; 0 for any number */
    size_t width;      /* the fields of a state, */
    size_t start;      /* and how many of them have no default */
    bool is_rule;      /* the user chose the names */
    struct text names; /* of the fields, as in n,m */
    struct text kinds; /* as in list,number; empty if all are numbers */
};

void form_read(struct game_form *form, struct span description);
void form_free(struct game_form *form);

/* Whether so many plain numbers could be several heaps, or one state with its defaults given. */
bool form_is_unclear(const struct game_form *form, size_t count);

/* Whether some field is a string. */
bool form_has_string(const struct game_form *form);

/* Appends a heap's word, with quotes around it where the start is a string and the word is bare. */
void form_append_heap(const struct game_form *form, struct span word, struct text *out);

/* Appends a space, and the words as the fields of one state, such as 5/1. */
void form_append_joined(const struct game_form *form, struct span heaps, struct text *out);

/*
 * Takes the names of some columns, as the fields of a record. If they name the whole start, it
 * appends the placeholders of that state, such as {2}/{1}, and returns how many they are. Otherwise
 * 0.
 */
size_t form_append_state(const struct game_form *form, struct span names, struct text *out);

/*
 * Appends the heaps of one part as the arguments give them, in the words that the game reads.
 * Returns false if they read in two ways, and then appends what to write for each.
 */
bool form_append_heaps(const struct game_form *form, struct span heaps,
                       const struct record_format *format, bool as_is, struct text *out);

/* Whether the word is the placeholder of a list of the format, as {a} or {a-1} may be. */
bool form_is_list(const struct record_format *format, struct span word);
