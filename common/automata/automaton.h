/*
 * Finite automata that read tuples of natural numbers.
 *
 * Each number has a *track*, which is named by a variable. The numbers are written in one
 * numeration and padded with leading zeros to one length. A *letter* is the digits of one place,
 * taken as a number whose lowest digit is that of the first track. The most significant place is
 * read first.
 *
 * An automaton gives each tuple an *output*, which is a set of up to 64 bits. It *accepts* the
 * tuple if that is not empty, and a plain test has the outputs 0 and 1. Every operation keeps three
 * facts:
 *
 *   - Leading zeros change nothing: the letter 0 leads from state 0, the start, to itself.
 *   - A word in which some track is not a greedy numeral has the output 0.
 *   - The automaton is minimal, and its states are numbered breadth first.
 */
#pragma once

#include "automata/numeration.h"

enum {
    MOST_TRACKS = 16,
    MOST_LETTERS = 1 << 16,
};

#define NO_STATE UINT32_MAX

struct tracks {
    size_t count;
    uint32_t variables[MOST_TRACKS]; /* rising */
};

struct automaton {
    struct tracks tracks;
    uint32_t letters; /* the radix to the power of the tracks */
    uint32_t states;
    uint32_t dead;           /* the state from which nothing is accepted, or NO_STATE */
    const uint32_t *next;    /* by state * letters + letter */
    const uint64_t *outputs; /* by state */
};

/* Where automata are made. They lie in its arena, which the caller may mark and release. */
struct automata {
    struct work *work;
    struct numeration numeration;
    struct arena arena;
    struct automaton_draft *draft; /* private: room that each operation uses again */
};

/* An operation that needs too many tracks or letters fails the work as unsupported. */
struct automata *automata_new(struct work *work, struct numeration numeration);

/* The variables 0 to count - 1. */
struct tracks tracks_below(size_t count);
struct tracks tracks_with(struct work *work, struct tracks tracks, size_t variable);
struct tracks tracks_without(struct tracks tracks, size_t variable);

/* How many letters an automaton on these tracks has. */
uint32_t tracks_letters(const struct automata *automata, const struct tracks *tracks);

/* The variable's place among the tracks, or their count if it has none. */
size_t tracks_find(const struct tracks *tracks, size_t variable);

static inline uint32_t automaton_step(const struct automaton *a, uint32_t state, uint32_t letter)
{
    return a->next[(size_t)state * a->letters + letter];
}

/* The state to which the word leads from the start. */
static inline uint32_t automaton_run(const struct automaton *a, struct word word)
{
    uint32_t state = 0;
    for (size_t i = 0; i < word.length; i++)
        state = automaton_step(a, state, word.letters[i]);
    return state;
}

static inline bool automaton_is_empty(const struct automaton *a)
{
    return a->dead == 0;
}

/* Gives every tuple on the tracks this output. */
const struct automaton *automaton_constant(struct automata *automata, struct tracks tracks,
                                           uint64_t output);

/* The automaton with no track, which accepts always or never. */
static inline const struct automaton *automaton_truth(struct automata *automata, bool truth)
{
    return automaton_constant(automata, (struct tracks){0}, truth);
}

/*
 * The minimal automaton that agrees with any table on the words that are numerals. `dead` is not
 * read. It fails the work unless leading zeros change nothing.
 */
const struct automaton *automaton_of_table(struct automata *automata,
                                           const struct automaton *table);

/* The products read the tracks of both sides. */

/* The output of b, where a accepts. */
const struct automaton *automaton_and(struct automata *automata, const struct automaton *a,
                                      const struct automaton *b);
/* The union of the outputs. */
const struct automaton *automaton_or(struct automata *automata, const struct automaton *a,
                                     const struct automaton *b);
/* The output of a, where b does not accept. */
const struct automaton *automaton_minus(struct automata *automata, const struct automaton *a,
                                        const struct automaton *b);
/* Any function of the two outputs, where both accept. */
const struct automaton *automaton_combine(struct automata *automata, const struct automaton *a,
                                          const struct automaton *b,
                                          uint64_t (*function)(uint64_t a, uint64_t b));

/* The output 1, where a does not accept. */
const struct automaton *automaton_not(struct automata *automata, const struct automaton *a);

/* Any function of the output, where a accepts. */
const struct automaton *automaton_map(struct automata *automata, const struct automaton *a,
                                      uint64_t (*function)(uint64_t output));

/* The output 1, where the output of a has one of the bits. */
const struct automaton *automaton_select(struct automata *automata, const struct automaton *a,
                                         uint64_t bits);

/* Track i becomes that of variables[i]. Tracks that get the same variable hold the same number. */
const struct automaton *automaton_rename(struct automata *automata, const struct automaton *a,
                                         const uint32_t *variables);

/* The same for one variable, which need not have a track. */
const struct automaton *automaton_replace(struct automata *automata, const struct automaton *a,
                                          size_t old, size_t new);

/* Reads those of its tracks that are `kept`, and gives the union over all numbers on the others. */
const struct automaton *automaton_project(struct automata *automata, const struct automaton *a,
                                          struct tracks kept);

/* The union over all numbers for this one variable. */
static inline const struct automaton *automaton_exists(struct automata *automata,
                                                       const struct automaton *a, size_t variable)
{
    return automaton_project(automata, a, tracks_without(a->tracks, variable));
}

/* Whether b accepts all that a does. */
static inline bool automaton_implies(struct automata *automata, const struct automaton *a,
                                     const struct automaton *b)
{
    return automaton_is_empty(automaton_minus(automata, a, b));
}

/* A tuple, as a word. */
struct example {
    struct tracks tracks;
    struct word word;
};

/* Finds the first of its shortest words. With one track, that is the least number. */
bool automaton_example(struct automata *automata, const struct automaton *a, struct example *found);

/*
 * Finds a shortest tuple for which some bit of the output of `wanted` is given by none of the
 * others, when they are projected to its tracks. It is much faster than projecting them.
 */
bool automaton_uncovered(struct automata *automata, const struct automaton *wanted,
                         const struct automaton *const *others, size_t count,
                         struct example *found);

/* The number on a variable's track, or 0 if the example has no such track. */
struct value example_number(struct automata *automata, const struct example *example,
                            size_t variable);
