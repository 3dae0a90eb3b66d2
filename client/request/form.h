/* What `describe` tells of how a game's heaps are written. The client learns it in no other way. */
#pragma once

#include "client/request/record.h"

struct game_form {
    size_t heaps;      /* in a position; 0 for any number */
    size_t width;      /* the fields of a state, */
    size_t start;      /* and how many of them have no default */
    bool is_rule;      /* the user chose the names, and a move says what it leaves */
    bool is_pair;      /* a position is two piles, in either order */
    bool is_limited;   /* a heap's second number is the most that may be taken */
    bool has_string;   /* some field is a string */
    struct span noun;  /* what the game calls a heap */
    struct span names; /* of the fields, as in n,m */
    struct span kinds; /* of a rule's fields, as in list,number; empty if all are numbers */
};

/* Reads an item of the reply. An empty one stands for any number of heaps, as in nim. */
struct game_form form_read(struct span item);

/* Whether so many plain numbers could be several heaps, or one state with its defaults given. */
bool form_is_unclear(const struct game_form *form, size_t count);

/* Appends a heap's word, with quotes around it where the start is a string and the word is bare. */
void form_append_heap(const struct game_form *form, struct span word, struct text *out);

/* The words as the fields of one state, such as 5/1. */
struct span form_join(const struct game_form *form, struct span words);

/*
 * Takes the names of some columns, joined as the fields of a record. If they name the whole start,
 * it gives the placeholders of that state, such as {2}/{1}, and returns how many they are. If they
 * do not, it returns 0.
 */
size_t form_pick_state(const struct game_form *form, struct span names, struct span *state);

/*
 * Appends the heaps of one part as the arguments give them, in the words that the game reads.
 * Returns NULL; or, if they read in two ways, a message that says how to write each.
 */
const char *form_append_heaps(const struct game_form *form, struct span heaps,
                              const struct record_format *format, bool as_is, struct text *out);

/* Whether the word is the placeholder of a list of the format, as {a} or {a-1} may be. */
bool form_is_list(const struct record_format *format, struct span word);
